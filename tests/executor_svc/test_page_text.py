"""Sentences, compiled and judged on what Chromium draws."""

import pytest
import pytest_asyncio

from device_agent.web.backend import WebBackend
from executor_svc.checks.regions import read_region, read_without_region
from executor_svc.checks.text import read_page
from executor_svc.checks.tones import new_messages, reported_errors
from perception_svc.screen import perceive
from planner_svc.rules import compile_sentence
from tests.support.web import HEAD, Pages, Visit
from trodden_core.cases.values import Values
from trodden_core.v1.planner_pb2 import CompileRequest
from trodden_core.v1.screen_pb2 import Screen

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def see():
    backend, pages = WebBackend(), Pages()
    pages.bodies["/"] = HEAD
    visit = await Visit.start(backend, pages.url)

    async def see(body):
        pages.bodies["/"] = HEAD + body
        await visit.do(open_link={"url": f"/?{len(pages.requests)}"})
        return perceive(visit.tree)

    yield see
    await visit.driver.close()
    await backend.close()
    pages.shutdown()


def judge(sentence, screen):
    (check,) = compile_sentence(CompileRequest(sentence=sentence)).checks
    reading = read_region(check, screen, Values([]))
    if check.subject:
        return reading or read_without_region(check, screen, Values([]))
    return read_page(check.text, screen, Values([]))


def wrong(screen, holding, failing):
    """The sentences, one a line, that are not judged as they are listed."""
    return {
        sentence: reading.actual
        for sentences, held in ((holding, True), (failing, False))
        for sentence in map(str.strip, sentences.strip().splitlines())
        if (reading := judge(sentence, screen)).held != held
    }


async def test_text_is_found_within_one_row(see):
    screen = await see("""<h1>Beds</h1>
        <table><tr><th>Crop<th>State<tr><td>Leek<td>Dry<tr><td>Kale<td>Wet</table>
        <div style="display:grid;grid-template-columns:1fr 1fr">
        <b>Hoe</b><b>4</b><b>Rake</b><b>9</b></div>
        <ul><li><div>Shed</div><div>Locked</div><li><div>Gate</div><div>Ajar</div></ul>
        <p>Your seeds are<br>on their way</p><p>It could not be<br>pruned</p>
        <p><span>Tools</span><span style="margin-left:6px">12</span> wheel<b>barrow</b></p>
        <pre>No frost\nSprinkler running</pre><div>Yield</div><div>5 kg</div>""")
    holding = r"""
        page contains "Leek Dry"
        page contains "Rake 9"
        page contains "Shed Locked"
        page contains "seeds are on their way"
        page contains "Tools 12 wheelbarrow"
        page contains "Sprinkler running"
        page matches "Kale\s+Wet"
        page matches "Dry\nKale"
        page does not contain "Dry Kale"
        page does not contain "Tools 1"
        """
    failing = r"""
        page contains "Dry Kale"
        page contains "4 Rake"
        page contains "Locked Gate"
        page contains "pruned"
        page contains "barrow"
        page contains "frost Sprinkler"
        page matches "Leek.*Wet"
        page matches "Dry\s+Kale"
        page does not contain "Tool"
        page does not contain "Yield 5 kg"
        """
    assert not wrong(screen, holding, failing)
    assert "mode: substring" in judge('page contains "barrow"', screen).actual


def pile(text, cover, around=""):
    return f'<div style="position:relative;height:40px;{around}">{text}{cover}</div>'


def layer(style, content="", more=""):
    return f'<div {more} style="position:absolute;inset:0;{style}">{content}</div>'


async def test_text_is_hidden_by_halves_over_a_frame_or_by_its_own_colour(see):
    white = "background:#fff;"
    frame = '<iframe srcdoc="<body style=margin:0>{}" style="height:40px;border:0"></iframe>'
    screen = await see(
        pile("Angelica", layer(white + "right:calc(100% - 30px)") + layer(white + "left:30px"))
        + pile("Bergamot", layer(white + "left:30px"))
        + pile(frame.format("Caraway"), layer(white))
        + pile(frame.format("Dittany"), "")
        + "<p style='color:#fff'>Endive</p><p style='color:#fff;background:#000'>Fennel</p>"
        + "<p>Ginger <a href=#>Herbs</a><span hidden><a href=/x>Hyssop</a></span>"
    )
    assert screen.obscured_lines == ["Angelica", "Caraway", "Endive"]
    assert {"Bergamot", "Dittany", "Fennel"} <= set(screen.lines)
    assert next(e for e in screen.elements if e.label == "Herbs").state.HasField("expanded")


