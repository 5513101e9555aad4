"""Parses "the Orders table" into a kind of page part and a name, for version 1 checks too."""

import re
from typing import NamedTuple

from trodden_core.lexicon import fixed_lexicon
from trodden_core.text import tidy
from trodden_core.v1.check_pb2 import Check

KINDS = ("results", "list", "table", "section", "form", "aside", "footer", "navigation")
ONE_RESULT = ("result", "search result", "结果")
"""These may name the results of a search, or a captioned value."""
# Not the lexicon's QUOTATION: more marks would change how stored scripts are read.
_QUOTED = re.compile(r"\"[^\"]*\"|“[^”]*”|「[^」]*」|(?<!\w)'.+?'(?!\w)")
_ARTICLE = re.compile(r"^(?:the|this|my|our) ", re.IGNORECASE)
_OF_A_CONTROL = re.compile(r"\b(?:in|of|on|for|inside|under|within)\b|[中里内]的", re.IGNORECASE)


class Part(NamedTuple):
    kind: str
    """One of `KINDS`, or empty if the words name no kind of part."""
    name: str


def part_named(subject: str) -> Part:
    words, grammar = _ARTICLE.sub("", tidy(subject)), fixed_lexicon().grammar
    if words.lower() in ONE_RESULT:
        return Part("results", "")
    if listed := re.fullmatch(r"(list|table) of (?!results)(.+)", words, re.IGNORECASE):
        return Part(listed[1].lower(), _bare(listed[2]))
    of_a_control = _OF_A_CONTROL.search(_QUOTED.sub("", words).replace("list of results", ""))
    controls = (*grammar["dropdown"], *grammar["multiline"], "multi-select list", "select list")
    if not of_a_control and not any(_ends_with(words, word) for word in controls):
        endings = [(word, kind) for kind in KINDS for word in grammar[f"part_{kind}"]]
        for word, kind in sorted(endings, key=lambda pair: -len(pair[0])):
            if _ends_with(words, word):
                return Part(kind, _bare(words[: -len(word)]))
    return Part("", _bare(words))


def restore_part(check: Check) -> None:
    """Gives a check on the whole page the list that its sentence is about.

    Scripts of version 1 hold `the list contains "Fern"` as a check on the page.
    """
    if not check.HasField("text") or check.subject or check.text.title:
        return
    masked = _QUOTED.sub(lambda m: "§" if m[0][1:-1] == check.text.value else "¤", check.sentence)
    clauses = re.split(r"(?:\band\b|\bbut\b|[,;，；且但])(?! ?[§¤]\W*$)", masked.lower())
    own = next((at for at, clause in enumerate(clauses) if "§" in clause), 0)
    words = (word for kind in KINDS[:3] for word in fixed_lexicon().grammar[f"part_{kind}"])
    ordered = sorted([*words, *ONE_RESULT], key=len, reverse=True)
    # "List" is also a verb, as in `the page should list "Fern"`.
    nouns = "|".join(rf"\b{word}\b(?! [§¤])" if word.isascii() else word for word in ordered)
    if "§" in masked and (found := re.search(nouns, clauses[own])):
        check.subject = found[0]


def _ends_with(words: str, word: str) -> bool:
    return f" {words.lower()}".endswith(f" {word}" if word.isascii() else word)


def _bare(name: str) -> str:
    return name.strip().removesuffix("的").strip("\"'“”「」 ")
