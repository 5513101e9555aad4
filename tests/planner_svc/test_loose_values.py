"""Values that are entered by what the screen offers, however the step is worded."""

import pytest

from tests.support.sketches import button, carry_out, el, field, form, link, screen, section, text


def loan():
    return screen(
        field("Search", input_type="search"),
        form(
            field("Subject"),
            field("How much?", key="amount"),
            el("select", "Who borrows?", key="borrower", options=["", "Ivy", "Ivo"]),
            el("select", "Priority", options=["low", "normal", "urgent"]),
            field("Minimum term"),
            el("radio", "Cash"),
            el("radio", "Cheque"),
            section("Add Remark", field("Markdown is allowed.", input_type="multiline")),
            button("Create loan", input_type="submit"),
        ),
    )


@pytest.mark.parametrize(
    ("intent", "done"),
    [
        ("Make it urgent", ["select Priority urgent"]),
        ("Raise the priority from low to urgent", ["select Priority urgent"]),
        ("优先级调成 urgent", ["select Priority urgent"]),
        ("Make Ivy the borrower", ["select Who borrows? Ivy"]),
        ("Bump the amount up to 75", ["type How much? 75"]),
        ("金额写 75", ["type How much? 75"]),
        ('Use "New roof" for the title', ["type Subject New roof"]),
        ("Go with Cheque", ["check Cheque"]),
        (
            "Put 12 as the amount and say Ivo is the borrower",
            ["type How much? 12", "select Who borrows? Ivo"],
        ),
    ],
)
def test_a_value_goes_to_its_field_whatever_the_verb(intent, done):
    assert carry_out(intent, loan()) == done


@pytest.mark.parametrize(
    "intent",
    [
        "Don't make it urgent",
        "Make it very urgent indeed",
        "Make Ivy Stone the borrower",
        "Stretch the maximum term to 5",
        "Stretch the term to 5",
        "Bump the deposit up to 75",
        "Bump the amount for Ivan up to 75",
        "Delete the amount 75",
        "Set the phone to 555",
    ],
)
def test_words_that_bind_are_not_passed_over(intent):
    assert carry_out(intent, loan()) == ["abstain"]


@pytest.mark.parametrize(
    ("intent", "label"),
    [
        ("补填标题", "Subject"),
        ("Now add the missing subject", "Subject"),
        ("在 Add Remark 下面的输入框里写备注", "Markdown is allowed."),
        ("Leave a comment for the team", "Markdown is allowed."),
    ],
)
def test_one_datum_is_entered_and_the_form_is_not_sent(intent, label):
    assert carry_out(intent, loan(), data="x") == [f"type {label} ${{data}}"]


def test_a_secret_goes_into_no_field_that_is_only_guessed():
    shown = screen(form(field("Name"), field("Town"), button("Save", input_type="submit")))
    done = carry_out("Confirm with the code", shown, data="${secret:PIN}")
    assert done == ["abstain"]


def test_keys_are_in_the_testers_words():
    data = {"title": "Roof", "cost": "9", "to whom": "Ivy"}
    assert carry_out("Describe the loan", loan(), data=data) == [
        "type Subject ${data.title}",
        "type How much? ${data.cost}",
        "select Who borrows? ${data.to whom}",
    ]


def test_a_nameless_field_is_known_by_its_place():
    editor = screen(field(key="a"), field("Tags"), field(key="b", input_type="multiline"))
    assert carry_out("Overwrite the title", editor, data="x") == ["type a ${data}"]
    assert carry_out("输入正文", editor, data="x") == ["type b ${data}"]
    settings = screen([link("Motto"), field(key="a")], [text("Town"), field(key="b")])
    assert carry_out("Reword the motto", settings, data="x") == ["type a ${data}"]


@pytest.mark.parametrize("intent", ["Sign back in to the club's account", "故意输错密码登录一次"])
def test_logging_in_sends_its_form_whatever_else_is_said(intent):
    secret = field("Password", input_type="password")
    shown = screen(form(field("User"), secret, button("Log in", input_type="submit")))
    assert carry_out(intent, shown, data={"user": "ivy", "pass": "x"})[2:] == ["tap Log in"]
