"""Finds the controls that a step means without naming: a question's yes or no, a form's button."""

from collections.abc import Set

from trodden_core.datamodel.roles import FORM_CONTROLS, INPUTS, PICKERS, POP_UPS
from trodden_core.identity.controls import meaning, only_dismisses, says
from trodden_core.identity.kinds import form_top, sends_form
from trodden_core.identity.mentions import Mentions
from trodden_core.identity.words import Word, words_in
from trodden_core.lexicon import lexicon
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Screen

YES = frozenset({"confirm", "accept"})
AUTH = frozenset({"log_in", "register"})
_OF_THE_FORM = frozenset({"generic", "pronoun", "qualifier"})
_NO = frozenset({"close", "cancel", "deny"})


def implied(found: Mentions) -> list[Element]:
    """Those that the clause's verb may mean, all equally well."""
    clause, verb = found.clause, found.clause.verb
    words = found.unstruck(frozenset())
    if clause.points:  # "Click Yes" may leave out what the button says after that.
        if len(words) != 1 or not words[0].concepts & YES:
            return []
        is_a_word = not clause.is_name(words[0]) and found.screen.HasField("dialog")
        return [e for e in _agreeing(found) if is_a_word or says(e)[0].text == words[0].text]
    if verb is None:
        return []
    controls = _agreeing(found) if verb.concepts & YES else []
    controls = controls or (_declining(found, verb) if verb.concepts & _NO else _sending(found))
    names = [word for word in words if clause.is_name(word)]
    return [each for each in controls if not found.unexplained(names, each)]


def ends_a_picker(element: Element, chosen: Element) -> bool:
    """It is in the dialog of what was chosen, or in the bar that iOS lays on top of a wheel."""
    label = says(element)
    says_so = len(label) == 1 and label[0].concepts & {"confirm", "done"}
    in_the_dialog = {element.window, chosen.window} <= POP_UPS
    own, wheel = Box.of(element.bounds), Box.of(chosen.bounds)
    on_top = element.navigation and element.y > 0.2 and abs(wheel.top - own.bottom) < 2 * own.height
    return bool(says_so) and (in_the_dialog or (on_top and is_a_picker(chosen)))


def is_a_picker(element: Element) -> bool:
    return element.role == tree_pb2.ROLE_SELECT and element.input_type in PICKERS


def popconfirm_buttons(screen: Screen) -> list[Element]:
    """The yes and the no of a question that pops up beside a control, and covers nothing."""

    def is_only(element: Element, concepts: Set[str]) -> bool:
        free = element.role == tree_pb2.ROLE_BUTTON and not (element.form or element.navigation)
        return free and len(says(element)) == 1 and bool(_begins(element) & concepts)

    pairs = [
        [yes, no]
        for one, other in zip(screen.elements, screen.elements[1:], strict=False)
        for yes, no in ((one, other), (other, one))
        if is_only(yes, {"confirm"}) and is_only(no, {"cancel", "not"})
        if Box.of(yes.bounds).level_with(Box.of(no.bounds))
    ]
    return pairs[0] if len(pairs) == 1 else []


def _buttons(screen: Screen) -> list[Element]:
    return [e for e in screen.elements if e.interactive and e.role not in FORM_CONTROLS and says(e)]


def _begins(element: Element) -> frozenset[str]:
    return next((word.concepts for word in says(element)), frozenset())


def _asked(found: Mentions) -> set[str]:
    return {concept for word in found.clause.plain for concept in word.concepts}


def _deeds(found: Mentions) -> set[str]:
    """What is to be confirmed: what the clause says, or else what its step has tapped."""
    known = lexicon()
    tapped = {concept for each in found.tapped[-1:] for concept in known.concepts(meaning(each))}
    return _asked(found) & known.verbs - YES - _NO or tapped & known.verbs - YES


def _agreeing(found: Mentions) -> list[Element]:
    """Those that say yes, or else the question's buttons that do not say no."""
    known, screen, deeds = lexicon(), found.screen, _deeds(found)

    def agrees(element: Element) -> bool:
        offered = known.concepts(meaning(element))
        own = offered & known.verbs - YES
        other = deeds and own and not own & (deeds | known.trait("finishes"))
        widens = offered & {"all", "another"} - _asked(found)
        return not (other or widens or _begins(element) & known.trait("declines"))

    buttons = [each for each in _buttons(screen) if agrees(each)]
    if saying_yes := [each for each in buttons if _begins(each) & YES]:
        return saying_yes
    if screen.HasField("dialog"):
        return [each for each in buttons if any(word.is_verb for word in says(each))] or buttons
    doing = (each for each in buttons if _begins(each) & deeds and not each.navigation)
    tapped = {each.id for each in found.tapped}
    return [
        each
        for each in doing
        if each.input_type == "submit" or (each.role == tree_pb2.ROLE_BUTTON and not each.list)
        if _is_asked(found, deeds) and (each.id not in tapped or each.input_type == "submit")
    ]


