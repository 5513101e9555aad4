import pytest

from executor_svc import compiled_case
from executor_svc.checks.tones import is_success
from tests.support.lab import CLOSE, dialog
from trodden import InputError
from trodden_core.v1.screen_pb2 import Screen

SEND = "<h1>Post</h1><button onclick=\"did('send');{}\">Send</button>"


def assertions(case, step=0):
    return case["steps"][step]["assertions"]


def test_a_step_is_carried_out_although_its_assertion_already_holds(lab):
    case = lab.record(
        SEND.format("say('ok')"), 'steps: [{intent: Tap Send, assert: page contains "Send"}]'
    )
    assert lab.did == ["send"]
    assert assertions(case)[0]["weak"] == "it already held before the step"


def test_text_is_compared_literally_but_not_by_case_width_quotes_or_spacing(lab):
    lab.record(
        "<h1>Shelf</h1><p>Price  （Ａ-Z) $5 for “<b>tea</b>”</p>"
        "<div style='height:2000px'></div>End",
        """
        steps:
          - assert:
              - {type: text, value: "price (a-z) $5 for 'tea'"}
              - {type: text, value: 'for "t.a"$', mode: regex}
              - {type: text, value: end, mode: exact}
              - page title contains "shelf"
        """,
    )


@pytest.mark.parametrize(
    ("page", "check"),
    [
        ("<h1>Shelf</h1><p hidden>Stored</p>", "{type: text, value: Stored}"),
        ("<h1>Shelf</h1><p>Stored away</p>", "{type: text, value: Stored, mode: exact}"),
        ("", "{type: text, value: Stored, mode: absent}"),
        ("", "{type: state, target: Send button, value: hidden}"),
        ("<p>Stored</p>" + dialog("<p>Which one?</p>"), "{type: text, value: Stored}"),
        ("<p>Stored</p>" + dialog("<p>Which?</p>"), "{type: text, value: Stored, mode: absent}"),
        (
            "<button>Send</button>" + dialog("<p>Which one?</p>"),
            "{type: state, target: Send button, value: hidden}",
        ),
        ("<button>Send</button>", "{type: state, target: Send button, value: unchecked}"),
    ],
)
def test_what_cannot_be_seen_to_hold_fails(lab, page, check):
    case = lab.run(page, f"steps: [{{assert: {check}}}]", timeout=0.4)
    assert case["status"] == "failed"
    assert not lab.script_file.exists()


def test_a_soft_assertion_reports_without_failing(lab):
    case = lab.run(
        "<h1>Shelf</h1>",
        "steps: [{assert: [{type: text, value: Shelf}, {type: text, value: Lid, soft: true}]}]",
    )
    assert case["status"] == "passed"
    assert [check["held"] for check in assertions(case)] == [True, False]


def test_a_negative_check_on_something_never_seen_is_weak(lab):
    case = lab.record("<h1>Shelf</h1>", 'steps: [{assert: page does not contain "Lid"}]')
    assert "never seen" in assertions(case)[0]["weak"]


def test_a_brief_toast_counts_and_an_old_one_does_not(lab):
    steps = "steps: [{intent: Tap Send, assert: {type: toast, value: Posted}}]"
    flash = "say('Posted');setTimeout(() => document.body.lastChild.remove(), 150)"
    lab.record(SEND.format(flash), steps)
    case = lab.run("<p>Posted</p>" + SEND.format("say('Something else')"), timeout=0.6)
    assert case["status"] == "failed"
    assert assertions(case)[0]["actual"] == "the text was already there before the step"


def test_a_renamed_control_is_not_hidden(lab):
    steps = "steps: [{intent: Tap Go, assert: {type: state, target: Log in button, value: hidden}}]"
    page = '<h1>Door</h1><button id=in>Log in</button><button onclick="{}">Go</button>'
    lab.record(page.format("document.getElementById('in').remove()"), steps)
    renamed = page.format("document.getElementById('in').innerText='Sign in'")
    assert lab.run(renamed, timeout=0.6)["status"] == "failed"


def test_an_assertion_about_an_advert_keeps_it_open(lab):
    advert = dialog(f'<p>Special offer</p><button onclick="{CLOSE}">Not now</button>')
    case = lab.run(
        "<h1>Shelf</h1>" + advert,
        'steps: [{assert: page does not contain "Special offer"}]',
        timeout=0.4,
    )
    assert case["status"] == "failed"
    assert not case["steps"][0]["interruptions"]


def test_a_reworded_message_fails_with_the_edit_to_make(lab):
    steps = 'steps: [{intent: Tap Send, assert: page contains "Your note was posted"}]'
    lab.record(SEND.format("say('Your note was posted')"), steps)
    case = lab.run(SEND.format("say('Your note has been posted')"), timeout=0.6)
    assert (case["status"], case["triage"]["blame"]) == ("failed", "case")
    assert '"Your note has been posted"' in assertions(case)[0]["suggestion"]
    assert 'the page says "Your note has been posted"' in assertions(case)[0]["actual"]
    assert lab.did == ["send"]


