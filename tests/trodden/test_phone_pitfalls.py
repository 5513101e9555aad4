"""Ways in which other tools are reported to go wrong on phones, as whole runs on the stand-ins."""

from functools import partial

import pytest

from tests.support.standins.devices import PLATFORMS, stand_in
from tests.support.standins.trial import Trial
from tests.support.standins.widgets import Column, Widget
from trodden_core.screens.geometry import Box

pytestmark = pytest.mark.slow

TO_THE_CART = """
- intent: Tap Ceramic Mug
- intent: Tap Add to cart
  assert: {type: toast, value: Added to cart}
"""


@pytest.fixture(params=PLATFORMS)
def trial(request, tmp_path, stack):
    with stand_in(request.param) as server:
        yield Trial(server, tmp_path, stack)


def test_an_unchanged_screen_is_replayed_by_meaning_without_the_prompt_that_recording_met(trial):
    trial.phone.asks_at_launch = "CAMERA"
    assert trial.passes(TO_THE_CART)["steps"][0]["interruptions"]
    assert "button[name=Add to cart]" in trial.script.read_text()
    trial.phone.asks_at_launch = None
    case = trial.passes()
    rungs = [action["rung"] for step in case["steps"] for action in step["actions"]]
    assert (rungs, case["model_calls"]) == (["script", "script"], 0)


def test_a_run_that_heals_and_then_fails_is_red_and_leaves_the_good_script(trial):
    def shelf(label, answer, column):
        tapped = partial(trial.app.values.update, tapped=True)
        said = [Widget("text", column.next(30), answer)] if trial.app.values else []
        return [Widget("button", column.next(44), label, on_tap=tapped), *said]

    trial.show(partial(shelf, "Delete", "Gone for good"))
    trial.passes("[{intent: Tap Delete}, {assert: page contains 'Gone for good'}]")
    good = trial.script.read_bytes()
    trial.show(partial(shelf, "Remove", "Try later"))
    case = trial.fails(update=True, retries=1)
    assert [step["status"] for step in case["steps"]] == ["healed", "failed"]
    trial.fails(mode="agent", update=True)
    assert trial.script.read_bytes() == good


def test_among_twin_rows_only_the_named_one_is_tapped(trial):
    trial.start_on("lab")
    trial.fails("[{intent: Tap Pin}]")
    assert trial.app.log == []
    trial.passes('[{intent: Tap Pin in the row "Note 3"}]')
    assert trial.app.log == [("pin", "Note 3")]
    trial.start_on("lab", then=lambda: trial.app.notes.insert(0, "Note 33"))
    trial.passes(mode="replay")
    assert trial.app.log == [("pin", "Note 3")]
    trial.start_on("lab", then=lambda: trial.app.notes.__setitem__(2, "Note 33"))
    trial.fails()
    assert trial.app.log == []


def test_a_row_out_of_view_is_not_visible_and_is_scrolled_to_before_it_is_tapped(trial):
    trial.start_on("lab")
    trial.fails("""[{assert: 'page contains "Note 25"'}]""")
    trial.passes('[{intent: Tap "Note 25"}]')
    trial.passes(mode="replay")
    assert trial.app.log == [("open", "Note 25")]


@pytest.mark.parametrize("showing", [3, 9])
def test_a_sliver_of_a_row_above_the_tab_bar_never_gives_the_bar_the_tap(trial, showing):
    def page():
        width, height = trial.phone.size
        bar = trial.app._footer(Box(0, height - 80, width, height - 24))
        column, rows = Column(bar.box.top - showing - 8 * 72 - trial.app.offset, width), []
        for name in "Ash Beech Cedar Elm Fir Hazel Larch Maple Oak Pine Rowan Yew".split():  # noqa: SIM905
            box, opened = column.next(60), partial(trial.app.log.append, ("open", name))
            rows.append(Widget("row", box, children=[Widget("text", box, name)], on_tap=opened))
        body = Widget("scroll", Box(0, 44, width, bar.box.bottom), children=rows)
        return Widget("page", Box(0, 0, width, height), children=[body, bar])

    trial.app.page = page
    trial.passes("[{intent: Tap Oak}]")
    assert trial.app.log == [("open", "Oak")]


