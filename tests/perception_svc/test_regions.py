"""Tables, lists, captioned values and fields' errors, as Chromium draws them."""

import pytest
import pytest_asyncio

from device_agent.web.backend import WebBackend
from perception_svc.locating.matching import Matcher
from perception_svc.screen import perceive
from tests.support.web import HEAD, Pages, Visit
from trodden_core.datamodel.roles import FORM_CONTROLS
from trodden_core.screens.structure import LISTS, Structure
from trodden_core.v1 import tree_pb2 as pb
from trodden_core.v1.screen_pb2 import Selector

pytestmark = pytest.mark.asyncio(loop_scope="module")

STYLE = """<meta charset=utf-8><style>.line{display:flex}.line>*{flex:1}.dim{color:#888}
.sr{position:absolute;width:1px;height:1px;overflow:hidden}.even-out{table-layout:fixed;width:600px}
.over{position:absolute;top:0;background:#fff}</style>"""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def see():
    backend, pages = WebBackend(), Pages()
    pages.bodies["/"] = HEAD
    visit = await Visit.start(backend, pages.url, "web://?size=900x700&touch=0")

    async def see(body):
        pages.bodies["/"] = HEAD + STYLE + body
        await visit.do(open_link={"url": f"/?{len(pages.requests)}"})
        return perceive(visit.tree)

    yield see
    await visit.driver.close()
    await backend.close()
    pages.shutdown()


def outline(screen, within=None):
    """Each list as its rows, with their cells if they have any, and then each captioned value."""
    parts = Structure(screen)

    def read(row):
        cells = [f"{cell.titles[0]}={cell.text}" for cell in parts.cells(row) if cell.titles]
        return ", ".join(cells) or next(iter(row.titles), "")

    lists = [each for each in parts.within(within, *LISTS) if not each.peripheral]
    values = [f"{each.titles[0]}: {each.text}" for each in parts.within(within, "value")]
    return [
        [read(row) for row in parts.rows(each)] + ["…"] * each.partial for each in lists
    ] + values


async def check(see, cases):
    """All the cases share a page, each in a box of its own."""
    boxes = (
        f"<main aria-label={n} role=region>{body}</main><hr>"
        for n, (body, _) in enumerate(cases.values())
    )
    screen = await see("".join(boxes))
    found = {
        title: each
        for each in reversed(screen.regions)
        for title in each.titles
        if each.kind == "section"
    }
    got = {name: outline(screen, found[str(n)]) for n, name in enumerate(cases)}
    assert got == {name: expected for name, (_, expected) in cases.items()}


