"""Turns a pydantic model into the part of JSON Schema that every provider's strict mode takes.

What is left out is still checked, since the model class validates each answer.
"""

import json
import re
from typing import Annotated, Any

from pydantic import BaseModel, Field

Schema = dict[str, Any]

Remark = Annotated[str, Field(json_schema_extra={"maxLength": 240})]
"""Free text that a server may cut short. A longer one is not invalid."""

_BOUNDS = ("minItems", "maxItems", "maxLength")
_MOST_CHOICES = 250
"""In all enums together. Above this, OpenAI also limits their total length."""
_REFUSED_CHOICE = re.compile(r'^$|["\\\x00-\x1f]')


def strict_schema(answer: type[BaseModel], *, bounds: bool = True) -> Schema:
    """Every object is closed and has all its keys required. Only recursion keeps a `$ref`.

    `bounds` keeps the limits on lengths, which stop a small model from running on.
    """
    source = answer.model_json_schema()
    converter = _Converter(source.pop("$defs", {}), _BOUNDS if bounds else ())
    schema = converter.convert(source, ())
    return {**schema, "$defs": converter.recursive} if converter.recursive else schema


class _Converter:
    def __init__(self, definitions: dict[str, Schema], bounds: tuple[str, ...]) -> None:
        self._definitions, self._kept = definitions, ("type", "description", *bounds)
        self._choices = 0
        self.recursive: dict[str, Schema] = {}

    def convert(self, source: Schema, inside: tuple[str, ...]) -> Schema:
        """`inside` names the definitions that are being inlined."""
        schema = {key: source[key] for key in self._kept if key in source}
        if "$ref" in source:
            inlined = self._inline(source["$ref"], inside)
            return inlined if "$ref" in inlined else inlined | schema
        if members := source.get("anyOf") or source.get("oneOf"):
            converted = [self.convert(member, inside) for member in members]
            return schema | {"anyOf": [one for m in converted for one in m.get("anyOf", [m])]}
        if "const" in source or "enum" in source:
            return self._choice(schema, source.get("enum") or [source["const"]])
        if "properties" in source:
            fields = {name: self.convert(f, inside) for name, f in source["properties"].items()}
            closed = {"required": list(fields), "additionalProperties": False}
            return schema | {"properties": fields} | closed
        if "items" in source:
            return schema | {"items": self.convert(source["items"], inside)}
        if schema.get("type") in (None, "object", "array"):
            raise TypeError(f"strict mode has no dict, tuple or Any: {source}")
        return schema

    def _inline(self, reference: str, inside: tuple[str, ...]) -> Schema:
        name = reference.rpartition("/")[2]
        if name not in inside:
            return self.convert(self._definitions[name], (*inside, name))
        if name not in self.recursive:
            self.recursive[name] = {}
            self.recursive[name] = self.convert(self._definitions[name], (name,))
        return {"$ref": reference}

    def _choice(self, schema: Schema, choices: list[Any]) -> Schema:
        if None in choices:
            others = [each for each in choices if each is not None]
            members = [self._choice({}, others)] if others else []
            return schema | {"anyOf": [*members, {"type": "null"}]}
        if all(isinstance(each, str) for each in choices):
            schema = schema | {"type": "string"}
            # A single value is often a union's tag, which must stay.
            fits = len(choices) == 1 or self._choices + len(choices) <= _MOST_CHOICES
            if fits and not any(map(_REFUSED_CHOICE.search, choices)):
                self._choices += len(choices)
                return schema | {"enum": choices}
        # Gemini takes enums only of strings.
        listed = f"One of {json.dumps(choices, ensure_ascii=False)}."
        described = f"{schema.get('description', '')} {listed}".strip()
        return {"type": "number", **schema, "description": described}
