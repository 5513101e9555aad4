"""What a project keeps from an agent, decided before any app is opened."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from trodden.errors import InputError
from trodden.mcp_server.draft import Origin
from trodden.mcp_server.project import Project
from trodden.mcp_server.saving import destination

OWN, OTHER = "https://shop.test/", "https://other.test/"
SETTINGS = f"""
app: {OWN}
data: {{key: "${{secret:KEY}}"}}
before_all: [{{request: POST /reset, headers: {{X-Key: "${{key}}"}}}}]
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KEY", "Tide-77-harbour")
    Path("trodden.yaml").write_text(SETTINGS)
    return Project({})


def test_the_projects_hooks_do_not_follow_an_agent_to_another_site(project):
    assert project.workspace(OTHER, {}, None, ()).hooks.app == OWN
    assert project.workspace(f"{OWN}beta/", {}, None, ()).hooks.app == f"{OWN}beta/"


def test_saving_a_case_for_another_site_does_not_bring_the_secrets_there(project):
    (case := Path("a.yaml")).write_text(f"case: A\napp: {OTHER}\nsteps: [back]")
    with pytest.raises(InputError, match="no other app"):
        project.workspace("", {}, case, ()).shared.allow_secret("KEY")
    project.workspace("", {}, case, ["KEY"]).shared.allow_secret("KEY")


def test_a_new_draft_does_not_replace_a_cases_other_keys(project):
    (case := Path("a.yaml")).write_text("case: A\nsteps: [back]\nteardown: [back]")
    draft = SimpleNamespace(origin=Origin(), healed=False)
    with pytest.raises(InputError, match='would lose its "teardown"'):
        destination(project, draft, "A", "a.yaml", overwrite=True)
    draft.origin.heading["teardown"] = ["back"]
    assert destination(project, draft, "A", "a.yaml", overwrite=True) == case


def test_a_tear_down_does_not_take_its_secrets_to_another_site(project):
    (case := Path("a.yaml")).write_text("case: A\nsteps: [back]")
    heading = {"teardown": [{"request": "DELETE /notes?key=${key}"}]}
    assert project.workspace("", heading, case, ["KEY"]).hooks.app == OWN
    with pytest.raises(InputError, match="no other app"):
        project.workspace(OTHER, heading, case, ["KEY"])
