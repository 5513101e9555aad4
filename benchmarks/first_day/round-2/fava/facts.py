"""Print one line per directive of the ledger. Usage: python facts.py STATE_DIR"""

import re
import sys
from pathlib import Path


def main(state: Path) -> None:
    text = (state / "ledger.beancount").read_text("utf-8")
    for block in re.split(r"\n(?=\S)", text):
        lines = [" ".join(line.split()) for line in block.splitlines() if line.strip()]
        if lines:
            print("entry", *lines, sep="|")
    for path in sorted(state.rglob("*")):
        if path.is_file() and path.suffix in {".pdf", ".csv", ".png", ".jpg"}:
            print("document", path.relative_to(state), sep="|")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
