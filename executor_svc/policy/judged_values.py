"""Whether a value that a model enters comes from the case, and goes where the case means."""

import re

from rapidfuzz import fuzz

from executor_svc.policy.step_words import StepWords
from trodden_core.cases.generators import is_generator
from trodden_core.datamodel.actions import text_of
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.roles import HOLD_A_VALUE
from trodden_core.language.numbers import spelt_in
from trodden_core.lexicon.tokens import tokenize
from trodden_core.text import contains, has_phrase, normalize, same, templates
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.screen_pb2 import Element

_ALIKE = 80
_NUMBERING = re.compile(r"^[#\[(]?[\w-]*\d+[\]).:、] ?| \(\d+ [^)]+\)$")


def resembles(name: str, text: str) -> bool | None:
    """True for a look-alike, False for the name itself, None for something else."""
    name, text = normalize(name), normalize(text)
    if name in (text, _NUMBERING.sub("", text)):
        return False
    part = has_phrase(text, name) or has_phrase(name, text)
    shuffled = sorted(tokenize(name)) == sorted(tokenize(text))
    return (bool(text) and (part or shuffled or fuzz.ratio(name, text) >= _ALIKE)) or None


def misplaced_value(step: StepWords, action: Action, element: Element | None) -> str | None:
    """Why a model may not type, choose, upload or open this, or None."""
    value = text_of(action)
    if element is not None and action.HasField("clear_text"):
        named = step.naming(step.whole).has_words_of(element)
        return None if named or step.whole.says("clear", "leave_blank") else _unnamed(element)
    if not value:
        return None
    recorded = [text_of(each) for each in step.request.recording.actions]
    if value in recorded:
        return None
    if element is not None and action.HasField("select"):
        return _wrong_option(step, step.fill(value), element, healing=bool(recorded))
    if why := _invented(step, value, element, healing=bool(recorded)):
        return why
    return _wrong_field(step, step.fill(value), element) if element is not None else None


def _unnamed(element: Element) -> str:
    return f"the step does not name {describe_element(element)}"


def _invented(step: StepWords, value: str, element: Element | None, healing: bool) -> str | None:
    request = step.request
    own = templates.names(" ".join([request.intent, *(datum.value for datum in request.data)]))
    for name in set(templates.names(value)) - set(own):
        placeholder = templates.placeholder(name)
        if is_generator(name):
            if healing or element is None or element.value or key_of(step, element):
                return f"{placeholder} is only for an empty field that the step leaves open"
        elif name not in (variable.name for variable in request.variables):
            return f"{placeholder} is not defined"
        elif name in step.expected and not _is_for(name, element, step):
            return f"{placeholder} is not among the step's data"
    data = [step.fill(datum.value) for datum in request.data]
    for words in map(str.strip, templates.PLACEHOLDER.split(value)[::2]):
        if words in spelt_in(request.intent):
            continue
        if not tokenize(words) or any(same(words, datum) for datum in data):
            continue
        # A part of a quotation is not what the tester gave.
        cut = any(contains(q, words) and not same(q, words) for q in step.quotations)
        searches = element is not None and "search" in f"{element.input_type} {element.key}"
        unquoted = step.whole.find(tokenize(words)) or not (words.isascii() or cut)
        if not contains(step.fill(request.intent), words) or not (unquoted or searches):
            return f'"{words.strip()}" is neither in the step nor in its data'
    return None


def _is_for(name: str, element: Element | None, step: StepWords) -> bool:
    """A variable that an assertion reads may be typed only where its own name says so."""
    key = step.key(name.rpartition(".")[2])
    named = element is not None and step.naming(key).has_words_of(element)
    return named or any(a.same(b) for a in key.words for b in step.whole.words) or "user" in name


def key_of(step: StepWords, element: Element) -> str:
    """The key of the step's data that is this field's label."""
    label = element.label.strip(" *:：")
    return next((d.key for d in step.request.data if same(d.key.replace("_", " "), label)), "")


def _wrong_field(step: StepWords, value: str, element: Element) -> str | None:
    """A field that a key or the step names as written is the one that is meant."""
    keys = [d.key for d in step.request.data if d.key and same(step.fill(d.value), value)]
    if (own := key_of(step, element)) and own not in keys:
        return f'{describe_element(element)} is for the step\'s "{own}"'
    filled = {move.element.id for move in step.history}
    for other in step.screen.elements if keys and not own else ():
        if other.role in HOLD_A_VALUE and other.id not in filled and key_of(step, other) in keys:
            return f'"{keys[0]}" is {describe_element(other)}, not {describe_element(element)}'
    typing = [part for part in step.whole.parts() if part.verb and "type" in part.verb.lists]
    objections = [step.naming(part).wrong_field(element, value, judged=True) for part in typing]
    if objections and all(objections) and not keys and len(typing) == len([*step.whole.parts()]):
        return objections[0]
    return None


def _wrong_option(step: StepWords, option: str, element: Element, healing: bool) -> str | None:
    """A model may judge which option is "urgent". One that the case spells out binds."""
    data = {datum.key: step.fill(datum.value) for datum in step.request.data}
    names = [*step.quotations, *data.values()]
    if any(resembles(name, option) is False for name in names):
        return _wrong_field(step, next(n for n in names if resembles(n, option) is False), element)
    if key := key_of(step, element):
        return f'"{option}" is not the step\'s "{key}"'
    spelt = [each for each in element.options if step.whole.tokens_of(_NUMBERING.sub("", each))]
    if spelt and not any(same(option, each) for each in spelt):
        return f'the step spells out the option "{spelt[0]}"'
    if alike := [name for name in names if resembles(name, option)]:
        return f'"{option}" only looks like "{alike[0]}"'
    listed = any(same(option, each) for each in element.options)
    if healing or not (listed or contains(step.fill(step.request.intent), option)):
        return f'"{option}" is neither in the step nor in its data'
    return None
