"""The keys of case, sub-flow and project files, as JSON Schemas for the readers and for editors.

`trodden check` has the last word: it knows more than a schema can say, and ignores a key's case.
"""

from collections.abc import Iterable
from typing import Any

from trodden.files.actions import ACTION_KEYS, VERBS, keys_of
from trodden.files.beside_keys import GOES_WITH
from trodden.files.limits import MAX_ROUNDS
from trodden.settings import STORED, Setting
from trodden_core.cases.checks import CHECK_KINDS
from trodden_core.cases.priorities import PRIORITIES
from trodden_core.datamodel.actions import Parameter, Trait
from trodden_core.datamodel.enums import PLATFORMS

Schema = dict[str, Any]

CASE_VERSION = FLOW_VERSION = PROJECT_VERSION = 1

# Every value is text as typed, which an editor's YAML may take for a number or a truth value.
_TEXT: Schema = {"type": ["string", "number", "boolean"]}
_FLAG: Schema = {"anyOf": [{"type": "boolean"}, {"enum": ["yes", "no", "on", "off"]}]}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _any(*choices: Schema) -> Schema:
    return {"anyOf": list(choices)}


def _one_or_many(item: Schema) -> Schema:
    return _any(item, {"type": "array", "items": item})


def _map(properties: dict[str, tuple[Schema, str]], required: Iterable[str] = ()) -> Schema:
    described = {
        key: ({"allOf": [schema]} if "$ref" in schema else schema) | {"description": meaning}
        for key, (schema, meaning) in properties.items()
    }
    return {
        "type": "object",
        "properties": described,
        "required": list(required),
        "additionalProperties": False,
    }


def _version(newest: int) -> tuple[Schema, str]:
    return {"type": "integer", "minimum": 1, "maximum": newest}, "The format's version."


_BY_PLATFORM = _any(_TEXT, _map({name: (_TEXT, f"For {name}.") for name in PLATFORMS.values}))
_LABELS = _any(_one_or_many(_TEXT), {"type": "object", "additionalProperties": _TEXT})
_STEPS: Schema = {"type": "array", "items": _ref("step"), "minItems": 1}
_APP = (_BY_PLATFORM, "A URL, an Android package or an iOS bundle id, or one for each platform.")
_START = (
    _map(
        {
            "activity": (_TEXT, "Android: launched, and required to be in front."),
            "restart": (_FLAG, "Stop the app first. Default: true."),
            "clear_data": (_FLAG, "Clear its data. Default: true."),
            "reset_permissions": (_FLAG, "Reset its permissions. Default: true."),
            "grant": (_one_or_many(_TEXT), "Permissions to grant before launch."),
            "locale": (_TEXT, "The language that it starts in, such as de-DE. On the web too."),
            "install": (_BY_PLATFORM, "An APK or app archive, relative to this file."),
        }
    ),
    "How the app starts.",
)
START_KEYS = list(_START[0]["properties"])
_MASK = _any(
    _TEXT,
    _map(
        {
            "text": (_TEXT, "Whatever matches this regular expression."),
            "rect": ({"type": "array", "minItems": 4, "maxItems": 4}, "Left, top, right, bottom."),
        }
    ),
)
_OPERANDS: dict[str, Schema] = {
    "texts": _one_or_many(_TEXT),
    "cells": _one_or_many(_any(_TEXT, {"type": "object", "additionalProperties": _TEXT})),
    "checks": {"type": "array", "items": _ref("assertion"), "minItems": 2},
    "threshold": {"type": "number", "exclusiveMinimum": 0, "maximum": 1},
    "masks": _one_or_many(_MASK),
}


def _check() -> Schema:
    """A key that several kinds share takes what any of them does."""
    keys: dict[str, tuple[Schema, str]] = {"type": ({"enum": list(CHECK_KINDS)}, "Its kind.")}
    for each in (each for kind in CHECK_KINDS.values() for each in kind.operands):
        schema = {"enum": list(each.choices)} if each.choices else _OPERANDS.get(each.type, _TEXT)
        others, meaning = keys.get(each.key, (schema, each.meaning))
        keys[each.key] = schema if schema == others else _any(others, schema), meaning
    keys["target"] = _TEXT, "What it is about, in words or as a selector."
    keys["not"] = _FLAG, "The check must be false of its target."
    keys["each"] = _FLAG, "It must hold of every row, cell or element of its target."
    keys["seen"] = _FLAG, "What it denies must have been on an earlier screen."
    keys["soft"] = _FLAG, "Report without failing."
    keys["sentence"] = _TEXT, "An assertion in words, in place of the other keys."
    return _map(keys) | _any({"required": ["type"]}, {"required": ["sentence"]})


