"""The patterns for a quoted text, in English and Chinese quotation marks."""

import re

from trodden_core.text.templates import PLACEHOLDER

QUOTATION = (
    r'"(?P<straight>[^"]*)"|“(?P<curly>[^”]*)”|「(?P<corner>[^」]*)」|『(?P<hollow>[^』]*)』'
    r"|《(?P<book>[^》]*)》|【(?P<lens>[^】]*)】|`(?P<tick>[^`]*)`"
    r"|(?<![A-Za-z0-9])['‘](?P<single>.+?)['’](?![A-Za-z0-9])"
)
"""A pattern whose last matched group is the text between the marks."""
QUOTED = re.compile(r"""(?:["“‘「『]|(?<![A-Za-z])')(?P<text>[^"”’'」』\n]+)["”’'」』]""")
"""For hiding passwords: it also takes marks that do not pair up. Its group is `text`."""


def data_in(template: str) -> list[str]:
    """Its quotations without their marks, and the placeholders outside them."""
    quoted = (found[found.lastgroup or 0] for found in re.finditer(QUOTATION, template))
    named = (
        found[0] for found in PLACEHOLDER.finditer(re.sub(QUOTATION, " ", template)) if found[1]
    )
    return [*filter(str.strip, quoted), *named]
