"""What a model may do for a step: find its way, and change only what the step speaks of.

A model may know a control by other words than the step's. It may not choose other data.
"""

from itertools import takewhile

from executor_svc.policy.judged_harm import asks_for, is_plain, unasked_harm
from executor_svc.policy.judged_records import wrong_record
from executor_svc.policy.judged_values import key_of, misplaced_value
from executor_svc.policy.step_words import StepWords
from trodden_core.datamodel.actions import Trait, has_trait, type_of
from trodden_core.datamodel.describe import describe_action, describe_element
from trodden_core.datamodel.roles import INPUTS, TOGGLES
from trodden_core.identity import Clause
from trodden_core.identity.controls import (
    is_entry,
    is_twin,
    may_change_data,
    meaning,
    only_dismisses,
    question_of,
    says,
)
from trodden_core.identity.implied import YES
from trodden_core.lexicon import lexicon
from trodden_core.screens.controls import texts_of
from trodden_core.text import has_phrase, same
from trodden_core.v1 import action_pb2, tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.case_pb2 import Datum
from trodden_core.v1.screen_pb2 import Element

_LEAVING_KEYS = ("escape", "tab", "shift+tab", "up", "down", "left", "right")
_ONLY_IF_ASKED = ("refresh", "rotate", "upload")
_ENTERING = frozenset({"type", "retype", "choose", "check", "uncheck", "clear"})
_LOOKING = frozenset({"search", "filter", "sort"})
_END_A_SEARCH = frozenset({"apply", "confirm", "submit"})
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
    if step.naming(step.whole).is_a_mirrored_arrow(element):
        return step.naming(step.whole).objection(element, judged=True)
    if why := wrong_record(step, element):
        return why
    if _was_there_too(step, element) and (may_change_data(element) or not reveals):
        return f"{describe_element(element)} was there beside the recorded control, so it is not it"
    if not (has_trait(action, Trait.TAPS) or kind == "toggle") or not may_change_data(element):
        return None
    objections = [_unasked_change(step, clause, action, element) for clause in step.clauses]
    if all(objections):
        return f"{describe_element(element)} {objections[0]}"
    return unasked_harm(step, element) or _overreach(step, element) or _repeat(step, element)


def rests_on_the_model(step: StepWords, action: Action, element: Element) -> bool:
    """Whether it may change data, and nothing but the model ties the control to the step."""
    acts = has_trait(action, Trait.TAPS) or action.HasField("toggle")
    words = Clause.of(step.confirmed, step.fill)
    tied = _speaks_of(words, element) or _is_data(step, element) or is_plain(element)
    return acts and may_change_data(element) and not (tied or _sends_its_form(step, element))


def only_looks_as_told(step: StepWords, element: Element) -> bool:
    """The step asks for no change, and spells out the control or fills the form that this sends."""
    known, clause = lexicon(), step.whole
    looks = clause.means(_LOOKING) and not known.commits(str(clause))
    spelt = says(element) and all(any(map(word.same, clause.words)) for word in says(element))
    label = meaning(element)
    writes = known.commits(label) and known.concepts(label).isdisjoint(_END_A_SEARCH)
    return looks and not writes and bool(spelt or _sends_its_form(step, element))


def _sends_its_form(step: StepWords, element: Element) -> bool:
    """It is the only button that sends the form which the step has just filled."""
    last = step.history[-1].element if step.has_entered else Element()
    return last.form == element.form and last.role in INPUTS and _is_the_only_submit(step, element)


def _is_the_only_submit(step: StepWords, element: Element) -> bool:
    own = (each for each in step.screen.elements if each.form == element.form)
    return bool(element.form) and [each for each in own if each.input_type == "submit"] == [element]