def _is_asked(found: Mentions, deeds: Set[str]) -> bool:
    """Whether the page is there to ask: its title says the deed, or a question on it does."""
    questions = [line for line in found.screen.lines if "?" in line or "？" in line]
    return any(deeds & lexicon().concepts(text[:300]) for text in (*found.titles, *questions))


def _declining(found: Mentions, verb: Word) -> list[Element]:
    screen, clause = found.screen, found.clause
    about = [word for word in found.unstruck(frozenset(verb.span)) if not word.concepts & YES]
    of_a_question = clause.says("dialog") or clause.means(YES) or "confirmation" in clause.tokens
    if not screen.HasField("dialog"):
        refusing = [each for each in _buttons(screen) if "not" in _begins(each)]
        if _is_asked(found, _deeds(found)):
            return refusing
        return popconfirm_buttons(screen)[1:] if of_a_question else []
    shown = [
        word for line in (screen.dialog.title, *screen.dialog.lines) for word in words_in(line)
    ]
    if (
        about
        and not of_a_question
        and not any(a.same(b) for a in about for b in shown if b.is_verb)
    ):
        return []
    harmless = [each for each in _buttons(screen) if only_dismisses(each, screen)]
    ways = ([e for e in harmless if _begins(e) & way] for way in (verb.concepts, _NO))
    return next(filter(None, ways), harmless)


def _sending(found: Mentions) -> list[Element]:
    """The form's one plain button, such as Create or Next. "Save and add another" is not plain."""
    known, asked, screen = lexicon(), _asked(found), found.screen
    filled = [each for each in found.filled if each.role in FORM_CONTROLS][-1:]
    if not asked & (known.trait("submits") | {"rename"} if filled else {"save", "submit"}):
        return []
    forms = {each.form for each in filled or screen.elements if each.role in FORM_CONTROLS}
    titles = (word for title in found.titles for word in words_in(title))
    said, top = {word.text for word in (*found.clause.words, *titles)}, form_top(screen)

    def finishes(element: Element) -> bool:
        first, *rest = says(element)
        about = [w for w in rest if not (w.lists & _OF_THE_FORM or "edit" in w.concepts)]
        if not all(word.text in said for word in about):
            return False
        if known.opposed(str(found.clause), meaning(element)) or element.role == tree_pb2.ROLE_TAB:
            return False
        # Logging in and registering are ways to submit, unless the step names the other one.
        if signs := first.concepts & AUTH:
            says_so = "submit" in asked or (filled and asked & signs)
            return sends_form(element, top) and bool(says_so) and asked & AUTH <= signs
        if "add" in first.concepts and not sends_form(element, top):
            return False
        if first.text == "go":
            return "search" in asked and element.input_type == "submit"
        reaches_others = "send" in first.concepts and "save" in asked
        return bool(first.concepts & known.trait("finishes")) and not reaches_others

    searches = {e.form for e in screen.elements if e.role in INPUTS and e.navigation} - {0}
    own = forms if filled else forms - searches
    buttons = [each for each in _buttons(screen) if each.form in own and finishes(each)]
    whole = "submit" in asked and any(map(found.clause.tokens_of, ("form", "表单")))
    signs_in = asked & AUTH and any(each.input_type == "password" for each in found.filled)
    if not buttons and (whole or signs_in):
        sending = [e for e in _buttons(screen) if e.form in own and e.input_type == "submit"]
        # Whatever a log-in form's one button says, it logs in, unless it says something else.
        other = (AUTH | {"forgot", "cancel", "save", "update"}) - asked
        if not whole and (
            len(sending) > 1 or any(known.concepts(e.label) & other for e in sending)
        ):
            return []
        return [each for each in sending if not known.destructive(each.label)]
    submitting = [each for each in buttons if each.input_type == "submit"]
    return submitting or [e for e in buttons if "add" not in _begins(e) - asked] or buttons
