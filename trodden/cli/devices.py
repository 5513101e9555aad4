"""`trodden devices`: lists the attached devices, or a deployed executor's pool."""

from typing import Annotated

from typer import Option

from trodden.cli.runs import exit_if_unreachable

_STYLES = {"ready": "green", "free": "green", "busy": "cyan", "unusable": "yellow"}


def devices(
    server: Annotated[
        str | None, Option(metavar="HOST:PORT", help="List a deployed executor's pool instead.")
    ] = None,
) -> None:
    """List the attached devices, and say why any of them cannot be used."""
    from trodden.terminal import Terminal

    out = Terminal()
    with exit_if_unreachable():
        rows = _pool(server) if server else _attached()
    width = max((len(name) for _, name, _ in rows), default=0) + 2
    for state, name, about in rows:
        out.line((f"{state:<8}", _STYLES.get(state, "dim")), "  ", name.ljust(width), about)
    if not rows:
        out.line("The pool is empty. A device agent joins it when TRODDEN_EXECUTOR is set.")


def _attached() -> list[tuple[str, str, str]]:
    from trodden.hosting.stack import Stack
    from trodden_core.v1.device_pb2 import ListDevicesRequest

    with Stack() as stack:
        found = stack.device.ListDevices(ListDevicesRequest()).devices
    return [
        ("unusable" if device.problem else "ready", device.url, device.problem or device.name)
        for device in sorted(found, key=lambda device: bool(device.problem))
    ]


def _pool(server: str) -> list[tuple[str, str, str]]:
    from trodden.hosting.stack import Stack
    from trodden.running.client import Client
    from trodden_core.datamodel.placement import DEVICE_STATES

    with Stack(server) as stack:
        pool = Client(stack).pool()
    rows = []
    for each in pool:
        device = each.device
        if device.slots > 1:
            use = f"{len(each.runs)} of {device.slots} slots in use"
        else:
            use = "".join(f"run {run}" for run in each.runs)
        labels = f"[{', '.join(device.labels)}]" if device.labels else ""
        about = "  ".join(filter(None, [device.problem or device.name, labels, use]))
        rows.append((DEVICE_STATES.word(each.state), each.id, about))
    return rows