def test_text_is_typed_matched_and_tapped_exactly_as_written(trial):
    def shelf(column):
        sort = partial(trial.app.log.append, "sorted")
        fields = [trial.app._field(column.next(44), key, key.title()) for key in ("code", "note")]
        return [Widget("button", column.next(44), "Sort (A-Z) $5 [0]", on_tap=sort), *fields]

    trial.show(shelf)
    steps = """
        - {intent: Enter the code, data: 00005}
        - {intent: Enter the note, data: 张三 😀 é}
        - intent: Tap "Sort (A-Z) $5 [0]"
          assert:
            - {type: text, value: "(A-Z) $5 [0]"}
            - {type: text, value: S.rt, mode: absent}
        """
    for mode in ("auto", "replay"):
        trial.passes(steps, mode=mode)
        assert trial.app.values == {"code": "00005", "note": "张三 😀 é"}
        assert trial.app.log == ["sorted"]


def test_an_empty_fields_hint_is_not_its_text(trial):
    trial.start_on("lab")
    trial.fails("[{assert: {type: text, target: Code field, value: Code}}]")


def test_swapped_characters_are_typed_again_once_and_then_fail_the_step(trial):
    steps, write = "[{intent: Enter the code, data: '57.57'}]", trial.phone.write
    trial.start_on("lab")
    spoilt = ["5.757"]
    trial.phone.write = lambda text: write(spoilt.pop() if spoilt else text)
    assert "typed again" in trial.passes(steps)["steps"][0]["warnings"][0]
    assert trial.app.values == {"code": "57.57"}
    spoilt += ["5.757"] * 3
    assert '"5.757"' in trial.fails()["error"]


def test_a_button_under_the_keyboard_is_reached_without_leaving_the_screen(trial):
    trial.start_on("register")
    steps = """
        - {intent: Enter the email, data: a@example.com}
        - {intent: Tap the Register button, assert: page title contains "Register"}
        """
    for mode in ("auto", "replay"):
        trial.passes(steps, mode=mode)
        assert (trial.app.screen, trial.app.problem) == ("register", "bad_username")
        assert trial.app.values == {"email": "a@example.com"}


def test_a_toast_that_has_gone_counts_for_its_own_step_and_not_for_the_next(trial):
    trial.passes(TO_THE_CART)
    again = "- {intent: Scroll down, assert: {type: toast, value: Added to cart}}"
    assert [step["status"] for step in trial.fails(TO_THE_CART + again)["steps"]] == [
        "passed",
        "passed",
        "failed",
    ]


@pytest.mark.parametrize("trial", ["ios"], indirect=True)
def test_a_screen_that_never_rests_is_not_waited_for_on_the_phone(trial):
    trial.phone.endless_animation = True
    trial.passes(TO_THE_CART)
    waits = ("waitForIdleTimeout", "animationCoolOffTimeout")
    assert [trial.server.settings[name] for name in waits] == [0, 0]


def test_a_password_that_the_app_logs_and_crashes_on_reaches_no_file(trial, monkeypatch):
    monkeypatch.setenv("WORD", "otter-5521")
    trial.start_on("login")
    trial.app._log_in = lambda: (trial.phone.write_log(str(trial.app.values)), trial.phone.crash())
    steps = """[{intent: Log in, data: {username: ada, password: "${secret:WORD}"}}]"""
    assert "crashed" in trial.fails(steps, out=trial.folder / "report")["error"]
    assert any("otter-5521" in line.message for line in trial.phone.log)
    written = [path.read_bytes() for path in trial.folder.rglob("*") if path.is_file()]
    assert len(written) > 4 and not any(b"otter-5521" in content for content in written)


def test_a_screen_past_the_limit_blocks_the_case_and_says_so(trial, monkeypatch):
    monkeypatch.setattr("device_agent.dumps.MAX_NODES", 5)
    case = trial.run(TO_THE_CART)
    assert case["status"] == "blocked" and "the limit of 5" in case["error"]