_CONDITION = _any(
    _ref("assertion"),
    _map(
        {"platform": (_one_or_many({"enum": list(PLATFORMS.values)}), "Any of these.")},
        ["platform"],
    ),
    _map(
        {
            "data": (_TEXT, 'A placeholder, such as "${coupon}". It must not be empty.'),
            "equals": (_one_or_many(_TEXT), "What it must be instead, or one of these."),
            "not": (_one_or_many(_TEXT), "What it must not be instead."),
        },
        ["data"],
    ),
)
_ROUNDS = _any({"type": "integer", "minimum": 1, "maximum": MAX_ROUNDS}, {"type": "string"})
_SELECTOR: Schema = {"type": "string", "description": "A selector, such as button[name=Save]."}


def _parameter(parameter: Parameter) -> Schema:
    if parameter.choices.keys() == {"true"}:
        return _FLAG
    if parameter.choices:
        return {"enum": list(parameter.choices)}
    forms = {"flag": _FLAG, "target": _SELECTOR, "texts": _one_or_many(_TEXT)}
    return forms.get(parameter.type, _TEXT)


def _action_keys() -> dict[str, tuple[Schema, str]]:
    keys: dict[str, tuple[Schema, str]] = {}
    for verb, row in VERBS.items():
        alone = _SELECTOR if Trait.NEEDS_TARGET in row.traits else {"type": "null"}
        keys[verb] = _parameter(row.argument) if row.argument else alone, row.summary
    parameters = {each.name: _parameter(each) for row in VERBS.values() for each in row.parameters}
    for key, verbs in _VERBS_WITH.items():
        keys[key] = parameters.get(key, _SELECTOR), f"Goes with {', '.join(verbs)}."
    return keys


