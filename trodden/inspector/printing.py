"""The inspector in a terminal: a table of the elements, and what a step would do."""

from rich.cells import cell_len, set_cell_size

from trodden.reports.json_report import Document
from trodden.terminal import Terminal, print_exact_steps
from trodden_core.text import tidy

_COLUMNS = {"Role": 10, "Label": 40, "Value and state": 24, "Row or section": 24, "Bounds": 24}


def print_screen(out: Terminal, screen: Document) -> None:
    out.line((screen["summary"], "bold"), f" at {screen['location']}" * bool(screen["location"]))
    rows = [list(_COLUMNS), *map(_cells, screen["elements"])]
    selectors = ["Selector", *(each.get("selector", "") for each in screen["elements"])]
    widths = [
        min(most, max(cell_len(row[column]) for row in rows))
        for column, most in enumerate(_COLUMNS.values())
    ]
    styles = ["bold", *("" if e.get("interactive") else "dim" for e in screen["elements"])]
    for row, selector, style in zip(rows, selectors, styles, strict=True):
        out.line(("  ".join([*map(_fitted, row, widths), selector]).rstrip(), style))
    if covered := len(screen["covered_elements"]):
        out.line((f"and {covered} behind the dialog or the keyboard", "dim"))
    if regions := [each for each in screen["regions"] if each["kind"] != "cell"]:
        out.line(("Regions", "bold"))
    for region in regions:
        out.line(region["selector"], (f"  {tidy(region['text'])}".rstrip(), "dim"))


def print_trial(out: Terminal, trial: Document) -> None:
    if step := trial["intent"]:
        for interruption in step["interruptions"]:
            out.line(("a run would first deal with: ", "cyan"), interruption)
        for action in step["actions"]:
            out.line(("a run would begin with: ", "green"), action["description"])
            out.line((f"{action['reason']} ({action['rung']})", "dim"), indent=2)
        if step["error"] and step["interruptions"]:
            out.line(("what follows it cannot be told yet: ", "yellow"), step["error"])
        elif step["error"]:
            out.line(("a run would not act: ", "red"), step["error"])
        elif not step["actions"]:
            out.line(("a run would need no action", "green"))
        for candidate in step["candidates"]:
            out.line(("nearest: ", "dim"), candidate, indent=2)
        print_exact_steps(out, step["exact_steps"])
    if step := trial["assertion"]:
        for check in step["assertions"]:
            verdict = ("holds: ", "green") if check["held"] else ("does not hold: ", "red")
            out.line(verdict, check["expected"])
            for key in ("actual", "suggestion", "note"):
                if check[key]:
                    out.line((check[key], "dim"), indent=2)
        if not step["assertions"]:
            out.line(("not judged: ", "red"), step["error"])


def _cells(element: Document) -> list[str]:
    name = element["label"] or (f"({element['icon']} icon)" if "icon" in element else "")
    flags = [flag for flag in ("offscreen", "pixels") if element.get(flag)]
    state = filter(None, [element.get("value"), *element.get("state", ()), *flags])
    row = (text for text in element.get("row", ()) if text != element["label"])
    place = next(row, element.get("section", ""))
    bounds = ",".join(map(str, element["bounds"]))
    return [tidy(cell) for cell in (element["role"], name, ", ".join(state), place, bounds)]


def _fitted(text: str, width: int) -> str:
    if cell_len(text) > width:
        return set_cell_size(text, width - 1) + "…"
    return set_cell_size(text, width)
