import pytest

from tests.support.judging import as_scripted, checks_of
from trodden import InputError
from trodden_core.cases.checks import kind_of
from trodden_core.cases.values import Values

EITHER = "{type: any, of: [{type: number, target: Sum, value: 1}, {type: dialog, not: true}]}"
MAPPINGS = [
    "{type: url, value: /beds, mode: ends_with}",
    "{type: page, value: Beds, not: true}",
    "{type: dialog}",
    "{type: dialog, not: true}",
    "{type: dialog, not: true, seen: true}",
    "{type: number, target: Sum, value: $1}",
    "{type: number, target: Sum, value: $1, each: true}",
    "{type: number, target: Sum, value: $1, mode: at_most}",
    "{type: count, target: rows, containing: Dry, value: 0}",
    "{type: order, value: [Fern, Moss]}",
    "{type: order, value: [Moss, Fern]}",
    "{type: sorted, by: Price, value: descending}",
    "{type: row, value: [Fern, {'Price, net': '5'}]}",
    "{type: error, target: Town}",
    "{type: options, target: Soil, value: [Clay], mode: exact}",
    EITHER,
]


def test_each_mapping_is_read_as_it_was_written_and_has_a_seal_of_its_own():
    checks = [checks_of(written)[0] for written in MAPPINGS]
    assert [as_scripted(check) for check in checks] == checks
    assert len({str(kind_of(check).expectation()) for check in checks}) == len(checks)


def test_an_alternative_keeps_its_selector_outside_the_seal():
    (plain,), (found,) = checks_of(EITHER), checks_of(EITHER)
    found.any.checks[0].target.selector.region = "value"
    assert as_scripted(found) == found
    assert kind_of(found).expectation() == kind_of(plain).expectation()


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("{type: order, value: []}", "is empty"),
        ("{type: order, value: [Fern, '']}", "is empty"),
        ("{type: row, value: [{}]}", "is empty"),
        ("{type: number, value: 5}", 'needs "target"'),
        ("{type: toast, value: Sown, not: true}", '"not" does not apply'),
        ("{type: count, target: rows, value: 1, each: true}", '"each" does not apply'),
        ("{type: count, target: rows, value: 1, mode: over}", "cannot be"),
        ("{type: any, of: [it is sown, it is dry]}", "lists mappings"),
    ],
)
def test_a_bad_mapping_is_refused(written, cause):
    with pytest.raises(InputError, match=cause):
        checks_of(written)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("{type: order, value: Fern}", "two texts"),
        ("{type: count, target: rows, value: many}", "whole number"),
        ("{type: count, target: rows, value: 0, mode: at_least}", "test nothing"),
        ("{type: count, value: 2}", "needs"),
        ("{type: number, target: Sum, value: plenty}", "no number"),
        ("{type: url, value: '.*', mode: regex}", "never fail"),
        ("{type: text, value: Fern, seen: true}", "denies"),
        ("{type: text, value: Fern, each: true}", "with a target"),
        ("{type: any, of: [{type: dialog}]}", "two or more"),
        ("{type: row, value: ['${plant}']}", "not defined"),
    ],
)
def test_a_check_that_would_test_nothing_is_a_problem(written, cause):
    assert cause in kind_of(checks_of(written)[0]).problem(Values([]))
