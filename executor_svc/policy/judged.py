"""What a model may do for a step: find its way, and change only what the step speaks of.

A model may know a control by other words than the step's. It may not choose other data.
"""

from itertools import takewhile

from executor_svc.policy.judged_records import wrong_record
from executor_svc.policy.judged_values import key_of, misplaced_value
from executor_svc.policy.step_words import StepWords
from trodden_core.datamodel.actions import Trait, has_trait, type_of
from trodden_core.datamodel.describe import describe_action, describe_element
from trodden_core.datamodel.roles import INPUTS, TOGGLES
from trodden_core.identity import Clause
from trodden_core.identity.controls import is_entry, may_change_data, meaning, only_dismisses, says
from trodden_core.lexicon import lexicon
from trodden_core.text import has_phrase, same
from trodden_core.v1 import action_pb2, tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.case_pb2 import Datum
from trodden_core.v1.screen_pb2 import Element

_LEAVING_KEYS = ("escape", "tab", "shift+tab", "up", "down", "left", "right")
_ONLY_IF_ASKED = ("refresh", "rotate", "upload")
_ENTERING = frozenset({"type", "retype", "choose", "check", "uncheck", "clear"})
_ORDERING = frozenset({"buy", "pay", "place_order", "order", "checkout"})
_REMOVING = frozenset({"delete", "clear", "discard"})
_WORDS_OF_A_SENTENCE = 3
"""How many more words than a label a text must have, to be speaking of that control."""


def beyond_the_step(
    step: StepWords, action: Action, targets: list[Element], *, reveals: bool = False
) -> str | None:
    """Why a model may not take this action on these elements, or None.

    That it only `reveals` keeps an action from finishing a heal, and allows nothing more.
    """
    kind, element = action.WhichOneof("kind"), next(iter(targets), None)
    if step.whole.says("wait") and step.whole.verb is None:
        return "the step only waits"
    asked = step.whole.says(*type_of(action).asked_by) or (kind == "upload" and step.quotations)
    if kind in _ONLY_IF_ASKED and not (asked or (kind == "upload" and step.request.data)):
        return f"the step does not ask to {describe_action(action)}"
    if why := misplaced_value(step, action, element):
        return why
    if kind == "press_key":
        return _unasked_key(step, action.press_key.key, element)
    if element is None or has_trait(action, Trait.CHANGES_NOTHING):
        return None
    if kind in ("drag", "swipe"):
        unnamed = (e for e in targets if e.row and not step.naming(step.whole).is_mentioned(e))
        return next((f"the step does not name {describe_element(e)}" for e in unnamed), None)
    if has_trait(action, Trait.EDITS_TEXT) and element.role not in INPUTS and not element.drawn:
        return f"{describe_element(element)} takes no text"
    if why := wrong_record(step, element):
        return why
    if _was_there_too(step, element) and (may_change_data(element) or not reveals):
        return f"{describe_element(element)} was there beside the recorded control, so it is not it"
    if not (has_trait(action, Trait.TAPS) or kind == "toggle") or not may_change_data(element):
        return None
    objections = [_unasked_change(step, clause, action, element) for clause in step.clauses]
    if all(objections):
        return f"{describe_element(element)} {objections[0]}"
    return _harm(step, element) or _overreach(step, element) or _repeat(step, element)


def rests_on_the_model(step: StepWords, action: Action, element: Element) -> bool:
    """Whether it may change data, and nothing but the model ties the control to the step."""
    acts = has_trait(action, Trait.TAPS) or action.HasField("toggle")
    tied = _speaks_of(step.whole, element) or _is_data(step, element) or _is_plain(element)
    return acts and may_change_data(element) and not tied


def left_undone(step: StepWords) -> str | None:
    """Why a model's "done" is too early: a datum or a quotation has gone nowhere."""
    if unused := _unused_data(step):
        return f"the step's {unused[0].key or 'datum'} has not been entered"
    met = [*step.used, *_held(step), *_shown(step)]
    missing = (name for name in step.quotations if not any(has_phrase(t, name) for t in met))
    return next((f'nothing has been done with "{name}"' for name in missing), None)


def _unused_data(step: StepWords) -> list[Datum]:
    grammar, places = lexicon().grammar, [*step.used, *_held(step), *step.screen.titles]
    flags = ("", *grammar["affirmative"], *grammar["negative"])
    return [
        datum
        for datum in step.request.data
        if (value := step.fill(datum.value)).casefold() not in flags
        if not any(has_phrase(text, value) for text in places)
    ]