TABLES = {
    "spans": (
        """<table><tr><th>Bed<th>Plant<th>Pots<tr><td rowspan=2>North<td>Fern<td>3
        <tr><td>Moss<td><tr><th>South<td>Rue<td>9</table>""",
        [
            [
                "Bed=North, Plant=Fern, Pots=3",
                "Bed=North, Plant=Moss, Pots=",
                "Bed=South, Plant=Rue, Pots=9",
            ]
        ],
    ),
    "two rows of headers and one of filters": (
        """<table><thead><tr><th rowspan=2>Shop<th colspan=2>May<th colspan=2>June
        <tr><th>In<th>Out<th>In<th>Left ▲<tr><td><input size=3><td><td><td><td></thead>
        <tr><td>Leeds<td>1<td>2<td>3<td>4</table>""",
        [["Shop=Leeds, May In=1, Out=2, June In=3, Left=4"]],
    ),
    "groups, details and totals": (
        """<table><tr><th>Item<th>Cost<tr><th colspan=2>Tools<tr><td>Hoe<td>$4
        <tr><td colspan=2>Ships on Monday<tr><td>Saw<td>$6<tr><td>Total<td>$10</table>""",
        [["Item=Hoe, Cost=$4", "Item=Saw, Cost=$6"], "Total: $10"],
    ),
    "charges under the items": (
        """<table><tr><th>Item<th>Count<th>Sum<tr><td>Hoe<td>2<td>$8<tr><td>Saw<td><td>$6
        <tr><td colspan=2>Postage<td>$1<tr><td><td>Total<td>$15</table>""",
        [["Item=Hoe, Count=2, Sum=$8", "Item=Saw, Count=, Sum=$6"], "Postage: $1", "Total: $15"],
    ),
    "a firm called Total": (
        "<table><tr><th>Firm<th>Seat<tr><td>Shell<td>London<tr><td>Total<td>Paris</table>",
        [["Firm=Shell, Seat=London", "Firm=Total, Seat=Paris"]],
    ),
    "no data": ("<table><tr><th>客户<th>数量<tr><td colspan=2>这里什么也没有</table>", [[]]),
    "no data in one column": ("<table><tr><th>Tag<tr><td>No tags yet</table>", [[]]),
    "a field and a picture": (
        """<table><tr><th>Item<th>Count<th>Paid<tr><td>Twine<td><input value=2> m
        <td><img alt=Yes width=9 height=9 src="data:,"></table>""",
        [["Item=Twine, Count=2 m, Paid=Yes"]],
    ),
    "cells that touch": (
        """<table cellspacing=0 cellpadding=0><tr><th>A<th>B<tr><td align=right>12<td>34</table>""",
        [["A=12, B=34"]],
    ),
    "headers in bold": (
        """<table><tr><td><b>Town</b><td><b>Zip</b><tr><td>York<td>11<tr><td>Bath<td>12</table>""",
        [["Town=York, Zip=11", "Town=Bath, Zip=12"]],
    ),
    "headers, totals and a pinned column apart": (
        """<div style="position:relative"><div><table class=even-out>
        <tr><th>姓名<th>年龄<th>操作</table></div>
        <div style="position:relative"><table class=even-out><tr><td>张三<td>30<td>
        <tr><td>李四<td>41<td></table>
        <table class="even-out over" style="width:201px;left:399px"><tr><td>改
        <tr><td>删</table></div>
        <div class=total><table class=even-out><tr><td>合计<td>71<td></table></div></div>""",
        [["姓名=张三, 年龄=30, 操作=改", "姓名=李四, 年龄=41, 操作=删"], "合计: 71"],
    ),
    "a grid whose rows were moved": (
        """<div role=grid><div role=row class=line><i role=columnheader>Id</i>
        <i role=columnheader>Who</i></div>
        <div role=rowgroup style="display:flex;flex-direction:column-reverse">
        <div role=row class=line><i role=gridcell>2</i><i role=gridcell>Bo</i></div>
        <div role=row class=line><i role=gridcell>1</i><i role=gridcell>Al</i></div></div></div>""",
        [["Id=1, Who=Al", "Id=2, Who=Bo"]],
    ),
    "divs": (
        """<div><div class=line><b>Host</b><b>Load</b></div><div>
        <div class=line><i>ash</i><i>3</i></div>
        <div class=line><i>elm</i><i></i></div>
        <div class=line><i>oak</i><i>7</i></div></div></div>""",
        [["Host=ash, Load=3", "Host=elm, Load=", "Host=oak, Load=7"]],
    ),
    "a flat grid": (
        """<div style="display:grid;grid:auto/1fr 1fr"><b>Day</b><b>Rain</b>
        <i>Mon</i><i>2</i><i>Tue</i><i>0</i></div>""",
        [["Day=Mon, Rain=2", "Day=Tue, Rain=0"]],
    ),
    "stacked on a narrow screen": (
        """<style>.narrow thead{display:none}.narrow td,.narrow tr{display:block}</style>
        <table class=narrow><thead><tr><th>Name<th>Due<tbody><tr><td>Rent<td>1 May
        <tr><td>Gas<td>9 May</table>""",
        [["Name=Rent, Due=1 May", "Name=Gas, Due=9 May"]],
    ),
    "within a layout table": (
        """<table><tr><td>Menu<td><table><tr><th>Key<th>Size<tr><td>a<td>1</table>
        <tr><td>Help<td>Bye</table>""",
        [["Key=a, Size=1"]],
    ),
    "captions down the side": (
        """<table><tr><th>Note<td><tr><th>Owner<td>Ann <button>Change</button>
        <tr><td>状态：<td>已付</table>""",
        ["Note: ", "Owner: Ann", "状态: 已付"],
    ),
    "captions and values by turns": (
        "<table><tr><th>City<th>Zip<tr><td>York<td>11<tr><th>Road<th>Door<tr><td>Elm<td>4</table>",
        ["City: York", "Zip: 11", "Road: Elm", "Door: 4"],
    ),
    "a form": ("<table><tr><td>Name<td><input><tr><td>Town<td><input></table>", []),
}


def card(name, kind="card"):
    return f"<div class='{kind}' style='width:200px'><h4>{name}</h4><a href=#>Open</a></div>"


