"""A step is judged by what its actions caused: writes, errors, effects, absences and dialogs."""

import time

import pytest

from tests.support.lab import CLOSE, dialog

slow = pytest.mark.slow

HELPERS = """<script>
const put = (text) => (o.textContent = text);
const after = (ms) => new Promise((done) => setTimeout(done, ms));
const row = (textContent) =>
  l.appendChild(Object.assign(document.createElement('li'), {textContent}));
</script>"""
STORED = 'steps: [{intent: Tap Book, assert: page contains "Court 4"}]'
BARE = "steps: [{intent: Tap Book}]"
OFFER = dialog(f'<p>Special offer on rackets</p><button onclick="{CLOSE}">No thanks</button>')


def page(script, more="", label="Book"):
    return f"""<h1>Courts</h1>{HELPERS}<button id=b>{label}</button><p id=o></p><ul id=l></ul>{more}
        <script>b.onclick = async () => {{ {script} }}</script>"""


def expecting(assertion, intent="Tap Book"):
    return f"steps: [{{intent: {intent}, assert: '{assertion}'}}]"


def red(case, why, step=0):
    assert (case["status"], case["steps"][step]["status"]) == ("failed", "failed"), case["error"]
    assert why in case["error"]


def green(case):
    assert case["status"] == "passed", case["error"]


XHR = "const x = new XMLHttpRequest(); x.open('POST', '/did/book'); x.send()"


@pytest.mark.parametrize(
    ("script", "status"),
    [
        ("row('Court 4'); await after(650); did('book')", 500),
        pytest.param(f"row('Court 4'); {XHR}", 403, marks=slow),
        ("await did('book'); row('Court 4')", 409),
        pytest.param("(await did('book')).status; put('Court 4 was saved')", 500, marks=slow),
        ("row('Court 4'); navigator.sendBeacon('/did/book', 'court=4')", 500),
    ],
    ids=["debounced", "xhr", "status-ignored", "success-claimed", "beacon"],
)
def test_a_failed_write_is_red_whatever_the_page_shows(lab, script, status):
    lab.statuses["/did/book"] = status
    red(lab.run(page(script), STORED, timeout=3), f"POST /did/book was answered with {status}")


@pytest.mark.parametrize("answer", ["Somebody was quicker", pytest.param("预订失败", marks=slow)])
def test_the_apps_answer_to_a_failed_write_may_be_expected(lab, answer):
    lab.statuses["/did/book"] = 409
    steps = f"steps: [{{intent: Tap Book}}, {{assert: 'page contains \"{answer}\"'}}]"
    lab.record(page(f"put((await did('book')).ok ? 'Yours' : '{answer}')"), steps)
    green(lab.run(mode="replay"))


@slow
def test_a_write_to_another_host_counts_unless_it_is_posted_and_forgotten(lab):
    other = lab.url.replace("127.0.0.1", "localhost")
    script = f"row('Court 4'); fetch('{other}api', {{method: '%s'}}).catch(() => {{}})"
    red(lab.run(page(script % "PUT"), STORED), "/api got no answer")
    red(lab.run(page(script.replace(".catch", ".then") % "POST"), STORED), "/api got no answer")
    green(lab.run(page(script % "POST"), STORED))


@slow
def test_a_failure_that_is_noise_or_is_made_good_does_not_count(lab):
    lab.statuses["/did/ping"] = 500
    green(lab.run(page("did('ping'); row('Court 4')", "<script>did('ping')</script>"), STORED))

    class Once(dict):
        def get(self, path, default):
            return self.pop(path, default)

    lab.statuses = Once({"/did/book": 503})
    retry = "row('Court 4'); if (!(await did('book')).ok) after(600).then(() => did('book'))"
    green(lab.run(page(retry), STORED, mode="agent", timeout=3))


@slow
def test_an_autosave_that_fails_during_a_later_step_turns_its_own_step_red(lab):
    lab.statuses["/did/note"] = 500
    field = "<label>Note <input oninput=\"after(900).then(() => did('note'))\"></label>"
    steps = """
        steps:
          - intent: Type "doubles" into Note
          - {intent: Tap Book, assert: page contains "Court 4"}
        """
    red(lab.run(page("row('Court 4')", field), steps, timeout=3), "POST /did/note")


