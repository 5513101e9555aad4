"""Saves one platform's steps into a script file, and keeps everything else in the file."""

import difflib
import getpass
import os
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from trodden.errors import InputError
from trodden.files.document import parse_document
from trodden.files.emit import Plain
from trodden.files.limits import MAX_FILE_BYTES
from trodden.files.patch import patch, rewrite
from trodden.files.script_merge import Conflict, merge_steps
from trodden.files.scripts import FLOW_SUFFIX, Script, script_of, write_script, write_steps
from trodden.files.text import TextFile, read_text, write_atomically
from trodden_core.v1.script_pb2 import ScriptStep

_HEADER = "# Recorded by Trodden. Comments, and steps or checks that you add, are kept.\n"
_LOCK_WAIT_S = 30


@dataclass(frozen=True)
class Edit:
    """A change from `before` to `after`, made to the file as it is by then."""

    path: Path
    case: str
    platform: str
    before: Sequence[ScriptStep]
    after: Sequence[ScriptStep]

    @property
    def empty(self) -> bool:
        return write_steps(self.before) == write_steps(self.after)

    def diff(self) -> str:
        file = self._read()
        return self._diff(file.text, self._edited(file.text))

    def apply(self) -> str:
        """Returns the diff. On an InputError the file is as it was."""
        from filelock import FileLock

        try:
            with FileLock(_lock_path(), timeout=_LOCK_WAIT_S):
                file = self._read()
                text = self._edited(file.text)
                if len(data := file.encode(text)) > MAX_FILE_BYTES:
                    raise InputError("the script would pass the limit of size", self.path)
                if text != file.text:
                    if file.text and not os.access(self.path, os.W_OK):
                        raise PermissionError(0, "the file is read-only")
                    write_atomically(self.path, data)
        except OSError as error:
            cause = error.strerror or "another run holds the lock"
            raise InputError(
                f"cannot be written: {cause}; choose another folder with --scripts", self.path
            ) from None
        return self._diff(file.text, text)

    def _read(self) -> TextFile:
        return read_text(self.path) if self.path.exists() else TextFile()

    def _edited(self, text: str) -> str:
        document = parse_document(text, self.path)
        script = script_of(document)
        old = write_script(script)
        present = write_steps(script.sections.get(self.platform, []))
        try:
            steps = merge_steps(write_steps(self.before), write_steps(self.after), present)
        except Conflict:
            cause = "the same step has been changed since the run began; run the case again"
            raise InputError(cause, self.path) from None
        sections = script.sections | {self.platform: list(self.after)}
        of_a_flow = self.path.name.endswith(FLOW_SUFFIX)
        new = write_script(Script(self.case, sections, of_a_flow)) | {self.platform: steps}
        document = document if text.strip() else parse_document(_HEADER, self.path)
        if text.strip() and self._means(patched := patch(document, old, new), new):
            return patched
        if self._means(rewritten := rewrite(document, new), new):
            return rewritten
        raise InputError("the recorded steps cannot be written as a script", self.path)

    def _means(self, text: str, wanted: dict[str, Plain]) -> bool:
        with suppress(InputError):
            return write_script(script_of(parse_document(text, self.path))) == wanted
        return False

    def _diff(self, old: str, new: str) -> str:
        name = self.path.name
        lines = (text.removesuffix("\n").split("\n") if text else [] for text in (old, new))
        diff = difflib.unified_diff(next(lines), next(lines), f"a/{name}", f"b/{name}", lineterm="")
        return "".join(line + "\n" for line in diff)


def _lock_path() -> Path:
    """One for all of a user's scripts: it is held briefly, and leaves nothing in their folders."""
    user = os.getuid() if hasattr(os, "getuid") else getpass.getuser()
    return Path(tempfile.gettempdir(), f"trodden-scripts-{user}.lock")
