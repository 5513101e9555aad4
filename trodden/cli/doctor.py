"""`trodden doctor`: checks devices, the browser and the model."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from trodden.cli.flags import flags
from trodden.errors import InputError

if TYPE_CHECKING:
    from trodden.doctor.diagnosis import Diagnosis
    from trodden.suites.options import RunOptions

_STYLES = {"ok": "green", "skipped": "dim", "absent": "yellow", "failed": "bold red"}
_App = Annotated[str | None, Option("--app", metavar="APP", help="An app to try the driver on.")]
_Bundle = Annotated[
    Path | None,
    Option(metavar="FILE.zip", help="Save the exchanges with the phone, for a bug report."),
]


@flags("project env device app bundle model_url model_name", app=_App, bundle=_Bundle)
def doctor(**given: Any) -> None:
    """Check adb, WebDriverAgent, the browser and the model, with a remedy for each failure.

    It checks the devices that --device or the project file names, or else every platform. With
    --app, the app is restarted with its data kept, and each capability is tried on its first
    screen. Exits 3 if a check fails.
    """
    from trodden.doctor.models import check_models
    from trodden.suites.options import resolve_options
    from trodden.terminal import Terminal

    app, bundle = given.pop("app"), given.pop("bundle")
    options = resolve_options(**given)
    devices = _devices(options, app)
    diagnoses = _examine(devices, app)
    if bundle:
        from trodden.doctor.bundle import Bundle
        from trodden.suites.loading import shared_secrets

        diagnoses = Bundle(bundle, devices, app).saving(diagnoses, shared_secrets(options))
    out, failed = Terminal(), False
    for diagnosis in chain(diagnoses, check_models(options.model_url, options.model_name)):
        failed |= diagnosis.state == "failed"
        state = diagnosis.state.ljust(9), _STYLES[diagnosis.state]
        out.line(state, diagnosis.subject.ljust(16), diagnosis.detail)
        for line in filter(None, (*diagnosis.log.splitlines(), diagnosis.remedy)):
            out.line(line, indent=25)
    raise Exit(3 if failed else 0)


def _devices(options: "RunOptions", app: str | None) -> Sequence[str]:
    """Those to check. With none, every platform is surveyed."""
    from trodden.files.hosts import is_web_address
    from trodden.files.project import platform_of

    if not app:
        # A project that names no device runs in the browser.
        return options.devices or ["web://"] * bool(options.project.apps)
    on_the_web = is_web_address(app)
    devices = [each for each in options.devices if (platform_of(each) == "web") == on_the_web]
    if not (devices or on_the_web):
        raise InputError(f"{app} is not a URL, so --device must say which phone it is on")
    return devices or ["web://"]


def _examine(devices: Sequence[str], app: str | None) -> Iterator["Diagnosis"]:
    from trodden.doctor.capabilities import CapabilityCheck
    from trodden.doctor.connections import reach, survey
    from trodden.hosting.stack import Stack

    with Stack() as stack:
        for device in devices:
            reached = reach(stack.device, device)
            yield reached
            if app and reached.state == "ok":
                yield from CapabilityCheck(stack.device, device, app).run()
        if not devices:
            yield from survey(stack.device)