@slow
def test_a_posted_form_that_is_refused_is_red(lab):
    lab.pages["/book"], lab.statuses["/book"] = "<h1>Courts</h1><p>Nice weather</p>", 422
    form = "<h1>Courts</h1><form method=post action=/book><button>Book</button></form>"
    red(lab.run(form, BARE), "/book was answered with 422")


def test_a_row_that_is_taken_back_after_the_answer_is_red(lab):
    script = "const r = row('Court 4'); await after(650); await did('book'); r.remove()"
    red(lab.run(page(script), STORED, timeout=3), "held only until the app had finished")


@slow
def test_a_message_that_fades_is_not_taken_back(lab):
    script = "put('Court 4'); after(700).then(() => put('')); after(900).then(() => did('book'))"
    green(lab.run(page(script), STORED, timeout=3))


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("put('Court 4'); say('Could not reach the calendar')", "Could not reach"),
        pytest.param("put('Court 4'); calendar.add()", "ReferenceError", marks=slow),
    ],
)
def test_an_error_is_red_unless_the_recording_had_it(lab, script, why):
    lab.record(page("put('Court 4')"), STORED)
    red(lab.run(page(script)), why)
    lab.record(page(script), STORED, mode="agent")
    assert why in lab.script_file.read_text()
    green(lab.run(mode="replay"))


@slow
def test_a_script_of_version_1_is_judged_as_a_first_run(lab):
    lab.record(page("put('Court 4')"), STORED)
    old = lab.script_file.read_text().replace("version: 2", "version: 1")
    lab.script_file.write_text(old)
    green(lab.run(page("put('Court 4'); say('Could not reach the calendar')")))
    red(lab.run(page("put('Court 4'); await after(600); say('Could not book')")), "Could not book")
    assert lab.script_file.read_text() == old


TICKER = "<p id=t>Rain</p><script>setInterval(() => (t.textContent += '!'), 300)</script>"


def test_a_ticker_is_not_the_effect_of_a_dead_control(lab):
    red(lab.run(page("", TICKER), BARE, timeout=1), "did nothing that could be observed")


@slow
def test_a_harmless_tap_that_only_throws_is_red(lab):
    steps = expecting('page contains "Courts"', "Tap Show map")
    red(lab.run(page("atlas.open()", label="Show map"), steps, timeout=1), "ReferenceError")


@slow
def test_a_flash_of_colour_is_no_effect(lab):
    flash = "b.style.color = 'red'; await after(200); b.style.color = ''"
    red(lab.run(page(flash), BARE, timeout=1), "did nothing that could be observed")


@slow
def test_a_message_that_is_followed_by_an_exception_proves_nothing(lab):
    script, steps = "put('Court booked'); calendar.add()", expecting('a "booked" message appears')
    red(lab.run(page(script), steps), "ReferenceError")


@slow
@pytest.mark.parametrize(
    "script",
    [
        "did('book')",
        "navigator.clipboard.writeText('4').catch(() => {})",
        "Object.assign(document.createElement('a'), {href: 'data:,4', download: 'a.txt'}).click()",
        "document.body.classList.add('dark')",
    ],
    ids=["write", "copy", "download", "style"],
)
def test_an_effect_need_not_be_text(lab, script):
    green(lab.run(page(script, TICKER), BARE, timeout=0.6))


@slow
def test_a_denied_error_is_watched_for_and_a_clock_is_not(lab):
    steps = expecting('page does not contain "failed"')
    poll = """put('Queued'); let n = 0;
        (async function ask() { await fetch('/job');
          ++n < 4 ? setTimeout(ask, 650) : put('The booking failed') })()"""
    red(lab.run(page(poll), steps, timeout=5), "The booking failed")
    clock = "put('0:00'); let n = 0; setInterval(() => put(`0:${++n + 10}`), 600)"
    green(lab.run(page(clock), steps, timeout=600))


LONG_LIST = """<h1>Courts</h1><div id=v style="height:200px;overflow:auto"><div id=s></div></div>
<script>const all = Array.from({length: 120}, (_, n) => `Court ${n + 1}`);
function draw() {
  const first = Math.floor(v.scrollTop / 50);
  s.style = `box-sizing:border-box;height:${all.length * 50}px;padding-top:${first * 50}px`;
  s.innerHTML = all.slice(first, first + 6).map((name, n) => `<div style="height:50px">${name}
    <button style="display:inline" onclick="drop(${first + n})">Remove</button></div>`).join('');
}
function drop(n) { const gone = all.splice(n, 1); %s; draw() }
v.onscroll = draw; draw()</script>"""


