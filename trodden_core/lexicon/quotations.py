"""The pattern for a quoted text, in English and Chinese quotation marks."""

QUOTATION = (
    r'"(?P<straight>[^"]*)"|“(?P<curly>[^”]*)”|「(?P<corner>[^」]*)」|『(?P<hollow>[^』]*)』'
    r"|《(?P<book>[^》]*)》|【(?P<lens>[^】]*)】|`(?P<tick>[^`]*)`"
    r"|(?<![A-Za-z0-9])['‘](?P<single>.+?)['’](?![A-Za-z0-9])"
)
"""A pattern whose last matched group is the text between the marks."""