@pytest.mark.parametrize(
    ("check", "cause"),
    [
        ("it all looks rather good", "case.yaml:3"),
        ("{type: text, value: '.*', mode: regex}", "could never fail"),
        ("{type: state, target: confirmation dialog, value: hidden}", "a dialog is no element"),
        ("{type: state, target: 删除弹窗, value: visible}", "a dialog is no element"),
        ("{type: text, value: '${nothing}'}", "nothing} is empty"),
    ],
)
def test_an_assertion_that_tests_nothing_is_bad_input(lab, check, cause):
    with pytest.raises(InputError, match=cause):
        lab.run("<h1>Shelf</h1>", f"data: {{nothing: ''}}\nsteps: [{{assert: {check}}}]")


def test_a_number_in_a_subject_is_never_healed_away(lab):
    page = "<h1>Shelf</h1><button>Basket ({})</button>"
    lab.record(
        page.format(2), "steps: [{assert: {type: state, target: Basket (2), value: visible}}]"
    )
    assert lab.run(page.format(3), timeout=0.8)["status"] == "failed"


def test_a_check_on_a_row_reads_all_its_cells(lab):
    rows = "<tr><td>Leak<td>Closed<td><button>Edit</button><tr><td>Draught<td>New<td><button>Edit"
    check = "steps: [{{assert: {{type: text, target: the Leak row, value: Closed, mode: {}}}}}]"
    lab.record(f"<table>{rows}</table>", check.format("contain"))
    assert lab.run(steps=check.format("absent"), timeout=0.4)["status"] == "failed"


def test_a_sentence_about_the_dialog_or_a_captioned_value_reads_only_that(lab):
    lab.record("<h1>Bill</h1><p>Total: 10</p>", "steps: [{assert: the total is 10}]")
    assert lab.run("<h1>Bill</h1><p>Total: 100</p>", timeout=0.4)["status"] == "failed"
    lab.record("<h1>Bill</h1>" + dialog("<p>Paid</p>"), 'steps: [{assert: the dialog says "Paid"}]')
    assert lab.run("<h1>Bill</h1><p>Paid</p>", timeout=0.4)["status"] == "failed"


@pytest.mark.parametrize(
    "reaction",
    [
        "setTimeout(() => say('Error: not sent'), 700)",
        "say('Error: not sent'); const next = requestAnimationFrame;"
        "next(() => next(() => document.body.lastChild.remove()))",
    ],
)
def test_an_error_that_comes_late_or_fades_is_not_absent(lab, reaction):
    steps = 'steps: [{intent: Tap Send, assert: page does not contain "Error"}]'
    lab.record(SEND.format("say('Sending')"), steps)
    case = lab.run(SEND.format(f"say('Sending'); {reaction}"))
    assert case["status"] == "failed"
    assert assertions(case)[0]["held"] is False


def test_a_password_in_an_assertion_reaches_no_planner_and_still_decides(lab, monkeypatch):
    asked, compile_ = [], compiled_case.ask
    monkeypatch.setattr(
        compiled_case, "ask", lambda *sent: asked.append(sent[1]) or compile_(*sent)
    )
    page = "<label>Password <input id=p type=password></label>" + SEND
    steps = """
        steps:
          - intent: Type "Quince-31" into Password
          - {intent: Tap Send, assert: page does not contain "Quince-31"}
        """
    lab.record(page.format("say('Hello')"), steps)
    assert asked and "Quince" not in f"{asked} {lab.script_file.read_text()}"
    assert lab.run(mode="replay")["status"] == "passed"
    assert lab.run(page.format("say(p.value)"), mode="replay", timeout=0.4)["status"] == "failed"


def test_an_error_is_the_apps_fault_and_no_label_is_a_reworded_toast(lab):
    page = "<h1>Post</h1><button onclick=\"say('The server failed')\">Send the note</button>"
    steps = "steps: [{intent: Tap Send the note, assert: {type: toast, value: Note sent}}]"
    case = lab.run(page, steps, timeout=0.4)
    assert case["triage"]["blame"] == "app" and not assertions(case)[0]["suggestion"]


def test_a_replay_uses_the_synonyms_in_its_script_and_not_the_lexicon(lab, tmp_path, monkeypatch):
    words = tmp_path / "words.txt"
    words.write_text("concepts: {cart: barrow}\ngrammar: {succeeded: wheeled}", encoding="utf-8")
    page = SEND.format("say('{}')")
    steps = "steps: [{intent: Tap Send, assert: {type: text, mode: means, value: cart filled}}]"
    lab.record(page.format("Cart filled"), steps)
    assert "synonyms" not in lab.script_file.read_text(encoding="utf-8")

    monkeypatch.setenv("TRODDEN_LEXICON", str(words))
    assert lab.run(page.format("Barrow filled"), mode="replay")["status"] == "failed"
    assert not is_success("Wheeled", Screen(lines=["Wheeled"]))

    lab.script_file.unlink()
    lab.record(page.format("Barrow filled"), steps)
    assert "cart: barrow" in lab.script_file.read_text(encoding="utf-8")
    monkeypatch.delenv("TRODDEN_LEXICON")
    assert lab.run(mode="replay")["status"] == "passed"