def left_undone(step: StepWords) -> str | None:
    """Why a model's "done" is too early: a datum or a quotation has gone nowhere."""
    if unused := _unused_data(step):
        return f"the step's {unused[0].key or 'datum'} has not been entered"
    met = [*step.used, *_held(step), *(t for screen in step.screens for t in texts_of(screen))]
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
    if _clears_the_way(step, clause, element):
        return None
    if element.role in TOGGLES:
        verb = clause.verb.lists if clause.verb else frozenset()
        becomes = action.toggle.checked if action.HasField("toggle") else not element.state.checked
        if ("uncheck" if becomes else "check") in verb and _speaks_of(clause, element):
            return f"would be turned {'on' if becomes else 'off'}"
    elif known.opposed(str(clause), label) and not _only_answers(step, element):
        return "does the opposite"
    asked = asks_for(clause)
    if known.commits(label) and "all" in known.concepts(label) - asked:
        return "does more than the step asks"
    if element.role in TOGGLES and element.row and not element.label:
        return None  # Its row is its name, and that has been judged.
    if clause.points and not (step.request.HasField("recording") or _is_on_the_way(step, element)):
        why = step.naming(clause).objection(element, judged=True)
        return why and why.removeprefix(describe_element(element)).strip()
    is_said = _deeds(element) & asked or step.whole.tokens_of(element.label)
    if not is_said and (other := _named_instead(step, element)):
        return f"is not {describe_element(other)}, which the step speaks of"
    if _speaks_of(clause, element) or _is_data(step, element):
        return None
    if clause.means(YES) and _speaks_of(Clause.of(step.confirmed, step.fill), element):
        return None
    asked_again = step.screen.HasField("dialog") and any(same(label, text) for text in step.used)
    if not (is_plain(element) or asked_again) and _is_named_by_the_screen(step, element):
        return "is named by the screen's text, and not by the step"
    if _is_on_the_way(step, element) or _leads_to_a_form(element):
        return None
    if _only_opens(clause) and not _may_be_a_way(step, element):
        return "may change data, and the step only opens something"
    finishes = (is_plain(element) or _is_the_only_submit(step, element)) and asked & known.trait(
        "submits"
    )
    if known.commits(label) and element.role not in TOGGLES and asked & known.verbs:
        return None if finishes else "does something else than the step asks"
    return None


def _clears_the_way(step: StepWords, clause: Clause, element: Element) -> bool:
    """It closes a dialog that an earlier step has left open, and that asks nothing."""
    is_left = not step.history and step.screen.HasField("dialog") and not question_of(step.screen)
    return is_left and not clause.points and only_dismisses(element, step.screen)


def _only_answers(step: StepWords, element: Element) -> bool:
    """OK is not the opposite of "Cancel the booking" where it answers that very question."""
    asked = step.history and step.screen.HasField("dialog")
    return bool(asked) and (is_plain(element) or only_dismisses(element, step.screen))


def _named_instead(step: StepWords, element: Element) -> Element | None:
    """Another button of its form, or another of its choices, that the step names."""
    for other in step.screen.elements:
        alike = (other.role, other.form, other.section) == (
            element.role,
            element.form,
            element.section,
        )
        if not (alike and other.label) or any(m.element.id == other.id for m in step.history):
            continue
        if element.role == tree_pb2.ROLE_RADIO and step.whole.tokens_of(other.label):
            return other
        sends = (
            step.has_entered and lexicon().commits(meaning(element)) and other.row == element.row
        )
        if (
            sends
            and lexicon().commits(other.label)
            and _deeds(other) & asks_for(step.whole) - {"add"}
        ):
            return other
    return None


def _deeds(element: Element) -> frozenset[str]:
    return lexicon().concepts(meaning(element)) & lexicon().verbs


def _only_opens(clause: Clause) -> bool:
    """To "open a ticket" may be to create one."""
    verb = clause.verb
    return bool(
        verb
        and "visit" in verb.lists
        and clause.tokens[verb.span.stop :][:1] not in (("a",), ("an",))
    )


def _may_be_a_way(step: StepWords, element: Element) -> bool:
    """On the web a way to another page is a link or a tab. On a phone it may be any button."""
    if element.role in TOGGLES or lexicon().commits(meaning(element)):
        return False
    a_place = all(word.concepts and not word.is_verb for word in says(element))
    return not step.screen.whole_page or a_place or is_entry(element) or element.navigation


