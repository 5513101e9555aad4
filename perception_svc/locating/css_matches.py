"""Makes elements of what a web page found for the CSS selectors that it was given."""

from collections.abc import Iterator
from itertools import count

from perception_svc.building.text_lines import read_lines
from perception_svc.building.view import View
from perception_svc.building.views import Page
from trodden_core.datamodel.roles import FORM_CONTROLS
from trodden_core.v1.screen_pb2 import CssMatches, Element, Screen
from trodden_core.v1.tree_pb2 import CssQuery, Tree


def css_matches(tree: Tree, page: Page, screen: Screen) -> Iterator[CssMatches]:
    if not tree.queries:
        return
    views = {view.index: view for view in page.views}
    elements = {element.node: element for element in screen.elements}
    numbers = count(len(tree.nodes))
    for query in tree.queries:
        answer = CssMatches(css=query.css, problem=query.problem)
        for match in query.matches:
            held = [views[at] for at in range(match.start, match.end) if at in views]
            around = held or ([views[match.node.parent]] if match.node.parent in views else [])
            element = _element(match, next(numbers), held, elements)
            if around:
                element.window = around[0].window
            if around and all(view.covered for view in around):
                answer.covered.append(element)
            else:
                (answer.hidden if match.hidden else answer.elements).append(element)
        yield answer


def _element(
    match: CssQuery.Match, number: int, held: list[View], elements: dict[int, Element]
) -> Element:
    """A control is the screen's own element. Anything else is labelled by the text in it."""
    node, element = match.node, Element()
    own = held and held[0].node.handle == node.handle and elements.get(held[0].index)
    if own and (own.interactive or own.role in FORM_CONTROLS):
        element.CopyFrom(own)
        return element
    inner = [elements[view.index] for view in held if view.index in elements]
    legible = [view for view in held if not (view.covered or view.node.obscured)]
    text = "\n".join(line.text for line in read_lines(legible, web=True))
    element = Element(
        id=f"css@{node.handle}",
        node=number,
        role=own.role if own else node.role,
        label=text or node.name,
        aliases=filter(None, [node.hint]),
        key=node.key,
        value=node.value,
        input_type=node.input_type,
        bounds=node.bounds,
        state=node.state,
        offscreen=node.offscreen,
        obscured=not text and any(view.text and view.node.obscured for view in held),
    )
    if beside := inner or ([elements[node.parent]] if node.parent in elements else []):
        _place(element, beside)
    return element


def _place(element: Element, beside: list[Element]) -> None:
    """It lies in the row, section and region that all of these lie in."""
    first = beside[0]
    if len({(each.list, each.item) for each in beside}) == 1:
        element.list, element.item = first.list, first.item
        element.row.extend(first.row)
    if len({each.section for each in beside}) == 1:
        element.section = first.section
    if all(each.HasField("region") and each.region == first.region for each in beside):
        element.region = first.region
