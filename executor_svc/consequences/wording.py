"""Which labels may change data."""

from trodden_core.lexicon import lexicon
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element


def may_change_data(element: Element) -> bool:
    known, label = lexicon(), element.label or element.icon_hint
    if known.commits(label):
        return True
    return (
        element.role == tree_pb2.ROLE_BUTTON
        and not element.navigation
        and not known.has_trait(label, "verb")
    )
