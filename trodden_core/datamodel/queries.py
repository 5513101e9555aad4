"""The parts of selectors that a web page resolves itself: CSS and test ids."""

from collections.abc import Sequence

from trodden_core.datamodel.selectors import escape_css, nested
from trodden_core.v1.screen_pb2 import Selector
from trodden_core.v1.tree_pb2 import Node, Tree

TEST_ID_ATTRIBUTES = ("data-testid", "data-test-id", "data-test", "data-cy", "data-qa")
FOCUS = ":focus"
"""A phone's trees then say which field has the focus."""
VISIBLE = ":visible"
"""Until the next action, a phone is asked what shows, however slow that is."""


def css_of(selector: Selector) -> str:
    """Empty if it has neither CSS nor a test id."""
    if not selector.test_id:
        return selector.css
    return ",".join(f'[{name}="{escape_css(selector.test_id)}"]' for name in TEST_ID_ATTRIBUTES)


def queries_of(selector: Selector) -> list[str]:
    """Those of its relations too."""
    return list(filter(None, map(css_of, nested(selector))))


def all_nodes(tree: Tree) -> Sequence[Node]:
    """In the order in which an action counts them."""
    matches = [match.node for query in tree.queries for match in query.matches]
    return [*tree.nodes, *matches] if matches else tree.nodes
