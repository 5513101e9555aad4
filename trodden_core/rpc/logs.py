"""Configures a deployed service's logging, with trace ids and with no text of a case."""

import json
import logging
import os
import sys
import traceback
from datetime import UTC, datetime

from trodden_core.rpc.security import SettingError
from trodden_core.rpc.telemetry import trace_ids

_OWN = ("trodden", "trodden_core", "device_agent", "perception_svc", "planner_svc", "executor_svc")
_LEVELS = ("debug", "info", "warning", "error")


def start_logging(service: str) -> None:
    form = _choice(
        "TRODDEN_LOG_FORMAT", ("json", "text"), "text" if sys.stderr.isatty() else "json"
    )
    level = _choice("TRODDEN_LOG_LEVEL", _LEVELS, "info")
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(service, as_json=form == "json"))
    # Below a warning, libraries log prompts and typed text.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for package in _OWN:
        logging.getLogger(package).setLevel(level.upper())


class Formatter(logging.Formatter):
    """A record's `extra={"fields": {...}}` become keys of its line."""

    def __init__(self, service: str, *, as_json: bool) -> None:
        super().__init__()
        self._service, self._as_json = service, as_json

    def format(self, record: logging.LogRecord) -> str:
        when = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        level, message = record.levelname.lower(), _message(record)
        fields: dict[str, object] = dict(getattr(record, "fields", {}))
        trace_id, span_id = trace_ids()
        if trace_id:
            fields |= {"trace_id": trace_id, "span_id": span_id}
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's own words may quote the case or the screen.
            frames = traceback.extract_tb(error.__traceback__)
            fields["error"] = type(error).__name__
            fields["stack"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        if not self._as_json:
            return " ".join([when, level, message, *(f"{k}={v}" for k, v in fields.items())])
        head = {"time": when, "level": level, "service": self._service, "logger": record.name}
        return json.dumps(head | {"message": message} | fields, default=str)


def _message(record: logging.LogRecord) -> str:
    """Of another library's message only the wording, since its values may be anything."""
    if record.name.partition(".")[0] in (*_OWN, "opentelemetry"):
        return record.getMessage()
    wording = record.msg if isinstance(record.msg, str) else type(record.msg).__name__
    return wording.partition("\n")[0]


def _choice(name: str, choices: tuple[str, ...], default: str) -> str:
    value = os.environ.get(name, "").lower() or default
    if value not in choices:
        raise SettingError(f'{name} is one of {", ".join(choices)}, not "{value}"')
    return value
