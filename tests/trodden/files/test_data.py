import re
from datetime import date, timedelta

import pytest

from tests.support.cases import read_case
from trodden import InputError
from trodden.files.data import read_data_file
from trodden_core.text.templates import render


@pytest.fixture
def load(tmp_path):
    def load(data, step="intent: Go", overrides="{}"):
        (tmp_path / "data.yaml").write_text(overrides)
        (tmp_path / "case.yaml").write_text(f"case: A\ndata: {data}\nsteps:\n- {step}\n")
        return read_case(tmp_path / "case.yaml", read_data_file(tmp_path / "data.yaml"))

    return load


def values(file, seed="1"):
    return {variable.name: variable.value for variable in file.data.draw(seed)}


def test_a_map_is_flattened_and_spread_over_a_step(load):
    file = load("{user: {name: ann, home: {city: Oslo}}}", "{intent: Fill, data: $user}")
    assert values(file) == {"user.name": "ann", "user.home.city": "Oslo"}
    assert [(datum.key, datum.value) for datum in file.case.steps[0].data] == [
        ("name", "${user.name}"),
        ("home city", "${user.home.city}"),
    ]


def test_a_data_file_overrides_value_by_value(load):
    file = load("{user: {name: ann, pin: '${secret:UNSET_PIN}'}}", overrides="user: {pin: 007}")
    assert values(file) == {"user.name": "ann", "user.pin": "007"}


def test_a_shared_data_file_needs_only_the_secrets_that_the_case_uses(load):
    overrides = "phone: 12\nother: ${secret:UNSET_PIN}\n"
    assert values(load("{}", "intent: Call ${phone}", overrides)) == {"phone": "12"}
    with pytest.raises(InputError, match=r"data\.yaml:2: missing secret.*UNSET_PIN is not set"):
        load("{}", "intent: Call ${other}", overrides)


def test_whatever_holds_a_secret_or_a_draw_is_marked(load, monkeypatch):
    monkeypatch.setenv("PIN", "${not a template}")
    file = load("{a: 'x${secret:PIN}', b: '${a}${c}', c: '${random_int}', d: plain}")
    marks = {v.name: (v.secret, v.generated) for v in file.data.draw("1")}
    assert marks == {
        "secret:PIN": (True, False),
        "a": (True, False),
        "b": (True, True),
        "c": (False, True),
        "d": (False, False),
    }
    assert values(file)["a"] == "x${not a template}"


def test_a_generator_is_drawn_once_where_it_is_defined(load):
    drawn = values(load("{a: '${random_int}', b: '${random_int}', c: '${a}'}"))
    assert drawn["a"] == drawn["c"] != drawn["b"]


def test_a_datum_may_be_named_after_its_generator(load):
    drawn = values(load("{uuid: '${uuid}', copy: '${uuid}'}"))
    assert drawn["uuid"] == drawn["copy"] and len(drawn["copy"]) == 36


def test_a_draw_depends_only_on_the_seed_and_the_name(load):
    alone = load("{a: '${fake.email}'}")
    among = load("{z: '${fake.email}', a: '${fake.email}'}")
    assert values(alone)["a"] == values(among)["a"] != values(among, seed="2")["a"]


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("random_int", r"\d{6}"),
        ("random_int:7:7", "7"),
        ("random_digits:11", r"\d{11}"),
        ("random_string", "[a-z]{8}"),
        ("uuid", "[0-9a-f-]{36}"),
        ("timestamp", r"\d{10}"),
        ("today:+7", str(date.today() + timedelta(7))),
        ("fake.name:zh_CN", "[\u4e00-\u9fff]{2,4}"),
    ],
)
def test_a_generator_in_a_step_is_a_variable_of_that_name(load, name, pattern):
    assert re.fullmatch(pattern, values(load("{}", f"intent: Type ${{{name}}}"))[name])


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("$price.", "5."),
        ("输入$price元", "输入5元"),
        ("$prices $9 $other", "$prices $9 $other"),
        ("$user.name!", "ann!"),
        ("${ price }", "5"),
        ("$${price}", "${price}"),
        ("$$price", "$5"),
    ],
)
def test_a_bare_name_is_read_only_when_it_is_defined(load, written, shown):
    file = load("{price: 5, user: {name: ann}}", f"intent: {written}")
    assert render(file.case.steps[0].intent, values(file)) == shown


@pytest.mark.parametrize(
    ("data", "intent", "said"),
    [
        ("{phone: 1}", "${phnoe}", ':4: undefined variable "phnoe"; did you mean "phone"'),
        ("{}", "${EMPTY_PIN}", "read as ${secret:EMPTY_PIN}"),
        ("{}", "${secret:EMPTY_PIN}", "EMPTY_PIN is empty"),
        ("{}", "${phone", 'a plain one is "$${"'),
        ("{}", "${fake.emial}", 'did you mean "email"'),
        ("{}", "${random_int:9}", "write it as ${random_int:1:10}"),
        ("{user: {name: a}}", "${user}", "as in ${user.name}"),
        ("{a: '${b}', b: '${a}'}", "Go", "a → b → a"),
        ("{a.b: 1, a: {b: 2}}", "Go", "defined twice"),
        ("{a: [1]}", "Go", "a text or a map"),
    ],
)
def test_bad_data_is_explained(load, monkeypatch, data, intent, said):
    monkeypatch.setenv("EMPTY_PIN", "")
    with pytest.raises(InputError, match=re.escape(said)):
        load(data, f"intent: {intent}")


def test_a_value_that_multiplies_is_refused(load):
    levels = ", ".join(f"v{n + 1}: '{f'${{v{n}}}' * 10}'" for n in range(12))
    with pytest.raises(InputError, match="past the limit"):
        values(load(f"{{v0: x, {levels}}}"))


def test_an_empty_data_file_is_not_taken_for_no_overrides(load):
    with pytest.raises(InputError, match=r"data\.yaml:1: the file is empty"):
        load("{a: b}", overrides="# nothing\n")
