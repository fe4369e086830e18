import pytest

from llama_ros_py.commands.language import units
from llama_ros_py.commands.language.quantities import find_quantities
from llama_ros_py.commands.language.words import split


@pytest.mark.parametrize(
    "text, value, unit",
    [
        ("three meters", 3, "meter"),
        ("half a meter", 0.5, "meter"),
        ("a meter and a half", 1.5, "meter"),
        ("two and a half metres", 2.5, "meter"),
        ("three quarters of a meter", 0.75, "meter"),
        ("one point two five meters", 1.25, "meter"),
        ("1,5 m", 1.5, "meter"),
        ("1,500 mm", 1.5, "meter"),
        ("40cm", 0.4, "meter"),
        ("½ m", 0.5, "meter"),
        ("ten feet", 3.048, "meter"),
        ("minus twenty degrees", -20, "degree"),
        ("-20°", -20, "degree"),
        ("one hundred and eighty degrees", 180, "degree"),
        ("a quarter turn", 90, "degree"),
        ("forty-five degrees", 45, "degree"),
        ("an hour and a half", 5400, "second"),
        ("two minutes thirty seconds", 150, "second"),
        ("36 kilometers per hour", 10, "meter / second"),
        ("nine out of ten", 9, ""),
        ("0.3 m/s", 0.3, "meter / second"),
    ],
)
def test_a_spoken_quantity_has_its_value(text, value, unit):
    (quantity,) = find_quantities(split(f"make it {text} please"))
    assert units.convert(quantity.number, quantity.unit, unit) == pytest.approx(value)


@pytest.mark.parametrize("unit, other", [("meter", "second"), ("degree", "percent")])
def test_units_of_different_kinds_do_not_convert(unit, other):
    assert units.convert(1, unit, other) is None
