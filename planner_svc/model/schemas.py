"""Builds the JSON schemas that a model must answer in, and checks an answer against one.

Not pydantic: its schemas use $ref, const and titles, and a prompt should hold only the basics.
"""

from collections.abc import Iterable
from typing import Any

Schema = dict[str, Any]


def one_of(choices: Iterable[str]) -> Schema:
    return {"type": "string", "enum": list(dict.fromkeys(choices))}


def text(longest: int) -> Schema:
    return {"type": "string", "maxLength": longest}


def record(**fields: Schema) -> Schema:
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


def several(item: Schema, most: int) -> Schema:
    return {"type": "array", "items": item, "minItems": 1, "maxItems": most}


def misfit(value: object, schema: Schema, name: str = "the answer") -> str | None:
    """Why the value does not fit. An endpoint may ignore the schema that it was given."""
    if "enum" in schema:
        return None if value in schema["enum"] else f"{name} is not one of the choices"
    if "maxLength" in schema:
        fits = isinstance(value, str) and len(value) <= schema["maxLength"]
        return None if fits else f"{name} must be a text of up to {schema['maxLength']} characters"
    if "items" in schema:
        if not isinstance(value, list) or not 0 < len(value) <= schema["maxItems"]:
            return f"{name} must list 1 to {schema['maxItems']} items"
        parts = [misfit(item, schema["items"], f"an item of {name}") for item in value]
    else:
        fields = schema["properties"]
        if not isinstance(value, dict) or value.keys() != fields.keys():
            return f"{name} must have exactly the keys {', '.join(fields)}"
        parts = [misfit(value[key], field, f'"{key}"') for key, field in fields.items()]
    return next(filter(None, parts), None)