async def test_text_under_an_opaque_element_is_not_shown(see):
    white = "background:#fff;"
    dot = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>{}</svg>"
    picture = (
        '<img src="data:image/svg+xml,{}" style="position:absolute;inset:0;width:100%;height:100%">'
    )
    screen = await see(
        "<style>.veiled::after{content:'';position:absolute;inset:0;background:#eee}</style>"
        + f'<div style="position:sticky;top:0;height:40px;margin-bottom:-40px;{white}">Bar</div>'
        + pile("Sage", "")
        + pile("Aster", layer(white))
        + pile("Basil", layer(white + "pointer-events:none"))
        + pile("Chard", layer(white, "Next page"))
        + pile("Dill", layer("background:linear-gradient(red,blue)"))
        + pile("Elder", picture.format(dot.format("<rect width='9' height='9'/>")))
        + "<div class=veiled style='position:relative'>Flax</div>"
        + '<div style="display:grid"><p style="grid-area:1/1">Gorse</p>'
        + f'<div style="grid-area:1/1;{white}"></div></div>'
        + pile("Holly", layer(""))
        + pile("Iris", layer("background:#fff8"))
        + pile("Juniper", layer(white + "opacity:.4"))
        + pile("Kale", layer(white + "z-index:-1"))
        + pile(layer(white), "<span style='position:relative'>Leek</span>")
        + pile("Mint", picture.format(dot.format("")))
        + pile("Nettle", layer(white, "Sown", "role=status"))
        + "<div style='height:20px'>Oak</div>"
        + f"<div style='height:20px;margin-top:-20px;{white}'></div>"
        + "<div style='height:30px;overflow:auto'><div style='height:40px'></div>Pea</div>"
        + f"<div style='position:relative;height:2000px;{white}'></div>"
        + pile("Quince", layer(white))
        + pile("<span style='position:relative;z-index:2'>Rue</span>", layer(white))
    )
    hidden = ["Aster", "Basil", "Chard", "Dill", "Elder", "Flax", "Gorse", "Quince"]
    assert screen.obscured_lines == hidden
    assert not set(hidden) & set(screen.lines)
    holding = '"Rue" is visible\n"Chard" is no longer shown'
    assert not wrong(screen, holding, '"Aster" is visible\n"Aster" is no longer shown')


@pytest.mark.parametrize(("height", "shown"), [(100, False), (3000, True)])
async def test_a_fixed_bar_hides_only_what_cannot_be_scrolled_clear(see, height, shown):
    screen = await see(
        f"<div style='height:{height}px;padding-top:700px'>Thyme</div>"
        "<div style='position:fixed;left:0;right:0;top:600px;bottom:0;background:#ccc'>Offer</div>"
    )
    assert ("Thyme" in screen.lines) == shown


SEARCH = """<nav><ul><li><a href=/a>Home</a><li><a href=/b>Okra club</a></ul></nav>
    <h1>Results for okra</h1>{}<h2>Recent searches</h2><ul><li>okra<li>yam</ul>"""


@pytest.mark.parametrize(
    ("results", "found"),
    [
        ("<ul><li>Okra seeds<li>Okra fertiliser</ul>", True),
        ("<div id=results><h3>You asked for okra</h3><div>Okra seeds</div></div>", True),
        ("<div class=search-results><p>0 results for okra</p></div>", False),
        ("<article><h3>Okra seeds</h3><p>Sow in May.</p></article>", True),
        ("<div id=results><p>We dug everywhere for okra.</p></div>", False),
        ("<ul></ul>", False),
        ("<p>Nothing here.</p>", False),
        ("<ul><li>Yam<li>Leek</ul>", False),
    ],
)
async def test_results_are_read_without_the_heading_that_repeats_the_query(see, results, found):
    screen = await see(SEARCH.format(results))
    for sentence in (
        'the search results contain "okra"',
        '"okra" is shown in the results',
        "搜索结果中包含“okra”",
    ):
        assert judge(sentence, screen).held == found, judge(sentence, screen).actual


async def test_a_check_stays_inside_the_part_that_it_names(see):
    screen = await see("""<h1>Garden</h1>
        <h2>To sow</h2><ul><li>Leek<li>Kale</ul><h3>Indoors</h3><p>Chilli</p>
        <h2>Sown (2)</h2><ul><li>Pea<li>Bean</ul>
        <h2>订单</h2><table><tr><th>名称<th>状态<tr><td>花盆<td>待发货</table>
        <div id=basket><b>Twine</b> <button>Remove</button></div>
        <aside>Tip: mulch</aside>""")
    holding = """
        the Sown list contains "Pea"
        the "To sow" list does not contain "Pea"
        the "To sow" section contains "Chilli"
        "Kale" is gone from the Sown list
        the table contains "花盆 待发货"
        订单列表中显示“花盆”
        “Pea”不在订单表格中
        the basket contains "Twine"
        the sidebar contains "mulch"
        """
    failing = """
        the Sown list contains "Leek"
        the Sown section contains "Chilli"
        the table contains "Pea"
        the list contains "Pea"
        the Harvested list does not contain "Pea"
        the basket does not contain "Twine"
        I see "Pea" in the sidebar
        “Pea”出现在订单列表中
        the Sown list is empty
        """
    assert not wrong(screen, holding, failing)
    assert '"Harvested list" was not found' in judge('the Harvested list has "Pea"', screen).actual


