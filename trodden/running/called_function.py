"""A program that calls a case's Python function. Its input is the call, its output the result."""

import asyncio
import importlib
import inspect
import json
import os
import runpy
import sys
from pathlib import Path


def main() -> None:
    name, keywords = json.load(sys.stdin)
    place, _, function = name.rpartition(":")
    # What the function prints must not be taken for its result.
    with os.fdopen(os.dup(1), "w", encoding="utf-8") as result:
        os.dup2(2, 1)
        is_a_file = place.endswith(".py")
        sys.path.insert(0, str(Path(place).resolve().parent if is_a_file else Path.cwd()))
        names = runpy.run_path(place) if is_a_file else vars(importlib.import_module(place))
        if function not in names:
            sys.exit(f"{place} has no function {function}")
        value = names[function](**keywords)
        value = asyncio.run(value) if inspect.iscoroutine(value) else value
        result.write(value if isinstance(value, str) else json.dumps(value, default=str))


if __name__ == "__main__":
    main()
