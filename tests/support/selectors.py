"""Selectors of every shape, for property tests."""

from hypothesis import strategies as st

from trodden_core.datamodel.enums import ROLES
from trodden_core.datamodel.selectors import REGIONS, RELATIONS, STATES, selector_for
from trodden_core.v1.screen_pb2 import Selector

_TEXT_FIELDS = ("name", "key", "icon", "row", "section", "column", "form", "text", "value", "link")
_REGEXES = ["^a+$", "[0-9]{2}]", '"x" \\[', " a|b ", "${name}\\d", "[^]]"]


def selectors(texts, depth=1):
    words = texts.filter(bool)
    attributes = st.sampled_from(["name", "id", "row", "text"])
    patterns = st.builds(Selector.Pattern, attribute=attributes, value=words) | st.builds(
        Selector.Pattern, attribute=attributes, value=st.sampled_from(_REGEXES), regex=st.just(True)
    )
    along, percent = st.sampled_from([0, 12.5, 33.333, 100]), st.booleans()
    relations = st.nothing()
    if depth:
        kinds, others = st.sampled_from(RELATIONS), selectors(texts, depth - 1)
        relations = st.builds(Selector.Relation, kind=kinds, other=others)
    fields = dict.fromkeys(_TEXT_FIELDS, texts) | {
        "item": st.integers(-9, 999),
        "index": st.integers(-9, 999),
        "dialog": st.booleans(),
        "pixels": st.booleans(),
        "patterns": st.lists(patterns, max_size=2),
        "relations": st.lists(relations, max_size=2 * depth),
        "states": st.lists(st.sampled_from(STATES), max_size=2, unique=True),
        "at": st.builds(Selector.Point, x=along, y=along, x_percent=percent, y_percent=percent),
    }
    assert {*fields, "role", "region", "css", "test_id"} == set(Selector.DESCRIPTOR.fields_by_name)
    return st.builds(
        _build,
        st.sampled_from(sorted({*ROLES.values, *REGIONS})),
        st.fixed_dictionaries({}, optional=fields),
        st.dictionaries(st.sampled_from(["css", "test_id"]), texts, max_size=1),
    )


def _build(kind, fields, markup):
    selector = selector_for(kind)
    selector.MergeFrom(Selector(**fields, **markup))
    return selector
