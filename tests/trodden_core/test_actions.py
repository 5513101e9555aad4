"""The table of actions agrees with action.proto."""

import pytest

from trodden_core.datamodel.actions import ACTION_TYPES
from trodden_core.v1.action_pb2 import Action

KINDS = list(Action.DESCRIPTOR.oneofs_by_name["kind"].fields)


def test_every_kind_of_action_has_a_row():
    assert set(ACTION_TYPES) == {kind.name for kind in KINDS}


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_a_script_can_hold_every_field_of_an_action(kind):
    row = ACTION_TYPES[kind.name]
    written = {each.name for each in (row.verbs, *row.parameters) if each}
    never_in_a_script = {"through"}
    assert written == set(kind.message_type.fields_by_name) - never_in_a_script
