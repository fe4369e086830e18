"""Fills the Metadata message from a GGUF file's keys, which its fields are named after."""

from collections.abc import Mapping
from typing import Any

_KEYS = {
    "general.license_name": "general.license.name",
    "general.license_link": "general.license.link",
    "tokenizer.ggml.chat_template": "tokenizer.chat_template",
    "tokenizer.ggml.separator_token_id": "tokenizer.ggml.seperator_token_id",  # GGUF's spelling
}


def metadata_message(message: Any, keys: Mapping[str, Any]) -> Any:
    values = dict(keys)
    if "general.file_type" in values:
        values["general.file_type"] = _file_type(values["general.file_type"])
    # Newer files list their datasets one key each.
    names = [
        v for k, v in values.items() if k.startswith("general.dataset.") and k.endswith(".name")
    ]
    values.setdefault("general.datasets", names)
    own = values.get("general.architecture", "")
    for part, prefix in (
        (message.general, "general"),
        (message.model, own),
        (message.model.attention, f"{own}.attention"),
        (message.model.rope, f"{own}.rope"),
        (message.tokenizer, "tokenizer.ggml"),
    ):
        for field in part.get_fields_and_field_types():
            key = f"{prefix}.{field}".replace(".scaling_", ".scaling.")
            if (value := values.get(_KEYS.get(key, key), values.get(key))) is not None:
                _set(part, field, value)
    return message


def _set(part: Any, field: str, value: Any) -> None:
    kind = type(getattr(part, field))
    if kind is list:
        value = [str(item) for item in (value if isinstance(value, list) else [value])]
    elif isinstance(value, list):
        value = max(value, default=kind())  # one for each layer
    setattr(part, field, max(0, int(value)) if kind is int else kind(value))


def _file_type(number: int) -> str:
    from gguf import LlamaFileType

    return {kind.value: kind.name for kind in LlamaFileType}.get(number, str(number))
