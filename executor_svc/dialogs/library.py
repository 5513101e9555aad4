"""Recognises an interrupting dialog and picks its harmless button."""

import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from trodden_core.identity.controls import only_dismisses
from trodden_core.language.phrases import says
from trodden_core.lexicon import fixed_lexicon, lexicon
from trodden_core.text import normalize
from trodden_core.v1 import tree_pb2
from trodden_core.v1.executor_pb2 import DialogRule, Options
from trodden_core.v1.screen_pb2 import Element, Screen


@dataclass(frozen=True)
class Interruption:
    name: str
    phrases: Sequence[str]
    """What it was recognised by."""
    button: Element
    guessed: bool = False
    """Only the built-in words say that it is one: no rule of the user's, and no system prompt."""


def recognise(screen: Screen, options: Options) -> Interruption | None:
    if not screen.HasField("dialog"):
        return None
    controls = [element for element in screen.elements if element.label or element.icon_hint]
    said = normalize(" ".join([screen.dialog.title, *screen.dialog.lines]))
    # A user's rule may name an error on purpose. The built-in ones never sweep one away.
    for rule in options.dialogs:
        if found := _match(rule, said, controls):
            return found
    if screen.dialog.window == tree_pb2.WINDOW_SYSTEM_DIALOG and (
        found := _match(_system_offer(), said, controls)
        or _permission(screen, said, controls, options.deny_permissions)
    ):
        return found
    # The browser's own confirm is always the answer to something.
    if "browser_dialog" in screen.dialog.keys:
        return None
    if reports_an_error(screen) or sum(e.role == tree_pb2.ROLE_FIELD for e in controls) > 1:
        return None
    found = next(filter(None, (_match(rule, said, controls) for rule in _built_in())), None)
    return replace(found, guessed=True) if found and _is_harmless(found.button, screen) else None


def _is_harmless(button: Element, screen: Screen) -> bool:
    """Cancel or Close may be the very thing that the dialog asks about."""
    ambiguous = fixed_lexicon().concepts(button.label) & {"cancel", "close"}
    alone = len(fixed_lexicon().terms(button.label)) == 1
    return not (ambiguous and alone) or only_dismisses(button, screen)


def reports_an_error(screen: Screen) -> bool:
    """Whether the open dialog reports an error."""
    return any(map(fixed_lexicon().sounds_like_error, [screen.dialog.title, *screen.dialog.lines]))


def _match(rule: DialogRule, said: str, controls: Sequence[Element]) -> Interruption | None:
    phrases = [phrase for phrase in rule.when if says(said, phrase)]
    if not phrases or any(says(said, phrase) for phrase in rule.unless):
        return None
    button = _labelled(controls, rule.dismiss)
    if button is None and "close" in map(normalize, rule.dismiss):
        crosses = (e for e in controls if "close" in (e.icon_hint, lexicon().icon(e.label[:2])))
        button = next((element for element in crosses if len(element.label) < 3), None)
    return None if button is None else Interruption(rule.name, phrases, button)


def _permission(
    screen: Screen, said: str, controls: Sequence[Element], deny: bool
) -> Interruption | None:
    prompt = _library()["permission"]
    if screen.dialog.owner not in prompt["owners"] and not any(
        says(said, phrase) for phrase in prompt["when"]
    ):
        return None
    allow, refuse = (_answer(controls, prompt[answer]) for answer in ("allow", "deny"))
    if allow is None or refuse is None:
        return None
    return Interruption("permission", [], refuse if deny else allow)


def _answer(controls: Sequence[Element], names: dict[str, list[str]]) -> Element | None:
    by_key = (element for key in names["keys"] for element in controls if element.key == key)
    return next(by_key, None) or _labelled(controls, names["labels"])


def _labelled(controls: Sequence[Element], labels: Iterable[str]) -> Element | None:
    ranked = sorted(controls, key=lambda element: element.interactive)
    by_label = {normalize(element.label).rstrip(".!"): element for element in ranked}
    return next((by_label[name] for name in map(normalize, labels) if name in by_label), None)


@cache
def _library() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def _system_offer() -> DialogRule:
    return DialogRule(**_library()["system_offer"])


@cache
def _built_in() -> list[DialogRule]:
    library = _library()
    return [
        DialogRule(
            name=rule["name"],
            when=rule["when"],
            unless=library["unless"],
            dismiss=[*library["dismiss"], *rule.get("dismiss", [])],
        )
        for rule in library["rules"]
    ]
