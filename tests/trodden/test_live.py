import pytest

from executor_svc.errors import Blocked
from executor_svc.observation.app_session import AppSession
from trodden import InputError, LiveApp, Unreachable
from trodden_core.datamodel.enums import RUNGS, STATUSES

HOME = """<h1>Notes</h1><p>Count: 7</p><label>Title <input id=t></label>
<button onclick="did('save');say('Stored ' + t.value)">Save</button>"""


@pytest.fixture
def open_app(lab):
    lab.pages["/"] = HOME
    return lambda **options: LiveApp(lab.url, stack=lab.stack, video=0, **options)


def test_the_app_stays_open_and_usable_after_a_red_step_or_a_bad_one(open_app, lab):
    lab.statuses["/did/save"] = 500
    with open_app(data={"title": "Plan ${random_int}"}) as app:
        assert "Save" in [element.label for element in app.screen.elements]
        assert STATUSES.word(app.step("Tap Publish", timeout=0.2).status) == "failed"
        with pytest.raises(InputError, match="undefined variable"):
            app.step("Enter the title", "${titel}")
        with pytest.raises(InputError, match="regular expression"):
            app.step(expect={"type": "text", "value": "(", "mode": "regex"})
        with pytest.raises(InputError, match="given as expect="):
            app.step("Tap Save", expect='page contains "Lost"', assert_='page contains "Notes"')
        for nothing in ("", []):
            with pytest.raises(InputError, match="is empty"):
                app.step("Tap Save", expect=nothing)
        with pytest.raises(InputError, match="timeout"):
            app.step("Tap Save", timeout=-1)
        app.step("Enter the title", "${title}")
        app.step("Tap Save")
        assert app.picture()
        assert ["500" in incident.detail for incident in app.incidents] == [True]
        assert app.step(expect='a toast says "Stored ${title}"').checks[0].held
        assert app.read("the count").note == "7"
        assert app.close().status == "failed"
    assert lab.did == ["save"]
    with pytest.raises(InputError, match="opens once"), app:
        pass


def test_its_steps_are_recorded_and_replayed_with_other_values(open_app, lab):
    def save(title, **options):
        with open_app(script=lab.script_file, **options) as app:
            app.define(title=title)
            app.step("Enter the title", "${title}")
            step = app.step("Tap Save", expect='page contains "Stored ${title}"')
        return app.close().status, RUNGS.word(step.actions[0].rung)

    assert save("First") == ("passed", "rules")
    assert save("Cost ${5}", mode="replay") == ("passed", "script")


def test_an_app_that_cannot_be_reached_is_not_opened(open_app, lab):
    app = open_app()
    lab.close()
    with pytest.raises(Unreachable), app:
        pass


@pytest.mark.slow
def test_the_steps_of_a_branch_are_replayed_too(open_app, lab):
    for mode in ("auto", "replay"):
        with open_app(script=lab.script_file, mode=mode) as app:
            app.step("Tap Save", if_='page contains "Notes"')
            app.step("Tap Save", expect='page contains "Stored"')
    steps = app.close().result.steps
    assert [RUNGS.word(action.rung) for s in steps for action in s.actions] == ["script"] * 2


def test_data_follow_what_they_are_made_of_and_a_lost_step_is_not_green(open_app, monkeypatch):
    async def lost(*_):
        raise Blocked("the device is gone")

    with open_app(data={"n": "6", "line": "Count: ${n}"}) as app:
        app.define(n=7)
        assert app.step(expect='page contains "${line}"', timeout=0.2).error == ""
        monkeypatch.setattr(AppSession, "look", lost)
        with pytest.raises(Unreachable):
            app.step("Tap Save")
    assert app.close().status == "blocked"
