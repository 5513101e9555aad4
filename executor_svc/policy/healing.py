"""Decides whether an element may take the place of a recorded one.

To `trodden_core.identity.healing` it adds what only a run knows: the step's words and data.
"""

from collections.abc import Callable, Sequence

from executor_svc.context import Attempt, Run
from executor_svc.policy.proposed_action import ProposedAction
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.datamodel.describe import describe_action, describe_element
from trodden_core.identity.controls import destination
from trodden_core.identity.healing import COUNTED, Recorded, in_row, names_its_row, synonyms
from trodden_core.language.counting import ordinal
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.meanings import without_count
from trodden_core.lexicon.tokens import tokenize
from trodden_core.text import has_phrase, same, shorten, templates
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Screen, Target

_MOST_ADDED = 2
_LONGEST_SYNONYM = 3
"""How many more tokens a step may take to say what a label does."""


def bad_substitute(
    recorded: Sequence[Target],
    element: Element,
    run: Run,
    attempt: Attempt,
    *,
    reveals: bool = False,
    by_model: bool = False,
    words: str = "",
) -> str | None:
    """Why an element of the present screen may not stand in for any of the recorded targets.

    An action that only `reveals` has to keep to the row. A model may choose a new label, since its
    choice needs proof. `words` name the target, and are by default the step's intent and data keys.
    """
    screen, step = run.app.screen, attempt.step
    words = run.values.shown(words or " ; ".join([step.intent, *(d.key for d in step.data)]))
    pairs = [(t, _as_asked(run.values.shown_target(t), element, screen, words)) for t in recorded]
    if reveals:
        return pairs[0][1].other_row(element) if pairs and element.row else None
    alike = [pair for pair in pairs if pair[1].sameness(element)]
    objections = [
        old.objection(element)
        or _other_data(target, element, run)
        or _strays(old, element, run, words)
        for target, old in alike or pairs
    ]
    if alike and not all(objections):
        return None
    if why := next(filter(None, objections), None):
        return why
    if by_model or not pairs or any(_is_asked_for(old, element, words) for _, old in pairs):
        return None
    return f'{describe_element(element)} may not do what "{pairs[0][1].meaning}" did'


def added_action(run: Run, attempt: Attempt, proposed: ProposedAction) -> str | None:
    """Why a model's heal may not take an action that the script does not have."""
    action, screen = proposed.action, run.app.screen
    recorded = proposed.recording.actions if proposed.recording else ()
    if any(each.WhichOneof("kind") == action.WhichOneof("kind") for each in recorded):
        is_new = proposed.reveals
    elif has_trait(action, Trait.NAVIGATES | Trait.EDITS_TEXT | Trait.MOVES_CONTENT):
        return (
            None
            if has_trait(action, Trait.SCROLLS)
            else f"a heal may not {describe_action(action)}"
        )
    else:
        is_new = True
    errors = [n.text for n in screen.notices if tree_pb2.SIGNAL_ERROR in (n.declared, n.tint)]
    errors += [element.error for element in screen.elements if element.error]
    if errors and is_new and not has_trait(action, Trait.CHANGES_NOTHING):
        return f'the app shows an error, which a heal may not work round: "{shorten(errors[0])}"'
    taken = [done for done in attempt.performed if done.guess and done.move.action.HasField("tap")]
    if action.HasField("tap") and len(taken) >= len(recorded) + _MOST_ADDED:
        return f"a heal adds at most {_MOST_ADDED} taps to a step"
    return None


def bad_detour(run: Run, proposed: ProposedAction, element: Element) -> str | None:
    """Why a model's heal may not look for the recorded control behind this one."""
    old = Recorded(run.values.shown_target(proposed.replaces[0]), run.app.screen)
    known, name = lexicon(), describe_element(element)
    onwards = known.concepts(element.label) & {"continue", "next", "skip"}
    if known.commits(old.meaning) and destination(element.link) and not onwards:
        return f'{name} leaves the screen that "{old.meaning}" is missing from'
    return None


def in_another_row(recorded: Target, element: Element) -> str | None:
    """The row "Office annex" is not the row "Office"."""
    return Recorded(recorded, Screen()).other_row(element) if element.row else None


