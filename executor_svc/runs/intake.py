"""Validates submitted jobs and heartbeats, and extracts what may be stored unencrypted."""

import re
import secrets

from executor_svc.store.models import Submission
from trodden_core.cases.outline import outline_of
from trodden_core.cases.priorities import PRIORITIES
from trodden_core.cases.values import Values
from trodden_core.datamodel.enums import PLATFORMS
from trodden_core.datamodel.placement import (
    BROWSER,
    MAX_ACTORS,
    MAX_SLOTS,
    Need,
    offered_as,
    platform_of,
)
from trodden_core.rpc import telemetry
from trodden_core.text.urls import without_credentials
from trodden_core.v1.executor_pb2 import Job, SubmitRunRequest
from trodden_core.v1.pool_pb2 import HeartbeatRequest
from trodden_core.v1.run_pb2 import RunInfo

MAX_NAME = 200
MAX_DEVICES = 1000


class Malformed(Exception):
    pass


def submission(request: SubmitRunRequest) -> Submission:
    job = request.job
    _check(job, request.key)
    values = Values(job.variables)
    outline = outline_of(job.case, platform_of(job.device), values)
    info = RunInfo(name=outline.name, tags=job.case.tags, app=without_credentials(job.app.id))
    values.redactor.message(info)
    info.id, info.key, info.priority = secrets.token_hex(8), request.key, job.case.priority
    return Submission(
        info=info,
        job=job.SerializeToString(deterministic=True),
        outline=outline,
        need=Need.of(job),
        restartable=job.case.restartable,
        files={blob.sha256: name for name, blob in job.files.items()},
        traceparent=telemetry.traceparent(),
    )


def check_heartbeat(beat: HeartbeatRequest) -> None:
    """Also gives each device its platform, the pool's spelling of its URL, and one slot or more."""
    _check_name("an agent's name", beat.agent)
    _check_name("an agent's address", beat.address)
    if len(beat.devices) > MAX_DEVICES:
        raise Malformed(f"an agent may offer {MAX_DEVICES:,} devices at most")
    for device in beat.devices:
        _check_device(device.url)
        device.url, device.slots = offered_as(device.url), device.slots or 1
        device.platform = PLATFORMS.values[platform_of(device.url)]
        if not 1 <= device.slots <= (MAX_SLOTS if device.url == BROWSER else 1):
            raise Malformed(f"a phone has one slot, and a browser from 1 to {MAX_SLOTS:,}")


def _check(job: Job, key: str) -> None:
    if len(key) > MAX_NAME:
        raise Malformed(f"a key may have {MAX_NAME} characters at most")
    if job.case.priority not in ("", *PRIORITIES):
        raise Malformed(f"a case's priority is one of {', '.join(PRIORITIES)}")
    if max(len(job.among), len(job.case.labels)) > MAX_DEVICES:
        raise Malformed(f"a job may name {MAX_DEVICES:,} devices or labels at most")
    if not all(re.fullmatch("[0-9a-f]{64}", blob.sha256) for blob in job.files.values()):
        raise Malformed("a file is named by its SHA-256 in lower-case hexadecimal")
    if len(job.actors) > MAX_ACTORS:
        raise Malformed(f"a job may have {MAX_ACTORS} actors at most")
    for device in (job.device, *(actor.device for actor in job.actors[1:])):
        _check_device(device)


def _check_device(url: str) -> None:
    _check_name("a device's URL", url)
    if "://" not in url or platform_of(url) not in PLATFORMS.values:
        raise Malformed(f'"{url}" is no device: use web://, android://SERIAL or ios://HOST:PORT')


def _check_name(what: str, name: str) -> None:
    if not 0 < len(name) <= MAX_NAME or not name.isprintable():
        raise Malformed(f"{what} has from 1 to {MAX_NAME} printable characters")
