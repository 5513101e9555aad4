"""Trims the words for a target of its article, and of the reason why it is wanted."""

from planner_svc.rules.parsing.patterns import pattern, trim

# "Next to Save" and "go to search" say where, and not why.
_PURPOSE = (
    r"[,，] ?<subject> |[ ,，]?(?:<purpose|reason>"
    r"|(?<=\S )(?<!next )(?<!\bgo )(?<!switch )to (?=(?-i:[a-z]))<purpose_verb>)"
    r"|[（(][^（(]*[)）]$"
)


def without_purpose(text: str) -> str:
    why = pattern(_PURPOSE).search(text, 1)
    return text[: why.start()] if why else text


def bare(text: str) -> str:
    return trim(pattern(r"^(?:<article> ?)+").sub("", trim(text)))
