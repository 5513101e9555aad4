"""Whether a model's action may destroy or buy something that the step has not asked it to."""

from executor_svc.policy.step_words import StepWords
from trodden_core.datamodel.describe import describe_element
from trodden_core.identity import Clause
from trodden_core.identity.controls import is_entry, meaning, only_dismisses, question_of, says
from trodden_core.lexicon import lexicon
from trodden_core.screens.controls import texts_of
from trodden_core.text import has_phrase
from trodden_core.v1.screen_pb2 import Element

_ORDERING = frozenset({"buy", "pay", "place_order", "checkout"})
_REMOVING = frozenset({"delete", "clear", "discard"})


def asks_for(clause: Clause) -> set[str]:
    """Its concepts, with what they take: buying takes adding and paying, and emptying all."""
    asked = {concept for word in clause.words for concept in word.concepts}
    if asked & _ORDERING or any("order" in word.concepts for word in clause.words[:1]):
        asked |= _ORDERING | {"add", "cart"}
    return (
        asked
        | (_REMOVING if asked & _REMOVING else set())
        | ({"all"} if "clear" in asked else set())
    )


def is_plain(element: Element) -> bool:
    """Its label says only that a form or a question is done with, as Save, OK and Next do."""
    ending, words = lexicon().trait("finishes") | {"accept"}, says(element)
    return bool(words) and all(word.concepts & ending or word.is_grammar for word in words)


def unasked_harm(step: StepWords, element: Element) -> str | None:
    known, name, screen = lexicon(), describe_element(element), step.screen
    if only_dismisses(element, screen):
        return None
    if screen.HasField("dialog") and _backs_out(step):
        return f"{name} goes ahead, and the step backs out"
    # A bare OK does what its dialog asks.
    deed = (is_plain(element) and question_of(screen)) or meaning(element)
    harms = known.concepts(deed) & known.trait("destructive")
    # A goal's steps were written by a model, so the goal itself has to ask for any harm.
    for words in filter(None, (step.confirmed, step.request.goal) if harms else ()):
        clause = Clause.of(words, step.fill)
        related = any(known.related(a.term, b.term) for a in clause.words for b in says(element))
        if not (asks_for(clause) & harms or (related and deed == meaning(element))):
            return f"{name} may destroy something, which was not asked for"
    if harms and (thing := _other_thing(step, element)):
        return f'{name} may destroy "{thing}", which the step does not speak of'
    opened_a_record = any(is_entry(move.element) and move.element.list for move in step.history)
    if harms or (opened_a_record and known.commits(deed) and not step.has_entered):
        met = [*step.used, *texts_of(screen)]
        if step.names and not any(has_phrase(t, each) for each in step.names for t in met):
            return f'{name} is not about "{step.names[0]}"'
    return None


def _backs_out(step: StepWords) -> bool:
    """As "Delete it, but cancel" and "…do not confirm" do. "Cancel the order" does not."""
    later = step.whole.plain[1:]
    declines = any(
        word.concepts & {"cancel", "not"} or "prohibition" in word.lists for word in later
    )
    return (
        declines
        and bool(step.history)
        and not any("cancel" in w.concepts for w in step.whole.plain[:1])
    )


def _other_thing(step: StepWords, element: Element) -> str:
    """The noun of a label such as "Delete account", where the step means another thing."""
    nouns = [w for w in says(element) if not (w.is_verb or w.is_grammar or "asking" in w.lists)]
    unsaid = [w for w in nouns if not any(w.same(s) or w.stem == s.stem for s in step.whole.words)]
    said = any(has_phrase(str(step.whole), word.text) for word in unsaid)
    if said or len(unsaid) < len(nouns) or element.row:
        return ""
    known = [word for word in unsaid if word.concepts - {"all", "confirm"}]
    own = [w for w in step.whole.plain if not (w.is_verb or w.is_grammar or step.whole.is_name(w))]
    is_an_account = any(word.concepts & lexicon().trait("identity") for word in known)
    return known[0].text if known and (is_an_account or (own and not step.names)) else ""