_VERBS_WITH = {
    key: tuple(verb for verb, row in VERBS.items() if key in keys_of(row))
    for key in ACTION_KEYS
    if key not in VERBS
}
_BARE_VERB = {"enum": [verb for verb, (s, _) in _action_keys().items() if s == {"type": "null"}]}
_ACTION = _any(_BARE_VERB, _map(_action_keys()) | {"minProperties": 1})
_TEXTS: Schema = {"type": "object", "additionalProperties": _TEXT}
_COOKIE = _map({"cookie": (_TEXT, "The page's cookie whose value it has.")}, ["cookie"])
_SAVE = _map(
    {
        "path": (_TEXT, "A JMESPath into the reply's JSON."),
        "header": (_TEXT, "A header of the reply."),
        "pattern": (_TEXT, "A regular expression. Its first group, or its match, is kept."),
        "secret": (_FLAG, "Keep it out of all output."),
    }
)
_BESIDE: dict[str, tuple[Schema, str]] = {
    "request": (_TEXT, 'An HTTP request, such as "POST /api/notes".'),
    "run": (_one_or_many(_TEXT), "A program and its arguments. No shell reads them."),
    "call": (_TEXT, "A Python function, such as helpers.py:seed."),
    "javascript": (
        _any(_TEXT, _map({"file": (_TEXT, "A file with the code.")}, ["file"])),
        "Code with Maestro's globals. Data reaches it only under with.",
    ),
    "calculate": (_TEXT, 'Arithmetic, such as "${price} * 2".'),
    "totp": (_TEXT, "The secret key for a one-time password."),
    "stub": (_TEXT, 'The page\'s requests to take over, such as "GET /api/*".'),
    "unstub": (_TEXT, 'The pattern of a stub to remove, or "all".'),
    "offline": (_FLAG, "Take the browser off the network, or back on."),
    "headers": ({"type": "object", "additionalProperties": _any(_TEXT, _COOKIE)}, "By name."),
    "json": ({}, "A JSON body: a map, a list or a JSON text."),
    "form": ({"type": "object", "additionalProperties": _one_or_many(_TEXT)}, "A form's fields."),
    "body": (_TEXT, "A body as it stands."),
    "cookies": (_FLAG, "Send and change the page's cookies. Default: true."),
    "env": (_TEXTS, "Further environment variables."),
    "status": (_one_or_many(_TEXT), "The status to expect, or a stub's."),
    "expect": (_TEXTS, "Values of the reply's JSON, by JMESPath."),
    "save": (
        {"type": "object", "additionalProperties": _any({"type": "null"}, _TEXT, _SAVE)},
        "Names for parts of the reply, each with its JMESPath.",
    ),
    "fail": (_FLAG, "The stubbed request's connection fails."),
    "delay": (_TEXT, 'How long the stubbed request waits, such as "2 s".'),
    "times": ({"type": "integer", "minimum": 1}, "How many requests the stub takes."),
}
_USE = {
    "use": (_TEXT, "A sub-flow's file, from this one or from the project's folder."),
    "with": (_ref("data"), "The sub-flow's parameters."),
    "own_recording": (_FLAG, "Record it in this case's script, apart from its other uses."),
}
_VALID = (_one_or_many(_ref("assertion")), "What holds at the app's start only if logged in.")
SESSION = _map({**_USE, "valid": _VALID}, ["use", "valid"])
_SESSIONS = (
    {"type": "object", "additionalProperties": SESSION},
    "Log-ins by name, each made once by a sub-flow and reused while it is valid.",
)
ACTOR = _map(
    {
        "session": (_TEXT, "The session that the actor starts in."),
        "device": (_TEXT, "Default: another browser profile, or another phone, like the case's."),
        "app": _APP,
    }
)
_ACTORS = _any(
    {"type": "array", "items": _TEXT, "minItems": 1},
    {"type": "object", "additionalProperties": _any({"type": "null"}, ACTOR), "minProperties": 1},
)
NEEDS = {
    **_VERBS_WITH,
    **{key: (*_VERBS_WITH.get(key, ()), *kinds) for key, kinds in GOES_WITH.items()},
    "data": ("intent",),
    "optional": ("intent", "actions", *VERBS),
    "with": ("use", *GOES_WITH["with"]),
    "as": ("read", "set", *GOES_WITH["as"]),
    "own_recording": ("use",),
    "pattern": ("read",),
    "then": ("if",),
    "else": ("if",),
    "until": ("repeat",),
}
"""A step that has a key on the left needs one of those on its right."""
STEP: Schema = _map(
    {
        "intent": (_TEXT, "What to do, in English or Chinese. Beside an action, only its title."),
        **_action_keys(),
        **_BESIDE,
        "actions": ({"type": "array", "items": _ACTION, "minItems": 1}, "Several exact actions."),
        "data": (_any(_TEXT, _ref("data")), "One value to enter, or a map of field: value."),
        "assert": (_one_or_many(_ref("assertion")), "What must then be true."),
        "optional": (_FLAG, "Pass over the step if what it acts on is not there."),
        **_USE,
        "with": (_ref("data"), "The sub-flow's parameters, or the function's keywords."),
        "session": (_TEXT, "Start the app anew, logged in as this session."),
        "actor": (_TEXT, "Who takes it. Default: the first of the case's actors."),
        "read": (_TEXT, 'An element to read, or "page".'),
        "set": (_TEXT, "A text to keep for later steps, in place of an earlier one."),
        "as": (_TEXT, "The name by which later steps know what was read."),
        "pattern": (_TEXT, "A regular expression. Its first group, or its match, is kept."),
        "steps": (_STEPS, "Several steps as one."),
        "if": (_one_or_many(_CONDITION), "Take the step only if all of this holds."),
        "then": (_STEPS, "The steps for when the condition holds."),
        "else": (_STEPS, "The steps for when it does not."),
        "repeat": (_ROUNDS, 'How many times; with "until", the most rounds allowed.'),
        "retry": (_ROUNDS, "How many more times to take it, from its start, if it fails."),
        "timeout": (
            {"type": "number", "exclusiveMinimum": 0},
            "Seconds to wait for its targets and assertions, or for a request or a command.",
        ),
        "todo": (_TEXT, "What is left to write here. The case does not run until this is gone."),
        "until": (
            _one_or_many(_ref("assertion")),
            "What ends the repeating. It must come to hold.",
        ),
        "wait": (
            _any({"type": "number", "minimum": 0}, {"type": "string", "pattern": "^[0-9.]+ *m?s$"}),
            'Seconds to wait for a condition or an optional target. Alone, a pause such as "2 s".',
        ),
    }
) | {
    "minProperties": 1,
    "dependencies": {
        key: _any(*({"required": [other]} for other in others)) for key, others in NEEDS.items()
    },
}
DIALOG_RULE = _map(
    {
        "name": (_TEXT, "What reports call it."),
        "when": (_one_or_many(_TEXT), "The dialog says one of these."),
        "unless": (_one_or_many(_TEXT), "And none of these."),
        "dismiss": (_one_or_many(_TEXT), "Its harmless buttons, the best first."),
    },
    ["name", "when", "dismiss"],
)
_DEFINITIONS = {
    "data": {"type": "object", "additionalProperties": _any(_TEXT, _ref("data"))},
    "assertion": _any(_TEXT, _check()),
    "step": _any(_BARE_VERB, STEP),
}
_NAMED_ROWS = {"type": "object", "additionalProperties": _ref("data"), "minProperties": 1}
_ROWS = _any(
    {"type": "string"}, {"type": "array", "items": _ref("data"), "minItems": 1}, _NAMED_ROWS
)
CASE: Schema = _map(
    {
        "case": (_TEXT, "The case's name."),
        "version": _version(CASE_VERSION),
        "draft": (_FLAG, "No run has proved it yet. The first that does removes this line."),
        "priority": ({"enum": list(PRIORITIES)}, "Every run, daily or weekly."),
        "tags": (_one_or_many(_TEXT), "Words to choose it by."),
        "app": _APP,
        "start": _START,
        "labels": (_LABELS, "What its device must have."),
        "restartable": (_FLAG, "Running it again from the start does no harm."),
        "data": (_ref("data"), "Values that its texts read as ${name}."),
        "rows": (_ROWS, "Data to run it over, or a CSV or YAML file of them."),
        "session": (_TEXT, "The session that it starts in, logged in."),
        "sessions": _SESSIONS,
        "actors": (_ACTORS, "Its users, each with a browser profile or a device."),
        "setup": (_STEPS, "Steps that come first."),
        "steps": (_STEPS, "What to do, and what must then be true."),
        "goal": (_TEXT, "One sentence in place of steps."),
        "teardown": (_STEPS, "Steps that come last, after a failure too."),
    },
    ["case"],
) | {"oneOf": [{"required": ["steps"]}, {"required": ["goal"]}]}
_DEFAULT = _any({"type": "null"}, _TEXT, _ref("data"))
_PARAMS = _any(_one_or_many(_TEXT), {"type": "object", "additionalProperties": _DEFAULT})
FLOW: Schema = _map(
    {
        "flow": (_TEXT, "The sub-flow's name."),
        "version": _version(FLOW_VERSION),
        "params": (_PARAMS, "Its parameters. One with no default must be given."),
        "steps": (_STEPS, "What to do, and what must then be true."),
    },
    ["flow", "steps"],
)


