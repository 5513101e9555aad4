"""Writes checks in a short form that leaves nothing out, for tables of expected readings."""

from trodden_core.v1.check_pb2 import Check

_DEFAULTS = ("contain", "equal")


def written(checks) -> str:
    return "; ".join(map(_one, checks))


def _one(check: Check) -> str:
    kind = check.WhichOneof("kind")
    if kind == "any":
        return "(" + " | ".join(map(_one, check.any.checks)) + ")"
    words = [flag for flag in ("negated", "each", "seen") if getattr(check, flag)]
    words.append(f"{kind}<{check.subject}>" if check.subject else kind)
    for field, value in getattr(check, kind).ListFields():
        if field.enum_type:
            name = field.enum_type.values_by_number[value].name.lower()
            words.append(name.removeprefix("text_").removeprefix("sort_").split("_", 1)[1])
        elif field.name == "cells":
            words += [f"[{cell.column}={cell.value}]" for cell in value]
        elif value is True:
            words.append(field.name)
        else:
            label = "" if field.name.startswith("value") else field.name
            words += [f"{label}[{each}]" for each in ([value] if isinstance(value, str) else value)]
    return " ".join(word for word in words if word not in _DEFAULTS).replace("negated", "not")
