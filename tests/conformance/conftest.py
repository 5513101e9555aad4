"""Chooses the agent, the device and the app. See docs/phones.md for pointing it elsewhere."""

import os
from contextlib import ExitStack
from unittest import mock

import pytest

import trodden
from tests.support.standins.devices import PLATFORMS, profiles, stand_in
from tests.support.standins.phone import APP
from trodden.demo.shop import Shop
from trodden_core.rpc.channels import connect_blocking
from trodden_core.v1.device_pb2_grpc import DeviceServiceStub

AGENT, DEVICE, OWN_APP = (
    os.environ.get(f"TRODDEN_CONFORMANCE_{name}") for name in ("AGENT", "DEVICE", "APP")
)
# With the token and certificates, which are taken out of the environment before any test runs.
CALLERS_ENVIRONMENT = dict(os.environ)
PROFILES = [
    pytest.param("-".join(each), marks=pytest.mark.slow) for each in profiles("samsung", "uikit")
]


@pytest.fixture(scope="module")
def agent():
    if AGENT:
        with mock.patch.dict(os.environ, CALLERS_ENVIRONMENT):
            channel = connect_blocking(AGENT)
        with channel:
            yield DeviceServiceStub(channel)
    else:
        with trodden.Stack() as stack:
            yield stack.device


@pytest.fixture(scope="module", params=[DEVICE] if DEVICE else ["web://", *PLATFORMS, *PROFILES])
def subject(request):
    """A device's URL and an app on it."""
    with ExitStack() as exits:
        platform, _, profile = request.param.partition("-")
        if platform in PLATFORMS:
            yield exits.enter_context(stand_in(platform, profile=profile)).url, APP
        elif OWN_APP:
            yield request.param, OWN_APP
        elif request.param.startswith("web:"):
            yield request.param, f"{exits.enter_context(Shop()).url()}search?q="
        else:
            pytest.exit("TRODDEN_CONFORMANCE_APP must name an app on the device")


@pytest.fixture
def shop_only():
    if OWN_APP:
        pytest.skip("needs the demo shop")