MARKED = {
    '<div class="alert alert-danger">Pick another day</div>': "error",
    '<p role=alert style="color:oklch(55% .2 27)">That bed is full</p>': "error",
    "<input aria-invalid=true aria-errormessage=why><p id=why>Digits, please</p>": "error",
    "<ul class=errorlist><li>Choose a crop</ul>": "error",
    '<div class="el-message el-message--success"><p>好了</p></div>': "success",
    "<ul class=messages><li class=success>Got <a href=/b>the north bed</a></ul>": "success",
    '<div role=status style="background:#e6f4ea">All set</div>': "success",
    '<div class="toast success">Nothing was sent</div>': "unsure",
    '<div class="alert alert-danger">Bed deleted</div>': "unsure",
    '<div class="alert alert-danger">Dig it up? This cannot be undone.</div>': "unsure",
    '<div class="alert alert-warning">2 of 5 beds updated</div>': "unsure",
}
CONTENT = """<h2>Why seedlings fail</h2><a href=/log>Error log</a>
    <table><tr><td>Leek<td class=text-danger>Failed<tr><td>Kale<td>Sent</table>
    <button class=btn-danger>Remove</button><span class="badge bg-danger">Overdue</span>
    <p style="color:red">-4.50</p><p role=status>No results</p><p class=error-count>0 errors</p>
    <label>Name <input></label><p>It must be at least 3 letters. This is required.</p>"""


async def test_markup_tells_a_messages_tone(see):
    screen = await see("<hr>".join(MARKED))
    assert sorted(each.tone.value for each in new_messages(Screen(), screen, [])) == sorted(
        MARKED.values()
    )
    assert set(reported_errors(Screen(), screen, [])) == {
        "Pick another day",
        "That bed is full",
        "Digits, please",
        "Choose a crop",
    }


async def test_ordinary_content_reports_no_error(see):
    assert reported_errors(Screen(), await see(CONTENT), []) == []


async def test_a_list_of_tools_is_not_the_list(see):
    screen = await see("""<h1>Beds</h1><ul class=page-tools><li><a href=/new>Add a bed</a></ul>
        <table><tr><th>Name<th>Size<tr><td>North<td>4<tr><td>South<td>6</table>""")
    assert not wrong(screen, 'the list contains "North"', 'the list contains "Add a bed"')


async def test_text_that_is_cut_off_or_faces_away_is_not_shown(see):
    narrow = "width:120px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis"
    face = "<p style='backface-visibility:hidden;transform:rotateY({}deg)'>{}</p>"
    screen = await see(
        f"<p style='{narrow}'>Sow the beans in the long bed behind the greenhouse</p>"
        + face.format(0, "Lovage")
        + face.format(180, "Marjoram")
    )
    assert not wrong(
        screen,
        'page contains "Sow the beans"\npage contains "Lovage"',
        'page contains "greenhouse"\npage contains "Marjoram"',
    )


async def test_results_end_at_the_next_heading(see):
    screen = await see(
        SEARCH.format("<h2>Results</h2><p>Yam<h2>Popular</h2><ul><li>Okra<li>Kale</ul>")
    )
    assert not judge('the results contain "Okra"', screen).held


async def test_text_that_a_style_rule_draws_is_read(see):
    screen = await see("""<style>.low::before{content:"-"} .un::before{content:"Not "}
        .wei::before{content:"未"} .kg::after{content:" kg"} li::before{content:"-"}
        .icon::before{content:"eco";font-family:Pictures} .must::after{content:"*"}</style>
        <h1>Beds</h1><p>Night <span class=low><b>4</b></span></p><p>Dawn <i class=low></i>7</p>
        <p class=un>watered</p><p class=wei>施肥</p><p class=kg>Yield 9</p><ul><li>12 pots</ul>
        <p class="icon must">Mulch</p><button class=un>Prune</button>""")
    assert screen.lines[1:] == [
        *("Night -4", "Dawn -7", "Not watered", "未施肥", "Yield 9 kg"),
        *("12 pots", "Mulch", "Prune"),
    ]


async def test_a_label_whose_value_is_no_is_denied(see):
    screen = await see("""<meta charset=utf-8><h1>Beds</h1>
        <table><tr><th>Organic<td>false<tr><th>Soil tested<td>✗<tr><th>已浇水<td>否
        <tr><th>Seeds ordered<td>Failed<tr><th>Fenced<td>Yes</table>
        <dl><dt>Hedge trimmed<dd>Never<dt>Gate oiled<dd>No. 4</dl>
        <table><tr><td>Leek<td>No<td>3 kg</table><p>Clear the bed</p><button>No</button>""")
    holding = ("Fenced", "Gate oiled", "Leek", "Clear the bed", "Organic false")
    failing = ("Organic", "Soil tested", "已浇水", "Seeds ordered", "Hedge trimmed")
    sentences = ("\n".join(f'page contains "{x}"' for x in each) for each in (holding, failing))
    assert not wrong(screen, *sentences)


async def test_raised_digits_do_not_continue_a_number(see):
    screen = await see("<p>Hoe €7<sup>50</sup><p>Rake €<b>1</b><b>2</b><p>Plot 10<sub>3</sub>")
    assert not wrong(
        screen, 'page contains "Rake €12"', 'page contains "€750"\npage contains "Plot 103"'
    )
