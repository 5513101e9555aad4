"""Splits a path such as "Open Settings > Privacy" into one clause for each target."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from planner_svc.rules.parsing.clauses import ParsedClause
from planner_svc.rules.parsing.masked_text import MaskedText
from planner_svc.rules.parsing.patterns import fullmatch, pattern, trim
from trodden_core.lexicon.terms import spelling, units

_ARROW = r" ?(?:->|=>|[→»›＞]|>+)(?![=0-9]| [0-9]) ?|,? (?:and )?then |[，,](?:然后|再)"
_DASH = r"(?<=[^ -~]) ?[-—] ?(?=[^ -~])"
_LISTING = r"[、,，] ?(?:and )?| and |和"
_OF_THEM_ALL = (
    r"(?<=.) ?"
    r"(?:这?(?<!第)[两二三四][条行个项位][^ -~]{0,3}|(?:<beside|row>)*的?<toggle>"
    r"|rows|(?:(?:using|with|via) their )?(?:check)?boxes)$"
)
"""What follows the last of several names, as in "the Fern and Ivy rows"."""
_IN_TURN = r"依次(<tap|visit|choose>)(.+)|(<tap|choose>) (.+) (?:in turn|in order|one by one)"


def split_path(
    masked: MaskedText, clause: ParsedClause, labels: Sequence[str]
) -> list[ParsedClause]:
    """Just the clause if it names no path, or if a label on the screen spells it out."""
    verb, path, kind = clause.text.removesuffix(clause.rest), clause.rest, clause.verb
    if listed := fullmatch(_IN_TURN, clause.text):
        verb, path = filter(None, listed.groups())
        kind, joint = "tap", f"{_ARROW}|{_LISTING}"
    elif not kind:
        verb, path = "open", clause.text
        kind, joint = "visit", _ARROW
    elif kind == "choose" and not pattern(_ARROW).search(path):
        joint = _LISTING
    elif kind in ("tap", "visit", "choose"):
        joint = f"{_ARROW}|{_DASH}" if kind == "visit" else _ARROW
    elif kind in ("check", "uncheck"):
        joint = _LISTING
    else:
        return [clause]
    names = [trim(name) for name in pattern(joint).split(path)]
    if len(names) < 2 or not all(names):
        return [clause]
    if joint == _LISTING:
        # "Tick Terms and conditions" names one box, unless each part is a name by itself.
        shown = set(map(spelling, labels))
        if spelling(masked.value(names[-1])) not in shown:
            names[-1] = pattern(_OF_THEM_ALL).sub("", names[-1])
        first = units(masked.value(names[0]))  # It may follow a noun: "Select users Ann and Bo".
        spelt = [
            ["".join(first[at:]) for at in range(6)],
            *([spelling(masked.value(n))] for n in names[1:]),
        ]
        if not all(
            shown.intersection(each) - {""} or n.startswith("第")
            for n, each in zip(names, spelt, strict=True)
        ):
            return [clause]
    words = [units(masked.value(name)) for name in names]
    seams = ["".join((*one[-2:], *other[:2])) for one, other in pairwise(words)]
    if any(all(seam in spelling(label[:200]) for seam in seams) for label in labels):
        return [clause]
    return [
        replace(
            clause,
            text=f"{verb.strip()} {name}",
            verb=kind,
            rest=name,
            on_the_way=more > 0 and joint != _LISTING,
        )
        for more, name in zip(range(len(names) - 1, -1, -1), names, strict=True)
    ]
