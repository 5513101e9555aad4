"""The errors that a caller sees: bad input, and what cannot be reached."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path


class Unreachable(Exception):
    """The executor gave no answer."""


class ModelUnavailable(Exception):
    """A model that was needed is down, slow, rate-limited or answers nonsense."""


class InputError(Exception):
    """Bad usage, or a bad case, data or script file. Each problem reads `file:line: cause`."""

    def __init__(self, cause: str, path: Path | str | None = None, line: int = 0) -> None:
        place = f"{path}:{line}: " if path and line else f"{path}: " if path else ""
        self.problems = [place + cause]
        super().__init__(cause, path, line)

    def __str__(self) -> str:
        return "\n".join(self.problems)


@contextmanager
def file_errors(what: str, path: Path | str) -> Iterator[None]:
    """Turns an `OSError` into an `InputError` that reads `path: what: the system's cause`."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{what}: {error.strerror}", path) from None


class Problems:
    """Gathers input errors, so that a person sees them all at once."""

    def __init__(self) -> None:
        self._found: dict[str, None] = {}

    def add(self, errors: Iterable[InputError]) -> None:
        self._found.update((problem, None) for error in errors for problem in error.problems)

    @contextmanager
    def caught(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.add([error])

    def raise_any(self) -> None:
        if self._found:
            error = InputError("")
            error.problems = list(self._found)
            raise error