def _speaks_of(clause: Clause, element: Element) -> bool:
    """Whether the label and the clause have a word, a stem or a meaning in common."""
    own = [word for word in says(element) if not word.is_filler]
    verbs = [word for word in own if word.is_verb]
    return any(word.concepts & asks_for(clause) for word in verbs) or any(
        ours.same(theirs) or ours.stem == theirs.stem or lexicon().related(ours.term, theirs.term)
        for ours in clause.words
        for theirs in verbs or own
    )


def _is_data(step: StepWords, element: Element) -> bool:
    texts = (text for datum in step.request.data for text in (datum.key, step.fill(datum.value)))
    return any(text and has_phrase(element.label, text.replace("_", " ")) for text in texts)


def _is_on_the_way(step: StepWords, element: Element) -> bool:
    """It belongs to a form that the step has filled, or answers what the step has brought up."""
    if not step.history or only_dismisses(element, step.screen):
        return bool(step.history) and step.screen.HasField("dialog")
    here = list(takewhile(lambda move: not _led_on(move.effect), reversed(step.history)))
    entered = [move.element for move in here if move.element.role in (*INPUTS, *TOGGLES)]
    if any(field.form == element.form or not element.form for field in entered):
        return True
    asks = step.screen.HasField("dialog") or element.input_type == "submit" or is_plain(element)
    before = (each for screen in step.screens[-2:-1] for each in screen.elements)
    is_new = len(step.screens) > 1 and not any(is_twin(each, element) for each in before)
    return asks and (any(_led_on(move.effect) for move in step.history) or is_new)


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


def _overreach(step: StepWords, element: Element) -> str | None:
    """Sending a form is the next step's work where this one only fills it in."""
    sends = element.input_type == "submit" or (is_plain(element) and step.has_entered)
    if sends and (why := _incomplete(step, element)):
        return why
    if element.role in TOGGLES or step.whole.tokens_of(element.label):
        return None
    following, spoken_of = Clause.of(step.request.next_intent), _speaks_of(step.whole, element)
    if (
        following.points
        and element.label
        and following.tokens_of(element.label)
        and (sends or not spoken_of)
    ):
        return f"{describe_element(element)} is for the next step"
    if spoken_of:
        return None
    verbs = [clause.verb for clause in step.whole.parts()]
    only_enters = all(verb and verb.lists & _ENTERING and not verb.is_verb for verb in verbs)
    in_a_picker = element.window == tree_pb2.WINDOW_APP_DIALOG and any(
        move.effect.change == action_pb2.CHANGE_DIALOG for move in step.history
    )
    if only_enters and sends and not in_a_picker and not step.whole.means(lexicon().verbs):
        return f"{describe_element(element)} sends the form, and the step only fills it in"
    return None


def _incomplete(step: StepWords, element: Element) -> str | None:
    keys = {key_of(step, each) for each in step.screen.elements if each.form == element.form}
    lacking = (d.key for d in _unused_data(step) if step.has_entered and d.key and d.key in keys)
    return next((f'that would send the form without its "{key}"' for key in lacking), None)


def _repeat(step: StepWords, element: Element) -> str | None:
    """A control that has acted on this screen acts again only if the step counts."""
    numbers = [*step.whole.tokens, *(step.fill(datum.value) for datum in step.request.data)]
    if step.whole.says("times") or step.whole.means(frozenset({"all"})):
        return None
    if lexicon().concepts(meaning(element)) & {"continue", "next"}:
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
    named |= key == "enter" and in_a_field and step.has_emptied_a_filter
    verbs = [clause.verb for clause in step.whole.parts()]
    only_types = all(verb and "type" in verb.lists and not verb.is_verb for verb in verbs)
    sends = key == "enter" and step.has_entered and in_a_field and not only_types
    if sends and not named:
        return _incomplete(step, element or step.history[-1].element)
    return None if named or key in _LEAVING_KEYS else f"the step does not ask for {key}"
