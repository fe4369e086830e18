"""Requests with their filled forms. A small model follows turns that it has seen, not rules.

They were chosen on SmolLM2-360M with test/data/typed/tuning.jsonl.
"""

from typing import Any

Example = tuple[str, dict[str, Any]]

RULE = "Write as JSON only the values that a request gives.\n\n"

# For poses and velocities. These get no list of fields, since a model then fills in all of them.
GEOMETRY: tuple[Example, ...] = (
    ("Reverse at 0.7 m/s.", {"backward": 0.7}),
    ("Roll on at 1.1 m/s, spinning clockwise at 0.9 rad/s.", {"forward": 1.1, "turn_right": 0.9}),
    ("Sidestep left at 0.45 m/s.", {"strafe_left": 0.45}),
    ("Stand still.", {"forward": 0}),
    ("Rise at 3 m/s.", {"up": 3}),
    ("Rotate anticlockwise at 2 rad/s.", {"turn_left": 2}),
    ("angular x 0.65", {"angular.x": 0.65}),
    ("Sink at 0.75 m/s.", {"down": 0.75}),
    ("Creep on at 0.08 m/s.", {"forward": 0.08}),
    ("Get to (11, -1) in the world frame.", {"x": 11, "y": -1, "frame_id": "world"}),
    ("Be at y=14, heading 20 degrees.", {"y": 14, "yaw_degrees": 20}),
    ("Move to x=0.6, y=13, z=1.2.", {"x": 0.6, "y": 13, "z": 1.2}),
    ("Turn to -70 degrees.", {"yaw_degrees": -70}),
    (
        "In base_footprint, go to x=-7, y=0.3, facing 135 degrees.",
        {"frame_id": "base_footprint", "x": -7, "y": 0.3, "yaw_degrees": 135},
    ),
    ("Get to z=16.", {"z": 16}),
)

_LAMP = """Fields:
- colour: string
- brightness: integer
- mode: "steady" or "blink"
- label: string, What to show
- beep: boolean
- off_after.seconds: number

"""
_BAND = """Fields:
- players: list of strings
- bars: list of objects
  - notes: list of numbers
  - volumes: list of numbers

"""
# For any other type, whose own fields are listed in the same way.
OTHERS: tuple[Example, ...] = (
    (_LAMP + "Make the lamp red.", {"colour": "red"}),
    (
        _LAMP + "Blink green and beep for 20 seconds.",
        {"mode": "blink", "colour": "green", "beep": True, "off_after.seconds": 20},
    ),
    (
        _LAMP + "Show the word exit in blue at brightness six.",
        {"label": "exit", "colour": "blue", "brightness": 6},
    ),
)
WITH_LISTS: Example = (
    _BAND + "Let the flute play note 62.",
    {"players": ["flute"], "bars": [{"notes": [62]}]},
)
