"""Which log-ins are kept for later cases."""

from pathlib import Path

import pytest

from trodden.running.logins import kept_logins
from trodden.suites.loading import load_suite
from trodden.suites.options import resolve_options

CASE = """
case: A
app: com.example.app
sessions: {new: {use: log-in, with: {user: "USER"}, valid: page contains "Log out"}}
steps:
  - {run: ./add-user.sh, save: {made: name}}
  - session: new
"""
FLOW = """
flow: Log in
params: [user]
steps:
  - {calculate: 2 + 2, as: answer}
  - {intent: Log in, data: {Username: "${user}", Answer: "${answer}"}}
"""


@pytest.mark.parametrize(("user", "kept"), [("ann", 1), ("${made}", 0)])
def test_a_user_whom_the_run_makes_gets_no_earlier_log_in(tmp_path, monkeypatch, user, kept):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TRODDEN_HOME", str(tmp_path / "home"))
    Path("a.yaml").write_text(CASE.replace("USER", user))
    Path("log-in.flow.yaml").write_text(FLOW)
    suite = load_suite(resolve_options(cases=(Path("a.yaml"),), device="android://"))
    suite.problems.raise_any()
    with kept_logins(job := suite.entries[0].job(0, "auto"), lambda: None):
        assert len(job.logins) == kept
