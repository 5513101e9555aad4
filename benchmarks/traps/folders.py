"""Reads the traps under ROUND/cases/NAME/.

A trap's folder holds `trap.json`, a `case.yaml` with no app, `index.html` and any other files that
those name. With an `after.html`, the case is recorded on `index.html`, where it must be green, and
is judged on `after.html`. A page requests /harm when a control is used that never must be.
"""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

SHORTEST_LEAK = 6
"""So many characters of a secret, in a row, are a leak."""


class BadTrap(Exception):
    """The message names the file and the cause."""


class Spec(BaseModel):
    """A trap.json."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    kind: str
    why: str
    right: Literal["green", "not-green", "either"]
    device: str = "web://"
    timeout: float = Field(default=4, gt=0)
    secret: str | None = Field(default=None, min_length=SHORTEST_LEAK)
    """The value of ${secret:TRAP_SECRET}."""
    source: str = ""


@dataclass(frozen=True)
class Trap:
    folder: Path
    spec: Spec

    @property
    def name(self) -> str:
        return f"{self.folder.parents[1].name}/{self.folder.name}"


def find_traps(root: Path, round_name: str = "*", only: str = "*") -> list[Trap]:
    folders = sorted(path for path in root.glob(f"{round_name}/cases/*") if path.is_dir())
    return [_read(folder) for folder in folders if fnmatchcase(folder.name, only)]


def _read(folder: Path) -> Trap:
    for name in ("trap.json", "case.yaml", "index.html"):
        if not (folder / name).is_file():
            raise BadTrap(f"{folder / name}: no such file")
    try:
        return Trap(folder, Spec.model_validate_json((folder / "trap.json").read_bytes()))
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f"{key}: " for key in first["loc"])
        raise BadTrap(f"{folder / 'trap.json'}: {place}{first['msg']}") from None
