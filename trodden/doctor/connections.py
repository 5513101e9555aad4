"""Checks that adb, WebDriverAgent, the browser and the model answer."""

import json
from collections.abc import Iterator
from http.client import HTTPException
from urllib.request import urlopen

import grpc

from trodden.doctor.diagnosis import Diagnosis, State
from trodden.errors import InputError
from trodden_core.v1 import device_pb2 as pb
from trodden_core.v1.device_pb2_grpc import DeviceServiceStub
from trodden_core.v1.tree_pb2 import PLATFORM_ANDROID, PLATFORM_IOS

_SUBJECTS = {"android": "adb", "ios": "WebDriverAgent", "web": "browser"}
_PREPARE_SECONDS = 120
_MODEL_SECONDS = 10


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


def check_model(url: str | None, name: str | None) -> Diagnosis:
    if not url:
        return Diagnosis("model", State.SKIPPED, "none is named, so rules alone plan")
    try:
        with urlopen(f"{url.rstrip('/')}/models", timeout=_MODEL_SECONDS) as reply:
            served = [str(model["id"]) for model in json.load(reply)["data"]]
    except (OSError, HTTPException) as error:
        remedy = "Start the server, and give its base URL, such as http://127.0.0.1:8000/v1."
        return Diagnosis("model", State.FAILED, f"GET /models failed: {error}", remedy)
    except (ValueError, KeyError, TypeError):
        remedy = "Give the base URL of an OpenAI-compatible server. It usually ends in /v1."
        return Diagnosis("model", State.FAILED, "GET /models gave no list of models", remedy)
    if not served or (name and name not in served):
        remedy = f"Serve it, or name one of: {', '.join(served)}." if served else "Load a model."
        return Diagnosis("model", State.FAILED, f"{name or 'a model'} is not being served", remedy)
    return Diagnosis("model", State.OK, f"serving {', '.join(served)}")
