"""The size limits of cases, scripts and data files, as docs/command.md states them."""

from dataclasses import dataclass

from trodden.errors import InputError
from trodden.files.nodes import Node

MAX_FILE_BYTES = 2 * 1024**2
MAX_VALUES = 200_000
MAX_DEPTH = 20

MAX_STEPS = 1000
MAX_ASSERTIONS = 100
"""Of one step."""
MAX_SENTENCE_LENGTH = 2000
MAX_ROUNDS = 100
MAX_NESTING = 10
MAX_MASKS = 50

MAX_DATUM_LENGTH = 100_000
MAX_NAME_LENGTH = 200
MAX_ROWS = 1000
MAX_COLUMNS = 200
MAX_UNPACKED_BYTES = 16 * 1024**2
"""Of a workbook."""
ALL_ROWS = 5
"""How many times the limits of a file a case may have, written out once for each of its rows."""

MAX_REQUIREMENTS = 500
MAX_REQUIREMENT_LENGTH = 20_000

NO_ROWS = "there are no rows, so the case would never run"
TOO_MANY_ROWS = f"more rows than the limit of {MAX_ROWS:,}; split the case"
TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH}"
TOO_LARGE = f"past the limit of {MAX_VALUES:,} values or {MAX_FILE_BYTES >> 20} MB"


@dataclass
class Budget:
    """What a case has grown to, with its sub-flows and repeats written out."""

    steps: int = 0
    values: int = 0
    size: int = 0
    refusal: InputError | None = None
    """The first, which stands for all that follow."""

    def spend(self, node: Node, steps: int = 0, values: int = 0, size: int = 0) -> None:
        self.steps += steps
        self.values += values
        self.size += size
        if self.steps > MAX_STEPS:
            cause = f"more steps than the limit of {MAX_STEPS:,}"
        elif self.values > MAX_VALUES or self.size > MAX_FILE_BYTES:
            cause = TOO_LARGE
        else:
            return
        self.refusal = self.refusal or node.error(
            f"{cause}, with sub-flows and repeats written out; split the case"
        )
        raise self.refusal.with_traceback(None)

    def fits(self, rows: int) -> bool:
        share = rows / ALL_ROWS
        return self.values * share <= MAX_VALUES and self.size * share <= MAX_FILE_BYTES
