"""Reads a tester's own rules for dialogs that may be dismissed."""

from trodden.files.nodes import Fields, Node
from trodden.files.schemas import DIALOG_RULE
from trodden_core.v1.executor_pb2 import DialogRule


def dialog_rules_of(node: Node) -> list[DialogRule]:
    return [_read_rule(rule) for rule in node.items("a file of dialog rules")]


def _read_rule(node: Node) -> DialogRule:
    fields = node.fields("a dialog rule", DIALOG_RULE["properties"])
    return DialogRule(
        name=fields["name"].words('"name"'),
        when=_phrases(fields, "when"),
        unless=_phrases(fields, "unless") if "unless" in fields else [],
        dismiss=_phrases(fields, "dismiss"),
    )


def _phrases(fields: Fields, key: str) -> list[str]:
    if not (nodes := fields[key].one_or_many()):
        raise fields[key].error(f'"{key}" is empty')
    return [node.words(f'"{key}"') for node in nodes]
