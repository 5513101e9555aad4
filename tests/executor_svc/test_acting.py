import json

import pytest

from tests.support.lab import CLOSE, dialog
from trodden import InputError

SEND = "<h1>Post</h1><button onclick=\"did('send');say('Posted')\">Send</button>"
SEND_STEPS = 'steps: [{intent: Tap Send, assert: page contains "Posted"}]'


def test_an_advert_is_dismissed_reported_and_kept_out_of_the_script(lab):
    advert = dialog(
        "<p>Flash sale, 20% off</p><button onclick=\"did('buy')\">Shop now</button>"
        f'<button onclick="{CLOSE}">Maybe later</button>'
    )
    case = lab.record(SEND + advert, SEND_STEPS)
    assert lab.did == ["send"]
    assert "Maybe later" in case["steps"][0]["interruptions"][0]
    assert "later" not in lab.script_file.read_text()
    assert lab.run(SEND, mode="replay")["status"] == "passed"


@pytest.mark.parametrize(
    "words", ["Special offer: your payment failed", "Are you sure? Your coupon is lost", "Hello"]
)
def test_any_other_dialog_is_never_swept_away(lab, words):
    stop = dialog(f"<p>{words}</p><button onclick=\"did('close');{CLOSE}\">Close</button>")
    case = lab.run(SEND + stop, SEND_STEPS, timeout=0.5)
    assert (case["status"], lab.did) == ("failed", [])
    assert words in case["error"]


def test_users_extend_the_dialog_library(lab):
    rules = lab.folder / "dialogs.yaml"
    rules.write_text("- {name: tips, when: [tip of the day], dismiss: [Understood]}\n")
    tip = dialog(f'<p>Tip of the day</p><button onclick="{CLOSE}">Understood</button>')
    lab.record(SEND + tip, SEND_STEPS, dialogs=rules)


def test_a_disabled_target_is_waited_for_and_never_forced(lab):
    disabled = SEND.replace("<button", "<button disabled")
    case = lab.run(disabled, SEND_STEPS, timeout=0.4)
    assert "disabled" in case["error"]
    later = (
        "<script>setTimeout(() => document.querySelector('button').disabled = false, 700)</script>"
    )
    lab.record(disabled + later, SEND_STEPS)


@pytest.mark.parametrize(
    ("field", "status"),
    [
        ("maxlength=4", "failed"),
        ("oninput=\"value=value.replace('57.5','5.75')\"", "failed"),
        ("oninput=\"value='$ '+value.replace('$ ','')\"", "passed"),
        ("type=password maxlength=4", "failed"),
    ],
)
def test_typed_text_is_read_back(lab, field, status):
    page = f"<h1>Pay</h1><label>Amount <input {field}></label>"
    case = lab.run(page, "steps: [{intent: Enter the amount, data: '57.57'}]", timeout=0.6)
    assert case["status"] == status


def test_a_toggle_that_is_already_set_is_left_alone(lab):
    page = "<h1>Mail</h1><label><input type=checkbox {} onchange=\"did('flip')\">Digest</label>"
    lab.record(page.format(""), "steps: [{intent: Check Digest}]")
    assert lab.did == ["flip"]
    assert lab.run(page.format("checked"), mode="replay")["status"] == "passed"
    assert lab.did == []


def test_no_password_reaches_a_script_or_a_report(lab, monkeypatch):
    monkeypatch.setenv("TOKEN", "from-the-env-77")
    page = """<h1>Keys</h1><label>Token <input id=t></label>
        <label>Password <input id=p type=password></label>
        <label>Phrase <input id=q type=password></label>
        <button onclick="say('Got ' + t.value + ' ' + p.value + ' ' + q.value);
          console.log(t.value, p.value, q.value)">Send</button>"""
    steps = """
        steps:
          - {intent: Enter the token, data: "${secret:TOKEN}"}
          - {intent: Type "spelt-out-88" into the password field}
          - {intent: Enter the phrase, data: plain-data-99}
          - {intent: Tap Send, assert: 'page contains "Got ${secret:TOKEN}"'}
        """
    lab.record(page, steps, out=lab.folder / "report")
    assert lab.run(mode="replay")["status"] == "passed"
    broken = lab.run(page.replace("Got", "No"), timeout=0.5, out=lab.folder / "red")
    assert broken["status"] == "failed"
    written = [p for p in lab.folder.rglob("*") if p.is_file() and p != lab.case_file]
    everything = b"".join(path.read_bytes() for path in written) + json.dumps(broken).encode()
    for secret in (b"from-the-env-77", b"spelt-out-88", b"plain-data-99"):
        assert secret not in everything


