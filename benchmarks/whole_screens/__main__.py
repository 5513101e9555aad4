"""Reads real Android dumps that hold several windows: `python -m benchmarks.whole_screens FOLDER`.

The dumps belong to others, and are not in this repository. A line of the manifest names one by its
GitHub `repository`, `commit` and `path`, and it is read from FOLDER/repository/path. The rest of
the line is model-labelled: the `app` in front, whether it shows a `dialog`, and some `controls`.

A dump is right if it shows a dialog only where the app does, every control is an element that a tap
can reach, and no element is another package's.
"""

import argparse
from pathlib import Path

from pydantic import BaseModel, ValidationError

from device_agent.android.dump import parse_dump
from device_agent.dumps import DumpError
from device_agent.phone.geometry import tap_point
from device_agent.phone.nodes import path_to_root
from perception_svc.screen import perceive


class Entry(BaseModel):
    repository: str
    commit: str
    path: str
    part: str
    app: str
    dialog: bool = False
    controls: list[str]


def faults(entry: Entry, dump: bytes) -> list[str]:
    tree = parse_dump(dump)
    screen = perceive(tree)
    found = []
    if screen.HasField("dialog") != entry.dialog:
        found.append("no dialog" if entry.dialog else f"a dialog of {screen.dialog.owner}")
    reached = {
        words
        for element in screen.elements
        if element.interactive and tap_point(tree, element.node)
        for words in (element.label, *element.aliases)
    }
    found += [f'no "{control}"' for control in entry.controls if control not in reached]
    roots = (list(path_to_root(tree, element.node))[-1] for element in screen.elements)
    owners = {tree.nodes[root].owner for root in roots}
    return found + [f"an element of {owner}" for owner in sorted(owners - {entry.app})]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--manifest", type=Path, default=Path(__file__).with_name("manifest.jsonl"))
    parser.add_argument("--misses", metavar="PART", help="say what is wrong in this part")
    options = parser.parse_args()
    parts: dict[str, list[bool]] = {}
    for number, line in enumerate(options.manifest.read_text("utf-8").splitlines(), start=1):
        try:
            entry = Entry.model_validate_json(line)
            file = options.folder / entry.repository / entry.path
            wrong = faults(entry, file.read_bytes())
        except (ValidationError, OSError, DumpError) as error:
            parser.error(f"{options.manifest}:{number}: {error}")
        parts.setdefault(entry.part, []).append(not wrong)
        if wrong and entry.part == options.misses:
            print(f"{file}: {'; '.join(wrong)}")
    for name, results in parts.items():
        print(f"{name}: {sum(results)} of {len(results)} right")


if __name__ == "__main__":
    main()
