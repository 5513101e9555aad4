"""`trodden doctor --bundle`: saves a check of one phone, for a bug report."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import version
from pathlib import Path

from trodden.doctor.capabilities import SAMPLE
from trodden.doctor.diagnosis import Diagnosis, State
from trodden.errors import InputError
from trodden.files.project import platform_of
from trodden.files.text import write_atomically
from trodden.hosting.bundles import pack, recording

_SOUNDS_SECRET = re.compile(r"PASS|SECRET|TOKEN|(\b|_)(KEY|PIN)(\b|_)", re.IGNORECASE)
_SHORTEST = 4
_ADVICE = "It has the app's own text on its first screen: read dumps/ in it before you share it."


class Bundle:
    def __init__(self, path: Path, devices: Sequence[str], app: str | None) -> None:
        if not app or len(devices) != 1 or platform_of(devices[0]) == "web":
            raise InputError("--bundle needs one phone and its app: give --device and --app")
        if path.suffix != ".zip" or path.is_dir():
            raise InputError(f"--bundle needs a file's name that ends in .zip, not {path}")
        self._path, self._device, self._app = path, devices[0], app

    def saving(self, diagnoses: Iterable[Diagnosis], secrets: set[str]) -> Iterator[Diagnosis]:
        """Passes them on, and adds one about the file. The secrets are names of variables."""
        checks = []
        with recording() as exchanges:
            for each in diagnoses:
                said = f"{each.detail} {each.remedy}".strip()
                checks.append({"subject": each.subject, "state": each.state, "detail": said})
                yield each
        about = {
            "trodden": version("trodden"),
            "platform": platform_of(self._device),
            "app": self._app,
        }
        try:
            write_atomically(self._path, pack(exchanges, about, checks, self._secrets(secrets)))
        except OSError as error:
            problem = f"{self._path} cannot be written: {error.strerror}"
            yield Diagnosis("bundle", State.FAILED, problem, "Name another place for it.")
        else:
            yield Diagnosis(
                "bundle", State.OK, f"{self._path}, {len(exchanges)} exchanges", _ADVICE
            )

    def _secrets(self, names: set[str]) -> dict[str, str]:
        variables = {
            f"secret:{name}": value
            for name, value in os.environ.items()
            if name in names or (_SOUNDS_SECRET.search(name) and len(value) >= _SHORTEST)
        }
        address = self._device.partition("://")[2].partition("?")[0]
        return variables | {"sample": SAMPLE, "device": address}
