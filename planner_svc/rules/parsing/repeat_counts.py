"""Parses how many times a clause is to be done, as in "twice" or "3 times"."""

from planner_svc.rules.parsing.patterns import pattern, trim
from trodden_core.lexicon.ordinals import NUMERALS

_ENGLISH = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {
    **{word: count for count, word in enumerate(_ENGLISH, 1)},
    **{word: count for count, word in enumerate(NUMERALS, 1)},
    "once": 1,
    "a bit": 1,
    "a little": 1,
    "twice": 2,
    "两": 2,
    "thrice": 3,
}
_NUMBER = r"(?<![\d.])[1-9]\d?"
_CHINESE = rf"(?<![第每{NUMERALS}百两])({_NUMBER}|[{NUMERALS}两]) ?[次下遍]"
_COUNTED = (
    rf"(?<!ty)(?<!hundred) ({_NUMBER}|{'|'.join(_ENGLISH)}) ?(?:more )?times?(?: in a row)?$",
    r" (once|twice|thrice|a bit|a little)(?: in a row)?$",
    rf"{_CHINESE}$",
)
_AFTER_THE_VERB = rf"((?:连续?)?(?![a-z])<tap|long_press>){_CHINESE}(.+)"
_UNREAD = r"(?<=\w )(?:times|twice|thrice)\b|(?<![再这])次(?!确认)"


def repetitions(text: str) -> tuple[str, int]:
    """The text without its "twice", "three times" or 连续…3次, and how many times that is."""
    if said := next(filter(None, (pattern(form).search(text) for form in _COUNTED)), None):
        if pattern("[,，] ?<subject>|<reason>").search(text):  # As in "…, we paid it twice".
            return text, 1
        text, count = text[: said.start()], said[1]
    elif said := pattern(_AFTER_THE_VERB).fullmatch(text):
        text, count = said[1] + said[3], said[2]
    else:
        return text, 1
    text = pattern(r"^(?:连续|连(?=[点按])|重复(?=[点按]))").sub("", trim(text))
    return text, _COUNTS.get(count.lower()) or int(count)


def unread_count(text: str, label: str = "") -> bool:
    """Whether it still speaks of times, as in "a few times", and not as the label does."""
    own = label.lower()
    counts = pattern(_UNREAD).finditer(text.lower())
    # In "the lower of the two 9 AM times" the word before it ends the label.
    return any(
        m[0] not in own and not set(text[: m.start()].lower().split()[-1:]) & set(own.split())
        for m in counts
    )
