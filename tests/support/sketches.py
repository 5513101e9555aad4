"""Semantic screens sketched in a few lines, and a stand-in for the executor's step loop."""

from dataclasses import dataclass
from dataclasses import field as default
from functools import reduce

from executor_svc.policy.plans import unasked_for
from planner_svc.rules import plan_next
from trodden_core.datamodel.enums import DIRECTIONS, ROLES
from trodden_core.datamodel.roles import HOLD_A_VALUE, TEXTS
from trodden_core.screens.geometry import Box
from trodden_core.screens.structure import LISTS, Structure
from trodden_core.v1 import action_pb2, tree_pb2
from trodden_core.v1.case_pb2 import Datum, Variable
from trodden_core.v1.planner_pb2 import Move, PlanNextRequest
from trodden_core.v1.screen_pb2 import Dialog, Element, Region, Screen

_STATES = tree_pb2.State.DESCRIPTOR.fields_by_name


def el(role, label="", **more):
    state = {name: more.pop(name) for name in _STATES if name in more}
    more.setdefault("interactive", role not in ("text", "heading", "image"))
    return Element(role=ROLES.values.get(role, 0), label=label, state=state, **more)


def button(label="", **more):
    return el("button", label, **more)


def link(label, **more):
    return el("link", label, **more)


def field(label="", **more):
    return el("field", label, **more)


def text(label, **more):
    return el("text", label, **more)


def rows(names, *controls, role="link", number=1):
    """A list with one line for each name, which holds a copy of every control."""
    lines = []
    for item, name in enumerate(names, 1):
        line = [el(role, name), *(Element.FromString(c.SerializeToString()) for c in controls)]
        for element in line:
            element.row.append(name)
            element.list, element.item = number, item
        lines.append(line)
    return lines


@dataclass
class Group:
    """A region. Its `heading` and its `parts` are lines, or side by side if it is `across`."""

    region: Region
    parts: list
    heading: list = default(default_factory=list)
    across: bool = False


def _parts(content):
    content = content if isinstance(content, list | tuple) else [content]
    return [text(part) if isinstance(part, str) else part for part in content if part != ""]


def _reads(parts):
    return " ".join(filter(None, (p.value if p.role in HOLD_A_VALUE else p.label for p in parts)))


def _row(parts, elements, **more):
    texts = [e.label for e in elements if e.label and e.role in (*TEXTS, tree_pb2.ROLE_LINK)]
    return Group(Region(kind="row", titles=texts), parts, **more)


def group(kind, *lines, title="", **more):
    """`group("form", field("Town", error="Required"), button("Save"), title="Billing")`"""
    region = Region(kind=kind, titles=[title] if title else [], **more)
    return Group(region, _parts(lines), [el("heading", title)] if title else [])


def form(*lines, **more):
    return group("form", *lines, **more)


def section(title, *lines, **more):
    return group("section", *lines, title=title, **more)


def value(caption, content):
    """`value("Total", "$5")`. The content is a text, an element or a list of them."""
    parts = _parts(content)
    region = Region(kind="value", titles=[caption], text=_reads(parts))
    return Group(region, parts, [text(caption)], across=True)


def table(columns, *rows, **more):
    """`table(["Name", ""], ["Fern", button("Delete")], title="Plants")`"""
    made = group("table", columns=filter(None, columns), **more)
    made.heading.append(_parts(columns))
    for row in rows:
        cells = [
            Group(Region(kind="cell", titles=filter(None, [column]), text=_reads(parts)), parts)
            for column, parts in zip(columns, map(_parts, row), strict=True)
        ]
        made.parts.append(_row(cells, [part for cell in cells for part in cell.parts], across=True))
    return made


def cards(*items, **more):
    """`cards(["Fern", value("Price", "$5"), button("Add")], "Moss", title="Plants")`"""
    lines = [_row(p, [e for e in p if isinstance(e, Element)]) for p in map(_parts, items)]
    return group("list", *lines, **more)


def _lay_out(parts, made, outer=None):
    """Adds the regions and the text of these parts to the screen, and gives their lines."""
    lines = []
    for part in parts:
        if isinstance(part, list):
            lines.append([each for line in _lay_out(part, made, outer) for each in line])
        elif isinstance(part, Group):
            own, region = len(made.regions), made.regions.add(parent=outer)
            region.MergeFrom(part.region)
            region.id = region.id or f"{region.kind}@{own}"
            inner = _lay_out(part.heading, made, own)
            region.start = len(made.lines)
            inner += _lay_out(part.parts, made, own)
            region.end = len(made.lines)
            lines += [[each for line in inner for each in line]] if part.across else inner
        else:
            lines.append([element := Element(region=outer)])
            element.MergeFrom(part)
            if element.label and element.role not in HOLD_A_VALUE:
                made.lines.append(element.label)
    return [line for line in lines if line]