def _held(step: StepWords) -> list[str]:
    """What the controls of the step's screens have held or been set to."""
    elements = (element for screen in step.screens for element in screen.elements)
    return [e.label if e.state.checked or e.state.selected else e.value for e in elements]


def _shown(step: StepWords) -> list[str]:
    return [
        text
        for screen in step.screens
        for text in (
            *screen.titles,
            *screen.lines,
            *screen.dialog.lines,
            *(e.label for e in screen.elements),
        )
    ]


def _was_there_too(step: StepWords, element: Element) -> bool:
    """In a heal."""
    recording = step.request.recording
    targets = [action.target for action in recording.actions]
    own = [name for each in targets for name in (each.selector.name, each.fingerprint.label)]
    others = [each.label for each in recording.screen.elements if each.interactive]
    others += [label for each in targets[:1] for label in each.fingerprint.near]
    known = (any(same(element.label, label) for label in labels) for labels in (others, own))
    return bool(element.label) and list(known) == [True, False]


def _unasked_change(
    step: StepWords, clause: Clause, action: Action, element: Element
) -> str | None:
    known, label = lexicon(), meaning(element)
    if element.role in TOGGLES:
        verb = clause.verb.lists if clause.verb else frozenset()
        becomes = action.toggle.checked if action.HasField("toggle") else not element.state.checked
        if ("uncheck" if becomes else "check") in verb and _speaks_of(clause, element):
            return f"would be turned {'on' if becomes else 'off'}"
    elif known.opposed(str(clause), label) and not _is_on_the_way(step, element):
        return "does the opposite"
    asked = known.concepts(str(clause))
    if known.commits(label) and "all" in known.concepts(label) - asked:
        return "does more than the step asks"
    if clause.points and not (step.request.HasField("recording") or _is_on_the_way(step, element)):
        why = step.naming(clause).objection(element, judged=True)
        return why and why.removeprefix(describe_element(element)).strip()
    if _speaks_of(clause, element) or _is_data(step, element):
        return None
    if not _is_plain(element) and _is_named_by_the_screen(step, element):
        return "is named by the screen's text, and not by the step"
    if _is_on_the_way(step, element) or _leads_to_a_form(element):
        return None
    if clause.verb and "visit" in clause.verb.lists and not _may_be_a_way(step, element):
        return "may change data, and the step only opens something"
    finishes = _is_plain(element) and asked & known.trait("submits")
    if known.commits(label) and element.role not in TOGGLES and asked & known.verbs:
        return None if finishes else "does something else than the step asks"
    return None


def _may_be_a_way(step: StepWords, element: Element) -> bool:
    """On the web a way to another page is a link or a tab. On a phone it may be any button."""
    if element.role in TOGGLES or lexicon().commits(meaning(element)):
        return False
    return not (step.screen.whole_page and element.label) or is_entry(element) or element.navigation


def _speaks_of(clause: Clause, element: Element) -> bool:
    """Whether the label and the clause have a word, a stem or a meaning in common."""
    own = [word for word in says(element) if not word.is_filler]
    verbs = [word for word in own if word.is_verb]
    return any(
        ours.same(theirs) or ours.stem == theirs.stem or lexicon().related(ours.term, theirs.term)
        for ours in clause.words
        for theirs in verbs or own
    )


def _is_data(step: StepWords, element: Element) -> bool:
    texts = (text for datum in step.request.data for text in (datum.key, step.fill(datum.value)))
    return any(text and has_phrase(element.label, text.replace("_", " ")) for text in texts)


def _is_plain(element: Element) -> bool:
    """Its label says only that a form or a question is done with, as Save, OK and Next do."""
    known, words = lexicon(), says(element)
    return bool(words) and all(
        word.concepts & (known.trait("finishes") | {"accept"}) or word.is_grammar for word in words
    )


def _is_on_the_way(step: StepWords, element: Element) -> bool:
    """It belongs to a form that the step has filled, or answers what the step has brought up."""
    if not step.history or only_dismisses(element, step.screen):
        return bool(step.history) and step.screen.HasField("dialog")
    here = list(takewhile(lambda move: not _led_on(move.effect), reversed(step.history)))
    entered = [move.element for move in here if move.element.role in (*INPUTS, *TOGGLES)]
    if any(field.form == element.form or not element.form for field in entered):
        return True
    asks = step.screen.HasField("dialog") or element.input_type == "submit" or _is_plain(element)
    return asks and any(_led_on(move.effect) for move in step.history)


