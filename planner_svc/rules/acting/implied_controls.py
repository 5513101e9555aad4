"""Finds the control that an intent implies without naming it: OK, Cancel or a submit button."""

from dataclasses import dataclass

from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.decisions import Decision, done, tap
from planner_svc.rules.locating.scoring import AUTH_CONCEPTS, text_score
from planner_svc.rules.locating.search import Match
from planner_svc.rules.locating.special_controls import popconfirm_buttons
from planner_svc.rules.parsing.patterns import pattern
from trodden_core.datamodel.roles import INPUTS, TOGGLES
from trodden_core.identity.controls import meaning, only_dismisses
from trodden_core.identity.kinds import sends_form
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import significant
from trodden_core.v1 import tree_pb2
from trodden_core.v1.planner_pb2 import Move
from trodden_core.v1.screen_pb2 import Element


@dataclass(frozen=True)
class ConfirmTask:
    """Closes a picker that stays open after its choice, so that the step can go on."""

    step: StepContext
    words: str
    option: Element
    may_need_no_action = True

    def is_done_by(self, move: Move) -> bool:
        return move.action.HasField("tap") and _ends_a_picker(move.element)

    def decide(self) -> Decision:
        found = self.step.controls(_ends_a_picker)
        still_open = self.step.controls(
            lambda e: (e.label, e.window) == (self.option.label, self.option.window)
        )
        if not still_open or len(found) != 1:
            return done("the picker has closed")
        return tap(found[0], "the picker keeps its choice only once that is confirmed")


def _ends_a_picker(element: Element) -> bool:
    terms = lexicon().terms(meaning(element))
    says_so = len(terms) == 1 and terms[0].concepts & {"confirm", "done"}
    return bool(says_so) and element.window == tree_pb2.WINDOW_APP_DIALOG


def confirms(words: str) -> bool:
    return bool(_first_concepts(words) & {"confirm", "accept"})


def implied(step: StepContext, words: str, after: Element | None) -> Match | None:
    asked = _first_concepts(words)
    if confirms(words):
        found = _agreeing(step, words)
    elif asked & {"close", "cancel", "deny"}:
        found = _declining(step, words, asked)
    else:
        found = []
    if not found and (after or asked & {"save", "submit"}):
        found = _finishing(step, words, after)
    return found[0] if len(found) == 1 else None


def _first_concepts(words: str) -> frozenset[str]:
    terms = lexicon().terms(words)
    return terms[0].concepts if terms else frozenset()


def _buttons(step: StepContext) -> list[Match]:
    return step.controls(lambda e: e.role not in (*INPUTS, *TOGGLES) and meaning(e))


def _agreeing(step: StepContext, words: str) -> list[Match]:
    known = lexicon()
    harms = known.concepts(words) & known.trait("destructive")

    def agrees(element: Element) -> bool:
        harm = known.concepts(meaning(element)) & known.trait("destructive")
        widens = known.concepts(meaning(element)) & {"all", "another"} - known.concepts(words)
        declines = _first_concepts(meaning(element)) & known.trait("declines")
        return not (widens or declines or (harm and harms and not harm & harms))

    buttons = [match for match in _buttons(step) if agrees(match.element)]
    saying_yes = [m for m in buttons if confirms(meaning(m.element))]
    if saying_yes or not step.screen.HasField("dialog"):
        return saying_yes
    acting = [m for m in buttons if any(map(lexicon().is_verb, known.terms(meaning(m.element))))]
    return acting or buttons


def _declining(step: StepContext, words: str, asked: frozenset[str]) -> list[Match]:
    known, buttons, question = lexicon(), _buttons(step), pattern("<dialog>|confirmation")
    if not step.screen.HasField("dialog"):
        no = popconfirm_buttons(step.screen)[1:] if question.search(words) else ()
        return [match for match in buttons if match.element in no]
    about = known.terms(question.sub(" ", words))[1:]
    dialog = " ".join([step.screen.dialog.title, *step.screen.dialog.lines])
    mentions_dialog = question.search(words) or not significant(about)
    if not (
        mentions_dialog
        or any(a.same(b) and lexicon().is_verb(a) for a in about for b in known.terms(dialog))
    ):
        return []
    harmless = [m for m in buttons if only_dismisses(m.element, step.screen)]
    for wanted in (asked, {"close", "cancel"}):
        if found := [m for m in harmless if _first_concepts(meaning(m.element)) & wanted]:
            return found
    return harmless


def _finishing(step: StepContext, words: str, after: Element | None) -> list[Match]:
    """The form's one plain button, such as Create or Next. "Save and add another" is not plain."""
    known = lexicon()
    forms = {e.form for e in ([after] if after else step.screen.elements) if e.role in INPUTS}

    def finishes(element: Element) -> bool:
        terms = significant(known.terms(meaning(element)))
        if element.input_type == "submit":
            # "Submit the issue" is Create issue, but never Save draft.
            terms[1:] = [t for t in terms[1:] if known.is_verb(t) or not text_score(words, t.text)]
        if len(terms) != 1 or element.form not in forms or known.opposed(words, meaning(element)):
            return False
        sends = sends_form(element, step.form_top)
        # Logging in and registering are ways to submit, unless the intent names the other one.
        if signs := terms[0].concepts & AUTH_CONCEPTS:
            asked = known.concepts(words)
            return sends and "submit" in asked and asked & AUTH_CONCEPTS <= signs
        if "add" in terms[0].concepts and not sends:
            return False
        return (
            bool(terms[0].concepts & known.trait("finishes")) and element.role != tree_pb2.ROLE_TAB
        )

    found = [match for match in _buttons(step) if finishes(match.element)]
    return [match for match in found if match.element.input_type == "submit"] or found