def _relate(made):
    """Tells each element its row, section and form, and each region its bounds."""
    structure = Structure(made)
    forms, lists = structure.within(None, "form"), structure.within(None, *LISTS)
    for region in made.regions:
        held = structure.elements(region)
        if held:
            box = reduce(Box.union, (Box.of(element.bounds) for element in held))
            region.bounds.CopyFrom(box.rect())
            region.size = box.area / (made.width * made.height)
    for region in made.regions:  # Rows are ordered by their bounds.
        for element in structure.elements(region):
            if region.kind == "row":
                outer = structure.holders(region, *LISTS)[0]
                element.row[:], element.list = region.titles, lists.index(outer) + 1
                element.item = structure.rows(outer).index(region) + 1
            elif region.kind == "form":
                element.form = forms.index(region) + 1
            titled = region.titles and region.kind not in ("row", "cell", "value")
            if titled and element.role != tree_pb2.ROLE_HEADING:
                element.section = region.titles[0]


def screen(*lines, title="", dialog=None, **more):
    """Each line is an element, a list of elements side by side, or a region.

    With a region in it, the screen gets its `lines` too.
    """
    more.setdefault("whole_page", not more.get("scrollable"))
    made = Screen(width=400, height=800, titles=[title] if title else [], **more)
    made.platform = made.platform or tree_pb2.PLATFORM_WEB
    if dialog is not None:
        made.dialog.CopyFrom(Dialog(title=dialog, lines=[dialog]))
    if any(isinstance(line, Group) for line in lines):
        lines = _lay_out(_parts(lines), made)
    for number, line in enumerate(lines):
        line = line if isinstance(line, list) else [line]
        top, width = 20 + number * min(120, 740 // len(lines)), 400 // len(line)
        for column, source in enumerate(line):
            element = made.elements.add()
            element.CopyFrom(source)
            element.bounds.CopyFrom(
                tree_pb2.Rect(
                    left=column * width, right=(column + 1) * width - 4, top=top, bottom=top + 40
                )
            )
            element.x, element.y = (column + 0.5) * width / 400, (top + 20) / 800
    if any(element.HasField("region") for element in made.elements):
        _relate(made)
    for element in made.elements:
        name = element.id or element.label or element.icon_hint or element.key
        element.id = f"{name}@{element.row[0]}" if element.row and element.row[0] != name else name
    return made


def request(intent, shown, data=None, variables=None, **more):
    """`data` is one value or a map. A variable whose value is None is a secret."""
    values = dict(variables or {})
    given = {"": data} if isinstance(data, str) else data or {}
    names = {key: f"data.{key}" if key else "data" for key in given}
    values |= {names[key]: value for key, value in given.items()}
    return PlanNextRequest(
        intent=intent,
        screen=shown,
        data=[Datum(key=key, value="${" + names[key] + "}") for key in given],
        variables=[Variable(name=n, value=v or "", secret=v is None) for n, v in values.items()],
        **{"budget": 10, **more},
    )


def carry_out(intent, *screens, data=None, variables=None, **more):
    """What is done, in words. Each tap or scroll brings the next screen while there is one."""
    ahead, said = list(screens), []
    asking = request(intent, ahead.pop(0), data, variables, **more)
    for _ in range(12):
        answer = plan_next(asking)
        assert answer.reason
        if answer.HasField("abstain"):
            return [*said, "ambiguous" if answer.abstain.ambiguous else "abstain"]
        if answer.HasField("done"):
            return said
        proposal = answer.proposal
        target = asking.screen.elements[proposal.element] if proposal.HasField("element") else None
        ends = [asking.screen.elements[proposal.to_element]] * proposal.HasField("to_element")
        targets = [target, *ends] if target else []
        if why := unasked_for(asking, proposal.action, targets, reveals=proposal.reveals):
            return [*said, f"refused: {why}"]
        said.append(_in_words(proposal, target, asking.screen))
        if proposal.last:
            return said
        move = Move(action=proposal.action, element=target, reveals=proposal.reveals)
        move.effect.change = action_pb2.CHANGE_CONTENT
        if proposal.action.HasField("input_text"):
            target.value = "typed"
        elif ahead and proposal.action.WhichOneof("kind") in ("tap", "scroll", "press_key"):
            asking.screen.CopyFrom(ahead.pop(0))
        elif proposal.action.HasField("scroll"):
            move.effect.change = action_pb2.CHANGE_NONE
        asking.history.append(move)
    raise AssertionError(f"the step never ends: {said}")


def _in_words(proposal, target, shown):
    kind = proposal.action.WhichOneof("kind")
    details = [
        DIRECTIONS.word(value) if name.name == "direction" else str(value)
        for name, value in getattr(proposal.action, kind).ListFields()
        if name.name not in ("clear_first", "checked")
    ]
    if kind == "toggle":
        kind = "check" if proposal.action.toggle.checked else "uncheck"
    if proposal.HasField("to_element"):
        details.append(f"onto {shown.elements[proposal.to_element].id}")
    verb = {"input_text": "type"}.get(kind, kind) + "?" * proposal.reveals
    return " ".join([verb, *([target.id] if target else []), *details])
