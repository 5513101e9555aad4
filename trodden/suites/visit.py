"""The app and the data that a tool works with, from its flags and the project file."""

from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from planner_svc.service import PlannerService
from trodden.files.cases import KEYS, CaseFile, Shared, blank_case, by_platform
from trodden.files.data import Tree, overlay, read_tree
from trodden.files.document import read_document
from trodden.hosting.models import ladder_for
from trodden.hosting.stack import Stack
from trodden.live import LiveApp
from trodden.suites.loading import shared_by
from trodden.suites.options import RunOptions, resolve_options
from trodden.suites.places import Place, places_of

# Whatever the project file says, every step is planned here, and only a red one is pictured.
_OWN_WAYS: dict[str, Any] = {"mode": "agent", "server": "", "pictures": "few", "video": 0}


@dataclass(frozen=True)
class Visit:
    """The flags of the same names. Each property raises `InputError` for bad input."""

    app: str | None = None
    device: str | None = None
    data: Path | None = None
    _: KW_ONLY
    project: Path | None = None
    env: str | None = None
    encoding: str | None = None
    timeout: float | None = None
    model_url: str | None = None
    model: str | None = None
    case: Path | None = None
    """Its app and data come before the project's, if it exists."""

    @cached_property
    def options(self) -> RunOptions:
        return resolve_options(
            self.project,
            self.env,
            app=self.app,
            device=self.device,
            data=self.data,
            encoding=self.encoding,
            timeout=self.timeout,
            model_url=self.model_url,
            model_name=self.model,
            **_OWN_WAYS,
        )

    @cached_property
    def shared(self) -> Shared:
        shared = shared_by(self.options)
        if (
            not (self.case and self.case.exists())
            or (root := read_document(self.case, self.options.encoding).root).missing
        ):
            return shared
        fields = root.fields("a case", KEYS)
        data = overlay(shared.data, read_tree(fields["data"]) if "data" in fields else {})
        apps = by_platform(fields["app"], '"app"') if "app" in fields else shared.apps
        return replace(shared, data=data, apps=apps)

    @property
    def tree(self) -> Tree:
        return overlay(self.shared.data, self.shared.overrides)

    @cached_property
    def place(self) -> Place:
        return places_of(self.blank_case(), self.options, need_device=True)[0]

    def blank_case(self) -> CaseFile:
        return blank_case(self.shared)

    def live(self, stack: Stack | None, *, afresh: bool) -> LiveApp:
        """Not yet opened. Unless `afresh`, a phone's app stays as it is."""
        keep = dict.fromkeys(("restart", "clear_data", "reset_permissions"), "false")
        return LiveApp(
            self.place.app.id or None,
            device=self.place.devices[0],
            data=self.tree,
            start={"restart": "true"} if afresh else keep,
            stack=stack,
            project=self.project,
            env=self.env,
            encoding=self.encoding,
            timeout=self.timeout,
            model=self.model_url,
            model_name=self.model,
            **_OWN_WAYS,
        )


def planner_for(options: RunOptions) -> PlannerService:
    """One to ask directly, outside any run."""
    url = options.model_url
    return PlannerService(ladder_for(url, options.model_name) if url else None)
