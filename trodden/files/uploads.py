"""Finds the files that a case uploads."""

import re
from collections.abc import Iterable
from pathlib import Path

_SPEAKS_OF_UPLOADING = re.compile(r"upload|attach|上传|附件|上傳", re.I)
_QUOTED = re.compile(r'"([^"]+)"|\'([^\']+)\'|“([^”]+)”|‘([^’]+)’|「([^」]+)」')
_FILE_NAME = re.compile(
    r"(?<![\w./-])[\w./-]+\.\w+|(?<![A-Za-z0-9_./-])[A-Za-z0-9_./-]+\.[A-Za-z0-9]+"
)


def find_uploads(intent: str, values: Iterable[str], folder: Path) -> dict[str, Path]:
    """The files in or under the folder that a step about uploading names."""
    if not _SPEAKS_OF_UPLOADING.search(intent):
        return {}
    quoted = ["".join(groups) for groups in _QUOTED.findall(intent)]
    words = _FILE_NAME.findall(intent) + _FILE_NAME.findall(re.sub(r"[^\0-\x7f]", " ", intent))
    return {name: path for name in [*values, *quoted, *words] if (path := file_in(folder, name))}


def file_in(folder: Path, name: str) -> Path | None:
    try:
        path = (folder / name).resolve()
        return path if path.is_relative_to(folder.resolve()) and path.is_file() else None
    except (OSError, ValueError, RuntimeError):
        return None
