"""Starts a stand-in and points the drivers at it, and at nothing else."""

import os
from contextlib import contextmanager
from unittest import mock

from tests.support.standins import android_profiles, ios_profiles
from tests.support.standins.adb import AdbServer
from tests.support.standins.android_phone import AndroidPhone
from tests.support.standins.ios_phone import IosPhone
from tests.support.standins.wda import WdaServer

PLATFORMS = ("android", "ios")
BRISK = {
    "TRODDEN_PHONE_COMMAND_SECONDS": "5",
    "TRODDEN_PHONE_HEARTBEAT_SECONDS": "3600",  # A stack can outlive a stand-in, and so its port.
    "TRODDEN_PHONE_RECONNECT_SECONDS": "0.2",
    "TRODDEN_PHONE_PACE_SECONDS": "0.002",
    "TRODDEN_PHONE_REACTION_SECONDS": "0",
    "TRODDEN_PHONE_MOTION_SECONDS": "0.3",
}


# A profile is slow by a number of dumps, which a busy machine must not turn into a time-out.
PATIENT = {"TRODDEN_PHONE_MOTION_SECONDS": "5"}
_PROFILES = {"android": android_profiles, "ios": ios_profiles}
_PLATFORM_OF = {name: platform for platform, each in _PROFILES.items() for name in each.PROFILES}


def profiles(*sample):
    """As (platform, profile): those of the sample, or all of them for `make test-phones`."""
    names = _PLATFORM_OF if os.environ.get("ALL_PHONE_PROFILES") else sample
    return [(_PLATFORM_OF[name], name) for name in names]


@contextmanager
def stand_ins(language="en", profile=None):
    """Both servers, by platform. Each has `.url` and its own `.phone`."""
    android, ios = (each.PROFILES.get(profile, each.PLAIN) for each in _PROFILES.values())
    adb, wda = AdbServer(AndroidPhone(language, android)), WdaServer(IosPhone(language, ios))
    environment = {
        "ANDROID_ADB_SERVER_HOST": "127.0.0.1",
        "ANDROID_ADB_SERVER_PORT": str(adb.port),
        "ADBUTILS_ADB_PATH": "false",  # Should anything try to start a real adb server.
        "TRODDEN_IOS_DEVICES": wda.url,
    }
    try:
        with mock.patch.dict(os.environ, environment | BRISK | (PATIENT if profile else {})):
            yield {"android": adb, "ios": wda}
    finally:
        adb.stop()
        wda.stop()
    assert not adb.errors + wda.errors


@contextmanager
def stand_in(platform, language="en", profile=None):
    """Fails if a driver sent anything that a real device would not understand."""
    with stand_ins(language, profile) as servers:
        yield servers[platform]
    assert servers[platform].phone.unknown == []
