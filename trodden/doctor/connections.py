"""Checks that adb, WebDriverAgent and the browser answer."""

from collections.abc import Iterator

import grpc

from trodden.doctor.diagnosis import Diagnosis, State
from trodden.errors import InputError
from trodden_core.v1 import device_pb2 as pb
from trodden_core.v1.device_pb2_grpc import DeviceServiceStub
from trodden_core.v1.tree_pb2 import PLATFORM_ANDROID, PLATFORM_IOS

_SUBJECTS = {"android": "adb", "ios": "WebDriverAgent", "web": "browser"}
_PREPARE_SECONDS = 120


def survey(agent: DeviceServiceStub) -> Iterator[Diagnosis]:
    """Every platform. One that is missing is no failure, as long as some device works."""
    devices = agent.ListDevices(pb.ListDevicesRequest(), timeout=_PREPARE_SECONDS).devices
    usable = False
    for platform, subject in ((PLATFORM_ANDROID, "adb"), (PLATFORM_IOS, "WebDriverAgent")):
        found = [device for device in devices if device.platform == platform]
        if not found:
            remedy = "Plug one in and turn on debugging in its developer options."
            yield Diagnosis(subject, State.ABSENT, "no device is attached", remedy)
        for device in found:
            usable |= not device.problem
            if device.problem:
                yield Diagnosis(subject, State.ABSENT, device.url, device.problem)
            else:
                yield Diagnosis(subject, State.OK, f"{device.url} {device.name}")
    browser = reach(agent, "web://")
    if browser.state is State.FAILED and usable:
        browser = Diagnosis(browser.subject, State.ABSENT, browser.detail, browser.remedy)
    yield browser


def reach(agent: DeviceServiceStub, device: str) -> Diagnosis:
    """Raises `InputError` for a malformed URL."""
    subject = _SUBJECTS.get(device.partition(":")[0], "device")
    try:
        agent.Prepare(pb.PrepareRequest(device=device), timeout=_PREPARE_SECONDS)
    except grpc.RpcError as error:
        if error.code() == grpc.StatusCode.INVALID_ARGUMENT:
            raise InputError(error.details() or "") from None
        return Diagnosis(subject, State.FAILED, f"{device} does not answer", error.details() or "")
    return Diagnosis(subject, State.OK, f"{device} answers")