LISTS_AND_PROSE = {
    "a grid in lines": (
        f"""<div><div class=line>{card("Ash")}{card("Elm")}</div>
        <div class=line>{card("Oak")}{card("Yew")}</div></div>""",
        [["Ash", "Elm", "Oak", "Yew"]],
    ),
    "one row with another class": (
        f"<div>{card('Ash')}{card('Elm', 'new card')}{card('Oak')}</div>",
        [["Ash", "Elm", "Oak"]],
    ),
    "stripes": (
        f"<div>{card('Ash', 'odd')}{card('Elm', 'even')}{card('Oak', 'odd')}</div>",
        [["Ash", "Elm", "Oak"]],
    ),
    "one card": (f"<div class=wall>{card('Ash')}</div><p>End", [["Ash"]]),
    "a panel that says there are none": (
        "<div><div class=card><h4>No trees</h4><a href=#>Add</a></div></div>",
        [],
    ),
    "nested": (
        "<ul><li>Trees<ul><li>Ash<li>Elm</ul><li>Herbs<ul><li>Ash<li>Rue<li>Dill</ul></ul>",
        [["Trees", "Herbs"], ["Ash", "Elm"], ["Ash", "Rue", "Dill"]],
    ),
    "captions between items": (
        "<ul><li><h5>Today</h5><li>Sow<li><h5>Later</h5><li>Reap</ul>",
        [["Sow", "Reap"]],
    ),
    "a total and a button for more": (
        """<ul><li>Ash <button>Drop</button><li>Elm <button>Drop</button><li><button>More</button>
        <li class=line><span>合计</span><span>¥9</span></ul>""",
        [["Ash", "Elm"], "合计: ¥9"],
    ),
    "articles of any length": (
        f"<div><article><h4>Oak</h4></article><article><h4>Yew</h4>{'<p>Old.' * 9}</article></div>",
        [["Oak", "Yew"]],
    ),
    "a word that there are none": ("<ul><li>暂无订单</ul>", [[]]),
    "a task that sounds like it": ("<ul><li><input type=checkbox> No calls</ul>", [["No calls"]]),
    "items that are not marked": (
        "<div role=list><div>Ash</div><div>Elm</div></div>",
        [["Ash", "Elm"]],
    ),
    "virtual": (
        """<div style="height:60px;overflow:auto"><div style="height:900px"><ul style="margin:0">
        <li>Ash<li>Elm<li>Oak<li>Yew</ul></div></div>""",
        [["Ash", "Elm", "Oak", "Yew", "…"]],
    ),
    "scrolled but whole": (
        '<ul style="height:30px;overflow:auto"><li>Ash<li>Elm<li>Oak<li>Yew</ul>',
        [["Ash", "Elm", "Oak", "Yew"]],
    ),
    "prose": (
        """<div><div><h4>Why</h4><p>Trees cool a street.</div><div><h4>How</h4>
        <p>Dig a hole.</div></div>
        <div><p><a href=#>Ann</a> planted it in <b>spring</b>.
        <p><a href=#>Bo</a> felled it.</div>""",
        [],
    ),
}

VALUES = {
    "terms": (
        "<dl><dt>Owner<dd>Ann<dd>Bo<dt>Note<dd style=height:9px><dt>Due<dd>10:30</dl>",
        ["Owner: Ann Bo", "Note: ", "Due: 10:30"],
    ),
    "in a line": (
        """<p>Posts: <b>3</b> • Topics: 2<p>姓名：张三 年龄：20
        <p><b>From:</b> Ann <b>To:</b> Bo, Cy<p>Meet at 10:30""",
        ["Posts: 3", "Topics: 2", "姓名: 张三", "年龄: 20", "From: Ann", "To: Bo, Cy"],
    ),
    "an empty one before the next": (
        """<div class=line><i class=label>Due:</i><i class=value></i>
        <i class=label>Done:</i><i class=value>5%</i></div>
        <div>Remark:<br>Size: 4</div>""",
        ["Due: ", "Done: 5%", "Size: 4"],
    ),
    "an empty one in a box of its own": (
        """<div class=line><div class=fact><i class=label>Start:</i></div>
        <div class=fact><i class=label>End:</i> Friday</div></div>""",
        ["Start: ", "End: Friday"],
    ),
    "above": (
        """<div><div class=dim>Plan</div><div>Gold</div><div class=dim>Seats</div>
        <div>Twelve</div></div>""",
        ["Plan: Gold", "Seats: Twelve"],
    ),
    "below": ("<div><h2>¥1,204.50</h2><div>今日收入</div></div>", ["今日收入: ¥1,204.50"]),
    "beside": ("<div class=line><span>Balance</span><span>-$3</span></div>", ["Balance: -$3"]),
    "a name over its address": ("<div><div>Ann Lee</div><div class=dim>York</div></div>", []),
    "a field that cannot be changed": (
        "<label>Code <input readonly value=X9></label>",
        ["Code: X9"],
    ),
    "the label of a field": (
        "<div><label for=z>Zip:</label><div>Five digits</div><input id=z></div>",
        [],
    ),
}


async def test_tables(see):
    await check(see, TABLES)


async def test_lists(see):
    await check(see, LISTS_AND_PROSE)


async def test_captioned_values(see):
    await check(see, VALUES)


def fields(screen):
    return [(each.label, each.error) for each in screen.elements if each.role in FORM_CONTROLS]


