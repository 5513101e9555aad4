"""Gives selectors for what a person may have meant by a selector or by a step's words."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy

from rapidfuzz import fuzz

from perception_svc.locating.matching import Matcher
from perception_svc.locating.region_selectors import describe_region
from perception_svc.locating.selectors import selector_of
from perception_svc.texts import tokens
from trodden_core.datamodel.enums import ROLES
from trodden_core.datamodel.selectors import REGIONS, SelectorError, kind_word, row_texts
from trodden_core.lexicon import lexicon
from trodden_core.text import contains, has_phrase, normalize
from trodden_core.v1.perception_pb2 import NearestRequest
from trodden_core.v1.screen_pb2 import Element, Selector

_MOST = 5
_LEAST_ALIKE = 0.55


def nearest(request: NearestRequest) -> list[Selector]:
    matcher = Matcher(request.screen)
    if not request.HasField("selector"):
        scores = (_fit_to_words(each, request.words) for each in request.screen.elements)
        return [selector_of(matcher, at) for at in _best(scores)]
    with suppress(SelectorError):
        return _several(matcher, request.selector) or _alike(matcher, request.selector)
    return []


def _several(matcher: Matcher, selector: Selector) -> list[Selector]:
    found = matcher.elements(selector)[:_MOST]
    if matcher.answer_to(selector) is not None:
        return list(_counted(selector, len(found)))
    if found:
        return [selector_of(matcher, at) for at in found]
    regions = matcher.screen.regions
    return [describe_region(matcher, regions[at]) for at in matcher.regions(selector)[:_MOST]]


def _counted(selector: Selector, count: int) -> Iterator[Selector]:
    for index in range(1, count + 1):
        counted = deepcopy(selector)
        counted.index = index
        yield counted


def _alike(matcher: Matcher, selector: Selector) -> list[Selector]:
    kind, screen = kind_word(selector), matcher.screen
    parts = (selector.name, selector.key, selector.test_id, selector.icon, selector.text)
    names = [*filter(None, parts), *(each.value for each in selector.patterns)]
    places = [*row_texts(selector.row), selector.column, selector.section, selector.form]

    def score(part_kind: str, own: Sequence[str], around: Sequence[str]) -> float:
        named = _likeness(names, own) if names else _LEAST_ALIKE * (part_kind == kind)
        placed = sum(_likeness([place], around) for place in filter(None, places))
        return (named + (part_kind == kind) * 0.3 + placed * 0.2) * (named >= _LEAST_ALIKE)

    texts = matcher.attributes.texts
    if kind in REGIONS and (regions := [each for each in screen.regions if each.kind == kind]):
        scores = (
            score(kind, [*texts(r, "name"), *r.keys], [*texts(r, "row"), *texts(r, "column")])
            for r in regions
        )
        if best := _best(scores):
            return [describe_region(matcher, regions[at]) for at in best]
    scores = (
        score(ROLES.word(e.role), _names(e), [*e.row, e.section, *texts(e, "column")])
        for e in screen.elements
    )
    same_role = (float(ROLES.word(each.role) == kind) for each in screen.elements)
    return [selector_of(matcher, at) for at in _best(scores) or _best(same_role)]


def _likeness(wanted: Sequence[str], own: Sequence[str]) -> float:
    pairs = ((normalize(one), normalize(other)) for one in wanted for other in own if other)
    return max((max(fuzz.ratio(a, b) / 100, 0.8 * contains(b, a)) for a, b in pairs), default=0)


def _fit_to_words(element: Element, words: str) -> float:
    """A control comes before a text, and one in a row that the words name before its twins."""
    spoken = (" ".join(tokens(name)) if name == element.key else name for name in _names(element))
    named = max((_share_said(name, words) for name in spoken), default=0)
    if not element.interactive:
        return 0.4 * (named >= 1)
    in_row = max((_share_said(t, words) for t in element.row[:3] if t != element.label), default=0)
    return named + 0.7 * in_row + 0.2 * bool(named and has_phrase(words, element.section))


def _share_said(text: str, words: str) -> float:
    """How much of a text the words say, and a little more for each word of it that they do."""
    said, terms = lexicon().terms(words), [t for t in lexicon().terms(text) if not t.generic]
    shared = sum(any(map(term.same, said)) for term in terms)
    return max(has_phrase(words, text), shared / max(len(terms), 1)) + 0.05 * shared


def _names(element: Element) -> list[str]:
    icon = element.icon_hint.replace("_", " ")
    return list(filter(None, [element.label, *element.aliases, element.key, icon]))


def _best(scores: Iterable[float]) -> list[int]:
    ranked = sorted((-score, at) for at, score in enumerate(scores) if score > 0)
    return [at for _, at in ranked[:_MOST]]
