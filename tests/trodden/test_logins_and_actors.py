"""Sessions, actors and shared recordings, in whole runs on the stand-in phones."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

import trodden
from tests.support.standins.devices import stand_ins
from tests.support.standins.phone import APP
from trodden.cli import application
from trodden.demo.shop import DEMO_ACCOUNT
from trodden.errors import InputError

pytestmark = pytest.mark.slow

PROJECT = f"""
app: {APP}
timeout: 2
pictures: few
video: 0
data:
  demo: {{username: demo, password: "${{secret:SHOP_PASSWORD}}"}}
  same: {{username: demo, password: "${{secret:SHOP_PASSWORD}}"}}
sessions:
  demo: {{use: log-in, with: {{user: "${{demo}}"}}, valid: 'page contains "Welcome"'}}
  other: {{use: log-in, with: {{user: "${{same}}"}}, valid: 'page contains "Welcome"'}}
"""
FLOW = """
flow: Log in
params: [user]
steps:
  - intent: Open the app and go to the login page
  - intent: Log in
    data: ${user}
    assert: page contains "Welcome, ${user.username}"
"""
BROWSE = 'steps:\n  - intent: Tap Ceramic Mug\n    assert: page contains "Add to cart"\n'


@pytest.fixture(scope="module")
def stack():
    with trodden.Stack() as stack:
        yield stack


@pytest.fixture
def phones(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TRODDEN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SHOP_PASSWORD", DEMO_ACCOUNT.password)
    write(**{"trodden": PROJECT, "log-in.flow": FLOW})
    with stand_ins() as servers:
        for server in servers.values():
            server.phone.app.remembers = True
        yield servers


@pytest.fixture
def run(phones, stack):
    def run(*cases, status="passed", **options):
        paths = [f"{name}.yaml" for name in cases]
        result = trodden.Runner(paths, device=phones["android"].url, stack=stack, **options).run()
        assert result.status == status, [case.result.error for case in result.cases]
        return result.to_dict()["cases"]

    return run


def write(**files):
    for name, text in files.items():
        Path(f"{name}.yaml").write_text(text)


def logins(server):
    return sum(what == "login" for what, _ in server.phone.app.log)


def test_a_phone_keeps_a_log_in_for_its_own_session_until_it_expires(run, phones):
    android = phones["android"]
    write(a=f"case: A\nsession: demo\n{BROWSE}", b=f"case: B\nsession: demo\n{BROWSE}")
    write(c=f"case: C\nsession: other\n{BROWSE}")

    first, second = run("a", "b")

    assert logins(android) == 1
    assert [step["note"] for step in first["steps"] if step["note"]] == [
        "it has to log in",
        "it has logged in",
    ]
    assert [step["status"] for step in second["steps"]] == [
        "passed",
        "skipped",
        "skipped",
        "passed",
    ]

    android.phone.app.user = None
    assert run("b", mode="replay")[0]["steps"][0]["note"] == "the kept log-in has expired"
    assert logins(android) == 2

    run("c", "a")  # Each finds the other's data on the phone, which its "valid" would accept.
    assert logins(android) == 4
    run("a", reuse_sessions=False)
    assert logins(android) == 5


def test_a_session_that_cannot_be_told_from_none_or_is_not_kept_fails(run, phones):
    own = "sessions: {demo: {use: log-in, with: {user: '${demo}'}, valid: page contains \"Mug\"}}"
    write(a=f"case: A\nsession: demo\n{own}\n{BROWSE}", b=f"case: B\nsession: demo\n{BROWSE}")
    phones["android"].phone.app.remembers = False

    always, forgotten = run("a", "b", status="failed", timeout=0.5)

    assert "holds before any log-in" in always["error"]
    assert "after logging in, and starting the app again" in forgotten["error"]


def test_one_rename_in_a_sub_flow_is_one_diff(run):
    for name, account in (("a", "demo"), ("b", "same")):
        use = f'setup:\n  - use: log-in\n    with: {{user: "${{{account}}}"}}\n'
        write(**{name: f"case: {name}\n{use}{BROWSE}"})
    run("a", "b")
    shared, scripts = Path("log-in.flow.script.yaml"), [Path(f"{n}.script.yaml") for n in "ab"]
    recorded, own = shared.read_text(), [path.read_text() for path in scripts]
    assert "${user.password}" in recorded
    assert all("- use: log-in" in text and "password" not in text for text in own)

    shared.write_text(recorded.replace("tap: button[name=Log in]", "tap: button[name=Sign in]"))
    run("a", "b", status="healed")
    accepted = CliRunner().invoke(application("accept"), ["accept", "a.yaml"]).output

    assert accepted.count("accepted:") == 1
    assert "Sign in" not in shared.read_text()
    assert [path.read_text() for path in scripts] == own
    run("a", "b", mode="replay")


def test_each_actor_has_a_phone_of_its_own(run, phones, stack):
    android, ios = phones["android"], phones["ios"]
    steps = """
steps:
  - actor: bob
    intent: Tap Ceramic Mug
    assert: page contains "Add to cart"
  - assert: page contains "Welcome, demo"
  - actor: bob
    assert: page contains "Welcome, demo"
"""
    write(a=f"case: A\nactors:\n  ann: {{session: demo}}\n  bob: {{device: '{ios.url}'}}{steps}")
    write(b=f"case: B\nactors: [ann, bob]{steps}")

    [case] = run("a", status="failed", timeout=1)

    taken = [(step["actor"], step["status"]) for step in case["steps"][-3:]]
    assert taken == [("bob", "passed"), ("ann", "passed"), ("bob", "failed")]
    assert (android.phone.app.screen, ios.phone.app.screen) == ("home", "product")
    assert "name a phone for each" in run("b", status="blocked")[0]["error"]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("session: dmeo\nsteps: [back]", r'a.yaml:2: there is no session "dmeo".*demo'),
        ("steps:\n  - {actor: bob, intent: Go}", 'a.yaml:3: there is no actor "bob"; list it'),
        ("actors: [ann, Ann]\nsteps: [back]", "listed twice"),
        ("actors: [ann]\nsession: demo\nsteps: [back]", "each of them has its own"),
        ("actors: {ann: {device: 'web://'}}\nsteps: [back]", "the case's own device"),
        ("sessions: {x: {use: log-in}}\nsteps: [back]", 'how to tell that "x" is logged in'),
        ("sessions: {x: {use: reads, valid: a}}\nsession: x\nsteps: [intent: '${n}']", '"n"'),
    ],
)
def test_a_mistake_is_named(run, text, error):
    write(a=f"case: A\n{text}\n")
    write(**{"reads.flow": "flow: R\nsteps:\n  - {read: the name, as: n}\n"})
    with pytest.raises(InputError, match=error):
        run("a")
