import hashlib
import json

import pytest

from trodden.files.checks import KEYS, read_check, write_check
from trodden.files.nodes import node_of
from trodden_core.cases.checks import CHECK_KINDS, kind_of
from trodden_core.cases.digests import with_expectations
from trodden_core.lexicon import fixed_lexicon
from trodden_core.v1.check_pb2 import Check

MASKS = [{"description": "clock"}, {"bounds": {"top": 1, "right": 5, "bottom": 9}}]
STORED = [
    (Check(text={"value": "Sown", "mode": "TEXT_MODE_CONTAIN"}), "6609"),
    (Check(text={"value": "Beds", "mode": "TEXT_MODE_EXACT", "title": True}, soft=True), "1170"),
    (Check(state={"condition": "CONDITION_HIDDEN"}, subject="Sow button"), "03b6"),
    (Check(toast={"value": "Sown"}), "1f35"),
    (Check(message={"tone": "TONE_SUCCESS"}, subject="sowing"), "22d6"),
    (Check(reaction="REACTION_NO_ERROR"), "942e"),
    (Check(visual={"baseline": "bed.png", "threshold": 1, "masks": MASKS}), "901d"),
]


def test_every_kind_of_check_has_a_class_and_every_field_an_operand():
    assert set(CHECK_KINDS) == {f.name for f in Check.DESCRIPTOR.oneofs_by_name["kind"].fields}
    for name, kind in CHECK_KINDS.items():
        message = Check.DESCRIPTOR.fields_by_name[name].message_type
        fields = set(message.fields_by_name) if message else {name}
        assert {operand.field for operand in kind(Check()).operands} == fields


@pytest.mark.parametrize(("check", "seal"), STORED)
def test_a_check_keeps_its_released_seal_and_is_read_as_it_was_written(check, seal):
    assert with_expectations("", [check]) == f"+{seal}"
    fields = node_of(write_check(check)).fields("a check", KEYS)
    assert read_check(fields, lambda node, what: node.text(what)) == check


def test_how_a_subject_is_found_is_not_sealed():
    plain = Check(state={"condition": "CONDITION_ENABLED"}, subject="Sow")
    found = Check(target={"selector": {"name": "Sow"}}, synonyms=["sow: plant"], sentence="…")
    found.MergeFrom(plain)
    assert kind_of(found).expectation() == kind_of(plain).expectation()


def test_the_words_that_evaluate_stored_checks_have_not_changed():
    """A new word goes into another file of lexicon/data/, where it cannot change a verdict."""
    words = fixed_lexicon()
    lists = "filler generic leads_to button icon link tab caption toggle row dropdown multiline"
    lists += " listed dialog succeeded rejection refusal regret nothing_found elsewhere"
    used = [
        words.synonyms,
        {k: v for k, v in words.grammar.items() if k in lists.split() or k.startswith("part_")},
        [sorted(words.trait(name)) for name in ("error", "negation", "commits", "destructive")],
        sorted(words.verbs),
        sorted(words._opposites),
    ]
    digest = hashlib.sha256(json.dumps(used, sort_keys=True).encode()).hexdigest()
    assert digest[:12] == "892d6369cd32"
