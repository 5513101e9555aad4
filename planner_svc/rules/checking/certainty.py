"""Tells a literal reading from a guess, which a model is asked to make instead if one is set."""

import re
from collections.abc import Iterator, Sequence

from planner_svc.rules.checking.grammar.compounds import Sentence
from trodden_core.cases.checks import kind_of, with_alternatives
from trodden_core.datamodel.roles import HOLD_A_VALUE, TOGGLES
from trodden_core.identity import Clause
from trodden_core.identity.words import words_in
from trodden_core.lexicon.quotations import QUOTATION, data_in
from trodden_core.screens.contents import VALUES, Part
from trodden_core.screens.structure import LISTS, Structure
from trodden_core.text import contains, templates
from trodden_core.v1 import planner_pb2 as pb
from trodden_core.v1.case_pb2 import Step
from trodden_core.v1.screen_pb2 import Element, Gap

_LEFT_TO_THE_MODEL = 3
"""Actions of a step's budget that the rules may not spend on looking around."""
_A_BOX = re.compile(r"\bbox\b", re.IGNORECASE)
_A_NAME = re.compile(r"(?![a-z]+$)[!-~]+")
_LONGEST_SUBJECT = 5
"""In words. More are often a clause that was taken for a name."""
_EXPECTS = re.compile(
    r"\b(?:should|must|expect\w*|verify|check|confirm|ensure|make sure|see|then)\b"
    r"|应|看到|验证|确[保认]|检查|预期",
    re.IGNORECASE,
)


def is_sure(request: pb.PlanNextRequest, proposal: pb.Proposal) -> bool:
    """A page whose tree holds all of it is not scrolled on chance."""
    if proposal.guess or not proposal.reveals:
        return not proposal.guess
    screen = request.screen
    undrawn = any(element.state.in_partial_list for element in screen.elements)
    drawn = any(gap.kind == Gap.KIND_SURFACE for gap in screen.gaps)
    is_read = screen.whole_page and not (undrawn or drawn)
    return request.budget > _LEFT_TO_THE_MODEL and not (
        is_read and proposal.action.HasField("scroll")
    )


def is_literal_sentence(sentence: str) -> bool:
    """It has known verbs and one subject, and expects only quotations, numbers and names."""
    read, given = Sentence(sentence), data_in(sentence)
    texts = (text for check in with_alternatives(read.checks) for text in kind_of(check).expected)
    subjects = (re.sub(QUOTATION, "", each.subject) for each in with_alternatives(read.checks))
    is_plain = not read.guessed and all(len(each.split()) <= _LONGEST_SUBJECT for each in subjects)
    # A "message box" may be a dialog or a field.
    is_plain &= "dialog" not in {c.subject for c in read.checks} or not _A_BOX.search(sentence)
    is_plain &= len({each.subject for each in with_alternatives(read.checks)}) <= 1
    return is_plain and all(
        _A_NAME.fullmatch(text) or any(contains(text, datum) for datum in given)
        for text in filter(None, texts)
    )


def is_literal_split(goal: str, steps: Sequence[Step]) -> bool:
    """Each step has a verb, and each assertion follows a word such as "check".

    Otherwise "add a user, the name is Ann" may have lost its data to an assertion.
    """
    sentences = [each.sentence for step in steps for each in step.assertions]
    before = goal[: cue.start()] if (cue := _EXPECTS.search(goal)) else goal
    commands = all(Clause.of(step.intent).verb for step in steps if step.intent)
    return commands and all(is_literal_sentence(s) and s not in before for s in sentences)


def is_literal_subject(request: pb.LocateRequest, reply: pb.LocateResponse) -> bool:
    """What was found has each of the words for a name, or is the only thing of its kind."""
    screen, structure = request.screen, Structure(request.screen)
    parts: list[Part] = [screen.elements[at] for at in reply.elements]
    parts += [screen.regions[at] for at in reply.regions]
    if not parts:
        return True
    values = {each.name: each.value for each in request.variables if not each.secret}
    clause = Clause.of(request.description, lambda text: templates.render(text, values))
    counted = {at for span in clause.ordinals for at in span}
    words = [w for w in clause.words if not (w.is_grammar or w.span.start in counted)]
    own = [word for name in {*_names(parts[0], structure)} for word in words_in(name)]
    unnamed = [word for word in words if not any(map(word.same, own))]
    if request.sought == pb.SOUGHT_TEXT and _has_only_a_name(parts[0], clause, structure):
        return False
    if request.sought == pb.SOUGHT_TOGGLE and not any(map(_can_be_checked, parts)):
        return False
    if isinstance(parts[0], Element) or parts[0].kind in VALUES or (words and not unnamed):
        return not unnamed
    lists = [each for each in structure.within(None, *LISTS) if not each.peripheral]
    return len(lists) <= 1 and len(unnamed) <= 1


def _names(part: Part, structure: Structure) -> Iterator[str]:
    around = structure.holders(part)
    if isinstance(part, Element):
        yield from (part.label, part.section, part.icon_hint, *part.aliases, *part.row)
    else:
        around = [part, *around]
    for region in around:
        yield from (*region.titles, *(region.columns if region is part else ()))


def _can_be_checked(part: Part) -> bool:
    return isinstance(part, Element) and part.role in TOGGLES


def _has_only_a_name(part: Part, clause: Clause, structure: Structure) -> bool:
    """As a heading or a button has, where the words mean what stands under or behind it."""
    if isinstance(part, Element):
        is_meant = part.interactive and clause.says("button", "link", "tab")
        return not (is_meant or part.role in HOLD_A_VALUE)
    return part.kind not in VALUES and not set(structure.lines(part)) - set(part.titles)
