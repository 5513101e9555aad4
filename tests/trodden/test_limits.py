"""Input past each limit in docs/command.md is refused, by a process with little memory and CPU."""

import json
import re
import subprocess
import sys

import pytest

from device_agent import dumps
from tests.support.manual import section
from trodden.files import limits
from trodden_core.text import patterns

CASE = "case: A\nsteps:\n- intent: Go\n"
USES = "case: A\nsteps:\n" + "- use: part\n" * 900
ROWS = "case: A\nrows: rows.csv\nsteps:\n- intent: Find ${term}\n"
LAUGHS = "a0: &a0 [x, x, x, x, x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9)
)
LADDER = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(2000))
GROWING = "d0: xxxxxxxxxx\n" + "".join(f"d{n + 1}: {f'${{d{n}}}' * 10}\n" for n in range(12))
WIDE = "".join(f"  k{n}: v\n" for n in range(5000))


def flow(step):
    return {"case.yaml": USES, "part.flow.yaml": f"flow: F\nsteps:\n- {step}\n"}


# The files, the place that the refusal must name, and a part of its cause.
REFUSALS = [
    ({"case.yaml": CASE + "#" * 3_000_000}, "case.yaml", "2 MB"),
    ({"case.yaml": CASE + "data: " + "[" * 1_000_000}, "case.yaml:4", "deeper"),
    ({"case.yaml": CASE + "tags: [" + "a," * 900_000}, "case.yaml:4", "200,000 values"),
    ({"case.yaml": CASE + LAUGHS}, "case.yaml:9", "aliases written out"),
    ({"case.yaml": CASE + LADDER}, "case.yaml:23", "deeper"),
    ({"case.yaml": CASE + "- intent: Go\n" * 5000}, "case.yaml:1003", "1,000"),
    ({"case.yaml": CASE + "  assert: [" + "a," * 5000 + "]"}, "case.yaml:4", "limit of 100"),
    ({"case.yaml": CASE + f"  data: {'x' * 99_000}\n  repeat: 100"}, "case.yaml:5", "2 MB"),
    (
        {
            "case.yaml": "case: A\nsteps: "
            + "[{repeat: 100, steps: " * 6
            + "[{intent: Go}]"
            + "}]" * 6
        },
        "case.yaml:2",
        "1,000",
    ),
    (flow("intent: Go\n  data: " + "x" * 1_000_000), "part.flow.yaml:3", "2 MB"),
    (flow("intent: Go\n  data:\n" + WIDE.replace("  k", "    k")), "part.flow.yaml:3", "values"),
    (
        {
            "case.yaml": "case: A\ndata:\n m:\n"
            + WIDE
            + "steps:"
            + "\n- {intent: Go, data: $m}" * 900
        },
        "case.yaml:5044",
        "values",
    ),
    ({"case.yaml": CASE + "  data: ${d12}", "data.yaml": GROWING}, "data.yaml:6", "100,000"),
    ({"case.yaml": CASE, "data.yaml": "k" * 300 + ": v"}, "data.yaml:1", "limit of 200"),
    ({"case.yaml": CASE, "data.yaml": LAUGHS}, "data.yaml:6", "aliases written out"),
    ({"case.yaml": ROWS, "rows.csv": "term\n" + "a\n" * 1_000_000}, "rows.csv:1002", "1,000"),
    (
        {"case.yaml": ROWS, "rows.csv": "term," + ",".join(map(str, range(200_000)))},
        "rows.csv:1",
        "limit of 200",
    ),
    ({"case.yaml": ROWS, "rows.csv": "term\n" + "a" * 200_000}, "rows.csv:2", "100,000"),
    (
        {"case.yaml": ROWS + "- intent: Go\n" * 900, "rows.csv": "term\n" + "a\n" * 1000},
        "case.yaml:2",
        "for each row",
    ),
    (
        {"case.yaml": CASE, "case.script.yaml": "web:\n" + "- digest: a\n" * 5000},
        "case.script.yaml:2",
        "2,000",
    ),
    ({"case.yaml": CASE, "case.script.yaml": LAUGHS}, "case.script.yaml:6", "aliases"),
    ({"case.yaml": CASE, "trodden.yaml": LAUGHS}, "trodden.yaml:6", "aliases"),
    ({"case.yaml": CASE, "dialogs.yaml": "- " * 100_000}, "dialogs.yaml:1", "deeper"),
    ({"case.yaml": CASE, "lexicon.txt": "#" * 2_000_000}, "lexicon.txt", "1,000,000"),
    ({"case.yaml": CASE + "- intent: Upload " + "a" * 1_000_000}, "case.yaml:4", "2,000"),
    ({"case.yaml": CASE + "  assert: " + "a" * 3000}, "case.yaml:4", "2,000"),
    (
        {"case.yaml": CASE + "  assert: {type: text, mode: regex, value: '((a{999}){999}){999}'}"},
        "case.yaml:4",
        "200,000",
    ),
    (
        {"case.yaml": CASE + "  assert: {type: visual, baseline: a.png}", "a.png": 25 * 1024**2},
        "a.png",
        "24 MB",
    ),
    ({"case.yaml": CASE + '- intent: Upload "a.mov"', "a.mov": 3 * 1024**3}, "a.mov", "2 GB"),
    ({"wishes.md": "- a\n" * 400_000}, "wishes.md:501", "500"),
    ({"wishes.md": "a\n" * 1_000_000}, "wishes.md:1", "20,000"),
    ({"dump.xml": 17 * 1024**2}, "dump.xml", "16 MB"),
    ({"dump.xml": "<a>\n" * 1_000_000}, "dump.xml:201", "deeper"),
    ({"dump.xml": "<a>" + "<b/>\n" * 2_000_000}, "dump.xml:20000", "20,000"),
    ({"dump.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}, "dump.xml:1", "DOCTYPE"),
]

READER = """
import json, os, resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_DATA, (512 * 1024**2,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
import trodden
from trodden.files.requirements import read_requirements
from trodden.checking import check_suite
from trodden.suites.loading import load_suite
from trodden.suites.options import resolve_options

def there(name):
    return Path(name) if os.path.exists(name) else None

for folder in sys.argv[1:]:
    os.chdir(folder)
    os.environ["TRODDEN_LEXICON"] = str(there("lexicon.txt") or "")
    try:
        if there("dump.xml"):
            trodden.read_screen("dump.xml")
        elif there("wishes.md"):
            read_requirements(Path("wishes.md"))
        else:
            named = {"data": there("data.yaml"), "dialogs": there("dialogs.yaml")}
            options = resolve_options(cases=(Path("case.yaml"),), **named)
            check_suite(load_suite(options, need_device=False), options)
        print("[]")
    except trodden.InputError as error:
        print(json.dumps([p.removeprefix(os.getcwd() + os.sep) for p in error.problems]))
"""


@pytest.mark.slow
def test_input_past_a_limit_is_refused_once_with_its_place_and_cause(tmp_path):
    folders = [tmp_path / str(number) for number in range(len(REFUSALS))]
    for folder, (files, _, _) in zip(folders, REFUSALS, strict=True):
        folder.mkdir()
        for name, content in files.items():
            with (folder / name).open("w") as file:
                file.truncate(content) if isinstance(content, int) else file.write(content)
    command = [sys.executable, "-c", READER, *folders]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True)
    wrong = [
        (place, cause, problems[:2])
        for (_, place, cause), problems in zip(
            REFUSALS, map(json.loads, done.stdout.splitlines()), strict=True
        )
        if not (
            len(problems) == 1 and problems[0].startswith(f"{place}: ") and cause in problems[0]
        )
    ]
    assert wrong == []


@pytest.mark.parametrize("module", [limits, dumps, patterns])
def test_the_manual_states_each_limit(module):
    page = section("command.md", "Limits")
    stated = set(re.findall(r"\d+(?:,\d{3})*", page))
    numbers = [value for name, value in vars(module).items() if name.startswith("MAX_")]
    assert {f"{number >> 20 or number:,}" for number in numbers} <= stated