def _setting(setting: Setting) -> Schema:
    if setting.key == "dialogs":
        return _any(_TEXT, {"type": "array", "items": DIALOG_RULE})
    if setting.repeatable:
        return _LABELS if setting.key == "labels" else _one_or_many(_TEXT)
    if setting.type in (int, float):
        kind = "integer" if setting.type is int else "number"
        return {"type": kind, "minimum": setting.ge, "maximum": setting.le}
    if setting.choices:
        return {"enum": list(setting.choices)}
    return _FLAG if setting.type is bool else _TEXT


def _project() -> Schema:
    layer = {key: (_setting(each), each.description) for key, each in STORED.items()} | {
        "cases": (_one_or_many(_TEXT), "The files and folders to run when none is named."),
        "app": _APP,
        "start": _START,
        "before_all": (_STEPS, "Requests and commands to take once, before the cases."),
        "after_all": (_STEPS, "Requests and commands to take once, after them."),
        "data": (_any(_TEXT, _ref("data")), "Data for every case, or a file of them."),
        "sessions": _SESSIONS,
    }
    environments = {"type": "object", "additionalProperties": _any({"type": "null"}, _map(layer))}
    return _map(
        {
            "version": _version(PROJECT_VERSION),
            **layer,
            "environment": (_TEXT, "The environment to use when none is named."),
            "environments": (environments, "Named changes to these settings, chosen by --env."),
        }
    )


KINDS = {"case": CASE, "flow": FLOW, "project": _project()}


def schema_of(kind: str) -> Schema:
    heading = {"$schema": "http://json-schema.org/draft-07/schema#", "title": f"Trodden {kind}"}
    return heading | KINDS[kind] | {"definitions": _DEFINITIONS}