def test_recording_twice_gives_the_same_bytes_and_data_stay_placeholders(lab):
    page = """<h1>Lists</h1><label>Name <input id=n></label>
        <button onclick="l.insertAdjacentHTML('beforeend',
          `<li>${n.value} <button onclick='this.parentNode.remove()'>Delete</button>`)">Add</button>
        <ul id=l><li>Errands <button onclick="did('wrong')">Delete</button></ul>"""
    steps = """
        data: {name: "Trip ${random_int}"}
        steps:
          - {intent: Enter the name, data: "${name}"}
          - {intent: Tap Add}
          - {intent: "Delete ${name}", assert: 'page does not contain "${name}"'}
        """
    lab.record(page, steps)
    first = lab.script_file.read_bytes()
    assert b"[row=${name}]" in first
    lab.script_file.unlink()
    lab.record(page, steps)
    assert lab.script_file.read_bytes() == first
    assert (lab.run(mode="replay")["status"], lab.did) == ("passed", [])


def test_a_step_that_changes_the_screen_and_asserts_nothing_gets_a_suggestion(lab):
    lab.pages["/help"] = "<h1>Questions</h1>"
    case = lab.record("<h1>Start</h1><a href=/help>Help</a>", "steps: [{intent: Open Help}]")
    assert case["suggested_assertions"][0]["assertion"] == 'the title contains "Questions"'
    assert "no strict assertion" in case["warnings"][0]


def test_an_edited_step_is_planned_again_and_its_old_expectation_cannot_pass(lab):
    lab.record(SEND, SEND_STEPS)
    lab.write(SEND_STEPS.replace("Posted", "Delivered"))
    with pytest.raises(InputError, match="changed since the script was recorded"):
        lab.run(mode="replay")
    assert lab.run(timeout=0.4)["status"] == "failed"


def test_an_unreachable_app_is_blocked(lab):
    lab.close()
    case = lab.run("", SEND_STEPS)
    assert (case["status"], case["triage"]["blame"]) == ("blocked", "environment")
    assert lab.result.exit_code == 3


def test_a_target_under_a_passing_toast_is_waited_for(lab):
    toast = """<p id=t style="position:fixed;inset:0 0 auto;height:160px;background:#ccc">Hello</p>
        <script>setTimeout(() => t.remove(), 1200)</script>"""
    lab.record(SEND + toast, SEND_STEPS)
    assert lab.did == ["send"]


def test_the_browsers_confirm_is_no_interruption_whatever_it_says(lab):
    page = (
        "<h1>Post</h1><button onclick=\"confirm('Make a new version?') && did('yes')\">Go</button>"
    )
    lab.record(page, "steps: [{intent: Tap Go}, {intent: Tap OK}]")
    assert lab.did == ["yes"]


def test_a_select_must_show_the_very_option(lab):
    page = "<label>Status <select {}><option>Inactive<option>Active</select></label>"
    lab.record(page.format(""), """steps: [{intent: 'Select "Active" in Status'}]""")
    assert lab.run(page.format('onchange="selectedIndex=0"'), timeout=0.5)["status"] == "failed"


def test_a_password_of_text_and_a_placeholder_is_typed_once(lab):
    home = """<label>Key <input type=password></label>
    <button onclick="did('go'); say('In')">Go</button>"""
    steps = """
    steps:
      - intent: Type "Aa1-${random_string:8}" into "Key", then tap Go
        assert: page contains "In"
    """

    assert len(lab.record(home, steps)["steps"][0]["actions"]) == 2
    assert lab.run(mode="replay", timeout=5)["status"] == "passed"