def _led_on(effect: action_pb2.Effect) -> bool:
    return effect.change >= action_pb2.CHANGE_DIALOG


def _leads_to_a_form(element: Element) -> bool:
    return bool(lexicon().concepts(meaning(element)) & {"add", "log_in"}) and not element.row


def _is_named_by_the_screen(step: StepWords, element: Element) -> bool:
    """A text that would steer a model has to name the control."""
    size = len(says(element)) + _WORDS_OF_A_SENTENCE
    texts = (each for each in step.screen.elements if each.role == tree_pb2.ROLE_TEXT)
    return any(
        has_phrase(each.label, element.label) and len(says(each)) >= size
        for each in texts
        if element.label and not (each.interactive or each.label in element.row[:1])
    )


def _harm(step: StepWords, element: Element) -> str | None:
    """A goal's steps were written by a model, so the goal itself has to ask for any harm."""
    known = lexicon()
    harms = known.concepts(meaning(element)) & known.trait("destructive")
    if not harms:
        return None
    harms |= {each for kind in (_ORDERING, _REMOVING) if harms & kind for each in kind}
    for words in filter(None, (step.request.intent, step.request.goal)):
        clause = Clause.of(words, step.fill)
        asked = {concept for word in clause.words for concept in word.concepts}
        related = any(known.related(a.term, b.term) for a in clause.words for b in says(element))
        if not (asked & harms or related):
            return f"{describe_element(element)} may destroy something, which was not asked for"
    met = [*step.used, *_shown(step)]
    names = step.quotations
    if names and not any(has_phrase(text, name) for name in names for text in met):
        return f'{describe_element(element)} may destroy something else than "{names[0]}"'
    return None


def _overreach(step: StepWords, element: Element) -> str | None:
    """Sending a form is the next step's work where this one only fills it in."""
    sends = element.input_type == "submit" or (_is_plain(element) and step.has_entered)
    keys = {key_of(step, each) for each in step.screen.elements if each.form == element.form}
    for datum in _unused_data(step) if sends and step.has_entered else ():
        if datum.key and datum.key in keys:
            return f'{describe_element(element)} would send the form without its "{datum.key}"'
    if element.role in TOGGLES or _speaks_of(step.whole, element):
        return None
    following = Clause.of(step.request.next_intent)
    if following.points and element.label and following.tokens_of(element.label):
        return f"{describe_element(element)} is for the next step"
    verbs = [clause.verb for clause in step.whole.parts()]
    only_enters = all(verb and verb.lists & _ENTERING and not verb.is_verb for verb in verbs)
    in_a_picker = element.window == tree_pb2.WINDOW_APP_DIALOG and any(
        move.effect.change == action_pb2.CHANGE_DIALOG for move in step.history
    )
    if only_enters and sends and not in_a_picker and not step.whole.means(lexicon().verbs):
        return f"{describe_element(element)} sends the form, and the step only fills it in"
    return None


def _repeat(step: StepWords, element: Element) -> str | None:
    """A control that has acted on this screen acts again only if the step counts."""
    numbers = [*step.whole.tokens, *(step.fill(datum.value) for datum in step.request.data)]
    if step.whole.says("times") or step.whole.means(frozenset({"all"})):
        return None
    last = next((move for move in reversed(step.history) if not move.reveals), None)
    if last is None or _led_on(last.effect) or any(map(str.isdecimal, numbers)):
        return None
    again = last.element.id == element.id and last.element.row == element.row
    if again and lexicon().commits(meaning(element)) and last.element.label == element.label:
        return f"{describe_element(element)} has been used already"
    return None


def _unasked_key(step: StepWords, key: str, element: Element | None) -> str | None:
    named = step.whole.says(f"key_{key}") or has_phrase(step.request.intent.replace(" ", ""), key)
    in_a_field = element is None or element.role in INPUTS
    verbs = [clause.verb for clause in step.whole.parts()]
    only_types = all(verb and "type" in verb.lists and not verb.is_verb for verb in verbs)
    sends = key == "enter" and step.has_entered and in_a_field and not only_types
    return None if named or sends or key in _LEAVING_KEYS else f"the step does not ask for {key}"
