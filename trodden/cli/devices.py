def devices() -> None:
    """List the attached devices, and say why any of them cannot be used."""
    from trodden.cli.terminal import Terminal
    from trodden.stack import Stack
    from trodden_core.v1.device_pb2 import ListDevicesRequest

    out = Terminal()
    with Stack() as stack:
        found = stack.device.ListDevices(ListDevicesRequest()).devices
    width = max((len(device.url) for device in found), default=0) + 2
    for device in sorted(found, key=lambda device: bool(device.problem)):
        state = ("unusable", "yellow") if device.problem else ("ready   ", "green")
        out.line(state, "  ", device.url.ljust(width), device.problem or device.name)
