"""The manual's tables are complete, and none of their entries is stale."""

import re
from importlib import import_module

import pytest
from typer.main import get_command

from planner_svc.rules import compile_sentence, plan_next
from tests.support.manual import FENCED, PAGES, PATHS, ROOT, section, wordings
from tests.support.sketches import button, el, field, form, link, request, rows, screen, table, text
from trodden.cli import application
from trodden.settings import STORED
from trodden_core.v1.planner_pb2 import CompileRequest

COMMAND = get_command(application())
VARIABLE = re.compile(r"\bTRODDEN_[A-Z_]*[A-Z]\b")
LINK = re.compile(r"\]\((?!http)([^)#]*)#?([^)]*)\)")
PACKAGES = ("trodden*", "*_svc", "device_agent")


def flags(command):
    return {flag for parameter in command.params for flag in parameter.opts if flag[0] == "-"}


def test_every_command_is_in_the_reference_with_its_flags():
    commands = dict(COMMAND.commands)
    for group in ("runs", "import"):
        commands |= {f"{group} {n}": each for n, each in commands.pop(group).commands.items()}
    shared = flags(commands["run"])
    assert set(re.findall("--[a-z][a-z-]*", section("command.md", "trodden run"))) == shared
    table = re.findall(r"^\| `trodden ([a-z ]+)` \|.*\|(.*)\|$", PAGES["command.md"], re.M)
    assert {name: set(re.findall("--[a-z-]+", said)) for name, said in table} == {
        name: flags(command) - shared for name, command in commands.items()
    }


def test_every_setting_is_in_the_page_about_suites():
    assert [key for key in STORED if f"`{key}`" not in PAGES["suites.md"]] == []


def variables_that_are_read():
    found = {setting.variable for setting in STORED.values()}
    for path in (path for package in PACKAGES for path in ROOT.glob(f"{package}/**/*.py")):
        source = path.read_text(encoding="utf-8")
        found |= set(VARIABLE.findall(source))
        for name in re.findall(r"^class (\w+)\(BaseSettings\)", source, re.M):
            module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
            found |= {f"TRODDEN_{key.upper()}" for key in getattr(module, name).model_fields}
    return found


def test_every_variable_is_in_the_reference_and_no_page_has_another():
    read = variables_that_are_read()
    listed = re.findall("`([A-Z_]+)`", section("command.md", "Environment variables"))
    assert {f"TRODDEN_{name}" for name in listed if name != "TRODDEN_"} == read
    of_tests = [f"TRODDEN_CONFORMANCE_{name}" for name in ("AGENT", "DEVICE", "APP", "ACTIVITY")]
    assert set(VARIABLE.findall("".join(PAGES.values()))) <= {*read, *of_tests}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = [
        f"{page.name}: {target}#{anchor}"
        for page in (*PATHS.values(), ROOT / "CHANGELOG.md")
        for target, anchor in LINK.findall(page.read_text(encoding="utf-8"))
        if not (path := page.parent / (target or page.name)).exists()
        or (anchor and anchor not in anchors(path.read_text(encoding="utf-8")))
    ]
    assert broken == []


@pytest.mark.parametrize("readme", ["README.md", "README.zh.md"])
def test_the_readme_leads_to_every_page(readme):
    pages = {name for name in PAGES if not name.startswith("README")}
    assert set(re.findall(r"\(docs/([\w-]+\.md)", PAGES[readme])) == pages


def test_the_sentences_in_the_table_compile():
    table = wordings("assertions.md", "Sentences")
    assert [s for s in table if compile_sentence(CompileRequest(sentence=s)).problem] == []


GARDEN = screen(
    [link("Terms of use"), link("Help"), link("Cart (3)"), el("tab", "Settings")],
    [button("Log in"), button(icon_hint="send"), button(icon_hint="search")],
    *rows(["Fern", "Yucca", "绿萝"], button("Edit"), button("Delete")),
    [text("Trees"), field("Search")],
    link("See all"),
    [field("Quantity"), field("Title"), field("Name"), field("Photo", input_type="file")],
    [el("select", "Size", options=["Small", "Large"]), el("switch", "Frost alerts")],
    [el("checkbox", "Gift wrap"), el("checkbox", "同意"), text("Done")],
    [button("Add"), button("Save")],
)
STEPPER = screen([button("-", row=["Fern"]), text("1"), button("+", row=["Fern"])])
TABLE = screen(
    table(["Name", "Price", "单价"], [link("Fern"), "4", "28"]),
    el("select", "Sort by", options=["Name", "Price"]),
    form(field("Email"), field("Username"), field("Name", value="Fern"), title="Contact"),
)
EDITOR = screen(
    el("checkbox", "select all"),
    table(["", "id", ""], *([el("checkbox"), n, link("Edit")] for n in "23")),
    form(*map(field, ("Width", "Height", "Notes", "正文")), button(icon_hint="lock")),
)
DIALOG = screen([button("Cancel"), button("确定")], dialog="Delete it?")


def test_the_intents_in_the_tables_are_carried_out():
    def acts(intent, shown):
        decision = plan_next(request(intent, shown, finished=["Open the plant Fern"]))
        return not (decision.HasField("abstain") or decision.proposal.reveals)

    intents = [*wordings("intents.md", "Naming a target"), *wordings("intents.md", "Actions")]
    screens = (GARDEN, STEPPER, TABLE, EDITOR, DIALOG)
    assert [i for i in intents if not any(acts(i, s) for s in screens)] == []