async def test_an_error_belongs_to_its_own_field(see):
    screen = await see("""<form><div class="alert alert-danger">Mend the errors below.</div>
    <p><label>Name <input></label></p>
    <ul class=errorlist><li>Too short.</ul><p><label>Key <input></label></p>
    <div><label>Town <input class=is-invalid></label><div>Where you live</div>
    <div class=invalid-feedback>Give a town.</div></div>
    <div><label>Mail <input aria-invalid=true aria-describedby="h e"></label>
    <div id=h>We keep it safe</div><div id=e style=color:red>Taken.</div></div>
    <div><label>Road <input></label> <span style=color:red>Half price</span></div>
    <div><label><input type=radio>甲</label><label><input type=radio>乙</label>
    <div class=item__error>请选择</div></div></form>
    <form><input placeholder=Zip>
    <div class=error>Five digits.</div><input placeholder=Door></form>""")
    assert fields(screen) == [
        ("Name", ""), ("Key", "Too short."), ("Town", "Give a town."), ("Mail", "Taken."),
        ("Road", ""), ("甲", "请选择"), ("乙", "请选择"), ("Zip", "Five digits."), ("Door", ""),
    ]  # fmt: skip
    assert [each.state.invalid for each in screen.elements if each.error] == [True] * 6


async def test_a_field_is_named_by_its_own_caption(see):
    screen = await see("""<form><label for=a>Mail</label><input id=a></form>
    <form><label for=a>Phone</label><input id=a></form>
    <label for=b>Nick
    <i role=img aria-label=question>?</i><span class=sr>opens help</span></label><input id=b>
    <div class=line><div><div>Status</div><div>Open</div></div><div><div>Owner</div>
    <div><select></select></div></div></div>
    <div><a href=/all>Show all</a> <input></div>
    <div role=combobox>Red<div style=visibility:hidden>Green Blue</div></div>
    <div style=position:relative><label>Town</label><div><input readonly style=position:absolute>
    <input></div></div>""")
    assert [label for label, _ in fields(screen)] == [
        "Mail",
        "Phone",
        "Nick",
        "Owner",
        "",
        "",
        "Town",
    ]
    for name in ("Nick", "Nick question opens help"):
        assert len(Matcher(screen).elements(Selector(role=pb.ROLE_FIELD, name=name))) == 1


async def test_texts_are_neither_glued_nor_doubled(see):
    screen = await see("""<a href=/in>Inbox<b style=margin-left:8px>3</b></a>
    <div style=position:relative><div>Sale</div>
    <div style="position:absolute;top:1px">Sale</div></div>""")
    assert [each.label for each in screen.elements] == list(screen.lines) == ["Inbox 3", "Sale"]
    assert Matcher(screen).elements(Selector(name="Inbox3")) == [0]


async def test_suggestions_do_not_name_the_row_that_they_hang_from(see):
    screen = await see("""<table><tr><th>Owner<th>Task<th>
    <tr><td style=position:relative><input value=A>
    <ul style="position:absolute;margin:0"><li><h5>Ann</h5>
    <li><h5>Abe</h5></ul><td>Sow<td><button>Save</button>
    <tr><td><input><td>Reap<td><button>Save</button></table>""")
    assert outline(screen)[0] == ["Owner=A, Task=Sow", "Owner=, Task=Reap"]
    assert [list(each.row) for each in screen.elements if each.label == "Save"] == [
        ["Sow"],
        ["Reap"],
    ]


async def test_a_root_and_a_dialog_s_box_are_no_buttons(see):
    listens = """for (const kind of ['click', 'keydown', 'keyup', 'touchstart', 'mousedown'])
    root.addEventListener(kind, () => {})"""
    screen = await see(
        f"<div id=root><p>Welcome back<p><button>Go</button></div><script>{listens}</script>"
    )
    assert [each.label for each in screen.elements if each.interactive] == ["Go"]
    screen = await see("""<p>Page<div style="position:fixed;inset:0;background:#0008">
    <div onclick=0 style="width:300px;background:#fff">Fell this tree?
    <button>Fell</button></div></div>""")
    assert [each.label for each in screen.elements if each.interactive] == ["Fell"]
    parts = Structure(screen)
    assert parts.holders(screen.elements[-1], "dialog")[0].titles == ["Fell this tree?"]


async def test_boxes_under_two_headings_are_two_lists(see):
    def boxes(*names):
        return "".join(f"<div class=line><b>{n}</b><button>Drop</button></div>" for n in names)

    shown = await see(f"<h2>Sown</h2>{boxes('Kale', 'Leek')}<h2>Potted</h2>{boxes('Ivy', 'Rue')}")
    parts = Structure(shown)
    lists = {each.titles[0]: len(parts.rows(each)) for each in parts.within(None, *LISTS)}
    assert lists == {"Sown": 2, "Potted": 2}