def misread(recorded: Target, element: Element, screen: Screen, words: str) -> str | None:
    """Why an element that fits a selector is not what the step's words name. Both hold real text.

    Earlier versions recorded by place alone what a step had named.
    """
    selector = recorded.selector
    if "#" in selector.name and has_phrase(words, selector.name):
        return None if has_phrase(element.label, selector.name) else "it has another label"
    asked = ordinal(words) if selector.item else None
    if asked is None or recorded.fingerprint.place in ("", COUNTED):
        return None
    own = [element.label, *element.aliases, *element.row, element.icon_hint]
    if asked.title and not any(has_phrase(text, asked.title) for text in own):
        return f'it is not "{asked.title}"'
    if asked.name and not asked.is_of([*own, element.section, *screen.titles]):
        return f'it is not "{asked.name}"'
    others = [e for e in screen.elements if e.list == element.list and e.item != element.item]
    named = [e.row[0] for e in (element, *others) if e.row and has_phrase(asked.clause, e.row[0])]
    if named and named[0] not in element.row:
        return f'it is not "{named[0]}"'
    later = (e for e in others if e.item > element.item and e.role == element.role)
    by_name = selector.name or has_phrase(asked.clause, element.label)
    twins = (same(e.label, element.label) if by_name else names_its_row(e) for e in later)
    return "it is no longer the last" if asked.number == -1 and any(twins) else None


def _as_asked(target: Target, element: Element, screen: Screen, words: str) -> Recorded:
    """A label may lose a count that the step left out, as "Open Inbox" does of "Inbox (3)"."""
    name, label = target.selector.name, element.label
    if (
        same(without_count(name), label)
        and has_phrase(words, label)
        and not has_phrase(words, name)
    ):
        target.selector.name = label
    return Recorded(target, screen)


def _other_data(recorded: Target, element: Element, run: Run) -> str | None:
    """What the case's data put into a label has no synonym."""
    name = recorded.selector.name
    toggle = element.role in (tree_pb2.ROLE_CHECKBOX, tree_pb2.ROLE_SWITCH)
    whole = templates.PLACEHOLDER.fullmatch(name) and not toggle
    for variable in templates.names(name):
        value = run.values.shown(templates.placeholder(variable))
        kept = has_phrase(element.label, value) or any(same(t, value) for t in element.row)
        if not (same(element.label, value) if whole else kept):
            return f'{describe_element(element)} is not "{value}"'
    return None


def _strays(recorded: Recorded, element: Element, run: Run, words: str) -> str | None:
    """A page's command and a row's are not each other's, unless a row's menu has brought it up."""
    if recorded.now_serves_a_row(element) and not any(has_phrase(words, t) for t in element.row):
        return f"{describe_element(element)} acts on a row that the step does not name"
    row = recorded.selector.row
    if not row or element.row or not any(in_row(e, row) for e in recorded.screen.elements):
        return None
    listed = [s for s in run.app.earlier if any(in_row(e, row) for e in s.elements)]
    if any(all(e.id != element.id for e in screen.elements) for screen in listed):
        return None
    return f'{describe_element(element)} is not in the row "{row}"'


def _is_asked_for(recorded: Recorded, element: Element, words: str) -> bool:
    """Whether the step's own words choose a control that has a new label."""
    new = element.label or element.icon_hint.replace("_", " ")
    old = _mentions(words, recorded.label, lexicon().same_meaning)
    # "Send" is a part of "Send test email", and does not stand in the step by itself.
    if any(not any(span <= whole for whole in old) for span in _mentions(words, new, synonyms)):
        return True
    if recorded.known.place == COUNTED and (asked := ordinal(words)) and asked.name:
        return has_phrase(new, asked.name) and not lexicon().commits(new)
    # Where there was no label, none has changed.
    pictured = not recorded.icon or element.icon_hint or not element.label
    return not recorded.label and bool(pictured) and not lexicon().commits(new)


def _mentions(words: str, label: str, says: Callable[[str, str], bool]) -> list[set[int]]:
    """The places of the tokens with which the words say all that a label does."""
    tokens, longest = tokenize(words), len(tokenize(label)) + _LONGEST_SYNONYM
    return [
        set(range(start, end))
        for start in range(len(tokens) if label else 0)
        for end in range(start + 1, min(start + longest, len(tokens)) + 1)
        if says(" ".join(tokens[start:end]), label)
    ]