@slow
def test_a_list_that_draws_only_some_rows_is_read_to_its_end(lab):
    steps = expecting('page does not contain "Court 2"', "Remove Court 2")
    red(lab.run(LONG_LIST % "all.push(...gone)", steps), "further along the list")
    green(lab.run(LONG_LIST % "", steps))


@slow
def test_a_row_is_not_gone_if_the_whole_list_is(lab):
    rows = "".join(
        f"<li>Court {n} <button onclick='l.remove()'>Remove</button></li>" for n in (2, 3, 4)
    )
    steps = expecting('page does not contain "Court 2"', "Remove Court 2")
    red(lab.run(f"<h1>Courts</h1><ul id=l>{rows}</ul>", steps, timeout=0.6), "whole list is gone")


def test_a_dialog_is_the_apps_if_the_action_caused_it(lab):
    offer = f"<template id=ad>{OFFER}</template>"
    show = "document.body.append(ad.content.cloneNode(true))"
    case = lab.run(page(f"row('Court 4'); await did('book'); {show}", offer), STORED, timeout=0.6)
    red(case, "lies behind the dialog")
    assert not case["steps"][0]["interruptions"]
    timer = (
        f"<script>(function wait() {{ l.firstChild ? {show} : setTimeout(wait, 250) }})()</script>"
    )
    script = "row('Wait'); await after(450); row('Court 4')"
    case = lab.run(page(script, offer + timer), STORED, timeout=3)
    green(case)
    assert "advert" in case["steps"][0]["interruptions"][0]


@slow
def test_a_question_that_comes_after_the_last_check_is_red_and_an_advert_is_not(lab):
    question = dialog("<p>Give up your other booking?</p><button>Yes</button><button>No</button>")
    show = "document.body.append(late.content)"
    script = f"row('Court 4'); await after(700); {show}"
    red(lab.run(page(script, f"<template id=late>{question}</template>"), STORED), "other booking")
    timer = f"<script>setInterval(() => o.textContent && {show}, 250)</script>"
    script = "row('Court 4'); await after(600); put('.'); await after(600)"
    green(lab.run(page(script, f"<template id=late>{OFFER}</template>{timer}"), STORED, timeout=3))


@slow
def test_a_save_that_the_page_leaves_behind_has_no_answer(lab):
    class Slow(dict):
        def get(self, path, default):
            time.sleep(2 * (path == "/save"))
            return default

    lab.statuses, lab.pages["/next"] = Slow(), "<p>Court 4</p>"
    script = "fetch('/save', {method: 'POST', body: n.value}); location = '/next'"
    steps = """
        steps:
          - intent: Type "doubles" into Note
          - {intent: Tap Book, assert: page contains "Court 4"}
        """
    case = lab.run(page(script, "<label>Note <input id=n></label>"), steps)
    red(case, "POST /save got no answer", step=1)


@slow
@pytest.mark.parametrize(
    "script",
    [
        "location = '/next'",
        "history.pushState(0, '', '/next'); row('Court 4'); document.body.append(ad.content)",
    ],
    ids=["page", "route"],
)
def test_an_advert_on_the_screen_that_a_tap_led_to_is_dismissed(lab, script):
    lab.pages["/next"] = f"<h1>Booked</h1><p>Court 4</p>{OFFER}"
    green(lab.run(page(script, f"<template id=ad>{OFFER}</template>"), STORED))


@pytest.mark.parametrize(
    ("script", "check", "passes"),
    [
        ("b.disabled = true; await after(650); missing()", "the Book button is disabled", False),
        ("put('Court 4'); await after(300); missing()", 'page contains "Court 4"', False),
        ("put('Court 4'); missing()", 'page contains "Court 4"', True),
        ("await did('book'); put('Court 4'); await after(300); x()", '"Court 4" is shown', True),
    ],
)
@slow
def test_what_showed_before_an_exception_is_no_proof_without_a_write(lab, script, check, passes):
    case = lab.run(page(script), expecting(check), timeout=3)
    green(case) if passes else red(case, "the page threw")


@slow
def test_an_error_in_any_wording_may_be_the_answer_to_a_failed_write(lab):
    lab.statuses["/did/book"] = 503
    steps = expecting("an error message is shown")
    green(lab.run(page("if (!(await did('book')).ok) put('Booking failed')"), steps))
    case = lab.run(page("did('book'); put('Booking failed')"), steps, mode="agent", timeout=1)
    red(case, "503")
