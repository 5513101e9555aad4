"""What an agent may reach: the project's files, its secrets, and the site that those are for."""

import os
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from trodden.authoring.workspace import Workspace
from trodden.errors import InputError
from trodden.files.data import SECRET
from trodden.files.flows import Flow, Flows
from trodden.files.hosts import is_web_address
from trodden.files.nodes import Node
from trodden.suites.loading import shared_secrets
from trodden.suites.options import RunOptions, new_seed, resolve_options
from trodden_core.secrecy.redaction import Redactor
from trodden_core.text import templates
from trodden_core.text.urls import origin_of, same_site, without_credentials

# The agent is the judge, and what a model proposes would wait for a person.
_NO_MODEL = {"model_url": "", "server": ""}


class Project:
    """The folder of trodden.yaml, or else the current one. Its files are read afresh each time."""

    def __init__(self, flags: Mapping[str, Any], secrets: Collection[str] = ()) -> None:
        self._flags, self._given_secrets = {**flags, **_NO_MODEL}, secrets
        file = self.options().project.path
        self.root = Path(os.path.relpath(file.parent)) if file else Path()
        self.redactor = Redactor()
        self.conceal(self.secrets())

    def options(self) -> RunOptions:
        return replace(resolve_options(**self._flags), update=False, seed=new_seed())

    @property
    def cases(self) -> Path:
        """The folder for a new case."""
        folders = (path for path in self.options().project.cases if not path.is_file())
        return next(folders, self.root / "cases")

    def path(self, name: str) -> Path:
        """From the project's folder."""
        return self.inside(self.root / name)

    def inside(self, path: Path) -> Path:
        try:
            if Path(os.path.realpath(path)).is_relative_to(self.root.resolve()):
                return Path(os.path.normpath(path))
        except ValueError:
            pass
        raise InputError("is outside the project; give a path such as cases/login.yaml", path)

    def secrets(self) -> set[str]:
        """The environment variables that --secret or the project's data names."""
        return {*self._given_secrets, *shared_secrets(self.options())}

    def conceal(self, secrets: Iterable[str]) -> None:
        """Keeps these out of every reply from now on."""
        self.redactor.add({templates.placeholder(SECRET + n): os.getenv(n, "") for n in secrets})

    def hide(self, text: str) -> str:
        """An agent's text, with a placeholder for each secret that it spells out."""
        known = self.redactor.secrets
        return self.redactor.whole(text, lambda spelt, _: known.get(spelt, spelt))

    def workspace(
        self, app: str, heading: Mapping[str, Any], case: Path | None, own_secrets: Collection[str]
    ) -> Workspace:
        """For the agent's steps. `own_secrets` are those that the case to go on with names."""
        tool = Workspace.for_tool(case, **self._flags)
        options = replace(tool.options, mode="auto", app=app or tool.options.app)
        data, start = heading.get("data") or {}, heading.get("start") or {}
        actors = {key: heading[key] for key in ("actors", "sessions") if key in heading}
        workspace = replace(
            tool, options=options, data=data, start=start, actors=actors, searches=False
        )
        own_app, projects_app = _given_app(tool), _given_app(replace(tool, case=None))
        # The agent may itself have saved that case, with any app.
        elsewhere = projects_app and not _same_app(own_app, projects_app)
        allowed, foreign = {*own_secrets, *(() if elsewhere else self.secrets())}, False

        def allow_secret(name: str) -> None:
            if foreign or (elsewhere and name not in allowed):
                app = without_credentials(own_app if foreign else projects_app)
                raise InputError(f"the secrets are for {app}, and no other app")
            if name and name not in allowed:
                remedy = f"ask the user to start trodden mcp with --secret {name}"
                raise InputError(f"the secret {name} is not among the project's; {remedy}")

        workspace.shared.allow_secret = allow_secret
        workspace.shared.flows = _OwnFlows(self, case.parent if case else self.cases)
        opened = _app_of(workspace)
        if "://" in opened and opened != own_app and not is_web_address(opened):
            raise InputError("the app must be an http:// or https:// address, or a phone app's id")
        foreign = bool(own_app) and not _same_app(opened, own_app)
        saved = workspace.hooks.saved if workspace.hooks else []
        if foreign and "teardown" in heading and (own_secrets or any(v.secret for v in saved)):
            allow_secret("")  # Only the replay reads the tear-down, and it asks nobody.
        if workspace.hooks and tool.hooks and (foreign or elsewhere):
            workspace.hooks.app = tool.hooks.app  # Their requests may carry any secret.
        return workspace


def _app_of(workspace: Workspace) -> str:
    """With its data filled in, which an agent may have given."""
    return workspace.entry().job(0, "auto").app.id


def _given_app(workspace: Workspace) -> str:
    return _app_of(workspace) if workspace.options.app or workspace.shared.apps else ""


def _same_app(one: str, other: str) -> bool:
    hosts = [urlsplit(origin_of(each)).hostname or "" for each in (one, other)]
    return same_site(*hosts) if all(hosts) else one == other


class _OwnFlows(Flows):
    """Finds a sub-flow as a case in `folder` will, and none outside the project."""

    def __init__(self, project: Project, folder: Path) -> None:
        super().__init__(project.root, project.options().encoding)
        self._project, self._folder = project, folder

    def named_by(self, node: Node) -> Flow:
        if node.path is None:
            self._project.inside(self._folder / node.words('"use"').replace("\\", "/"))
            node = replace(node, path=self._folder / "new.yaml")
        return super().named_by(node)

    def at(self, path: Path) -> Flow:
        return super().at(self._project.inside(path))
