import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trodden import InputError
from trodden.files.data import leaves
from trodden.files.nodes import Scalar
from trodden.files.rows import read_rows
from trodden.suites.loading import load_suite
from trodden.suites.options import RunOptions

TABLE = 'term,found\n台灯,"Lamp, small"\n007,\n'
VALUES = [{"term": "台灯", "found": "Lamp, small"}, {"term": "007", "found": ""}]


def rows(folder, content, name="rows.csv"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_rows(Scalar(folder / "a.yaml", 3, value=name), ["term", "found"])


def values(found):
    return [{".".join(keys): cell.value for keys, cell in leaves(row.values)} for row in found]


@pytest.mark.parametrize(
    "content",
    [
        TABLE,
        TABLE.replace("\n", "\r\n").encode("utf-8-sig"),
        "term\tfound\n台灯\tLamp, small\n007\t\n".encode("utf-16"),
        "term;found\n台灯;Lamp, small\n007;\n",
        "sep=;\nterm;found;;\n台灯;Lamp, small;;\n007;;;\n;;;\n",
        'Search terms, by Ann, in May\n\n TERM , Found\n\n台灯, "Lamp, small" \n007,',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, content):
    assert values(rows(tmp_path, content)) == VALUES


def test_rows_may_be_yaml(tmp_path):
    listed = rows(
        tmp_path, "- {Term: 台灯, found: 'Lamp, small'}\n- {term: 007, found: ''}", "r.yml"
    )
    assert values(listed) == VALUES
    assert [row.label for row in rows(tmp_path, "cheap: {term: a}", "r.yml")] == ["cheap"]


def test_a_row_that_lacks_a_value_which_others_have_is_refused(tmp_path):
    with pytest.raises(InputError, match=r'r\.yml:2: this row lacks "found"'):
        rows(tmp_path, "- {term: a, found: b}\n- {term: c}", "r.yml")


_CELL = st.text("ab,;\"'\t|中\n", max_size=5).map(lambda text: f"<{text}>")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(_CELL, _CELL), min_size=1, max_size=4), st.sampled_from(",;\t|"))
def test_what_a_spreadsheet_writes_is_read_back_with_distinct_names(tmp_path_factory, table, sign):
    csv.writer(text := io.StringIO(), delimiter=sign).writerows([("term", "found"), *table])
    found = rows(tmp_path_factory.getbasetemp(), text.getvalue())
    assert [tuple(row.values()) for row in values(found)] == table
    assert len({row.key for row in found}) == len({row.label for row in found}) == len(table)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "the case would never run"),
        ("term,found\n,\n", "the case would never run"),
        ("term,found\na,b\nc\n", "rows.csv:3: this row has 1 cell"),
        ("term,found\na,b, c\n", "rows.csv:2: this row has 3 cells"),
        ('term,found\na,"b\nc,d\n', "rows.csv:2: not valid CSV"),
        ("term,found\na,b\0\n", "rows.csv:2: remove the control character"),
        ("term,Term\na,b\n", 'two columns are called "term"'),
        ("term\n" + "a\n" * 1001, "limit of 1,000"),
    ],
)
def test_a_table_that_is_empty_or_in_doubt_is_refused(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        rows(tmp_path, content)


def test_a_row_keeps_its_script_wherever_it_stands_and_is_never_named_by_a_password(tmp_path):
    def keys(*lines):
        return {row.key for row in rows(tmp_path, "\n".join(["password,term,found", *lines]))}

    lines = ["Tide-1,a/b,x", "Tide-2,c,x", "Tide-3,C,y"]
    assert keys(*lines) == keys(*reversed(lines)) < keys("Tide-4,d,x", *lines)
    assert "Tide" not in str(keys(*lines))
    table = "password1,password_again,password.new,term,found\nTide,Tide,Tide,lamp,x"
    assert [row.label for row in rows(tmp_path, table)] == ["lamp"]


def test_each_row_is_a_case_and_rows_that_no_step_uses_are_refused(tmp_path):
    case = tmp_path / "a.yaml"
    text = (
        "case: A\napp: http://a.test/\ndata: {term: x}\nrows: [%s]\nsteps: [{intent: Seek $term}]"
    )
    case.write_text(text % "{term: tea, remark: hot}, {TERM: mug}")
    suite = load_suite(RunOptions(cases=(case,)))
    assert [(e.file.case.name, e.variables(0)[0].value, e.script_path) for e in suite.entries] == [
        (f"A [{term}]", term, tmp_path / f"a.rows/{term}.script.yaml") for term in ("tea", "mug")
    ]
    assert "no step uses remark" in suite.notes[0]
    case.write_text(text % "{trem: tea}")
    with pytest.raises(InputError, match=r"a\.yaml:4: no step uses a value of the rows"):
        load_suite(RunOptions(cases=(case,))).problems.raise_any()
