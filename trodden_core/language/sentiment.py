"""Classifies an app's message as a success, a failure or a validation rule."""

import re
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache

from trodden_core.lexicon import Lexicon, fixed_lexicon
from trodden_core.text import fold_lines
from trodden_core.text.negation import clause_before, is_denied, is_negated, is_ruled_out


class Sentiment(Enum):
    NONE = "none"
    GOOD = "good"
    BAD = "bad"
    """It says that something failed or was refused."""
    RULE = "rule"
    """It says what a value must be, as both a complaint and a hint do."""
    MIXED = "mixed"
    """It may be either: "2 of 3 saved", "Sent, but not yet received"."""


_LONGEST = 400
_QUOTATION = re.compile(r'(?<![a-z])"[^"]*"(?![a-z])')
_CLAUSES = re.compile(r"[.;!,。、]+(?!\w)|[,;!。](?=[^\x00-\x7f])|\n| - |—")
_QUESTION = re.compile(r"[^.!?。]*\?")
_THANKS = re.compile(r"thank|[感谢]谢")
_RECEIPT = re.compile(r"thank|[感谢]谢|received|got it|收到")
"""It says that a request has arrived, and not what came of it."""
_SHARE = re.compile(r"(?<![\d/])(\d+) ?(?:of|out of|/) ?(\d+)(?![\d/])")
_NOT_YET = re.compile(
    r"\b(?:be|being|before|until|if|once|when|after|unless|whether|last|already|previously"
    r"|partly|partially|almost|only|recently)\b|[将待若]|如果|正在|是否|部分|上次"
)
_CONTRAST = re.compile(
    r"\b(?:but|however|except|(?:al)?though|instead|therefore|(?<!can )still)\b"
    r"|, so (?!you can|feel free)|但|不过|然而|可惜|所以|因此|(?:仍然?|依然)(?![可然])"
)
"""A clause that limits the news, or draws a consequence from something else."""
_DETERMINER = re.compile(r"\b(?:the|your|an?|any|this|these) $")
_OWN_VERB = re.compile(r"(?: [a-z]+){1,2} (?:is|are|was|were|has|have|will|can|must)\b")
_LATER = re.compile(r'\bwill\b|"ll\b|\bsoon\b|\bshortly\b|\bon (?:its|the) way|[将会祝]|尽快')
_UNDONE = re.compile(
    r'(?:cannot|can"t|can not) be (?:undone|reversed|recovered|restored)|(?:无法|不可)(?:撤销|恢复)'
)
_COULD_NOT = re.compile(
    r'\b(?:(?:could|did|was|were) ?n[o"]t|not able|unable)\b|[未没]能|[不未]成功|\bunsuccessful'
)
_REPORT = re.compile(
    r"(?:^|[.:!] )(?:(?:an? |unexpected |unknown |internal |network |server |fatal |[a-z]+ )?"
    r"(?:server )?error(?: occurred| has occurred|:|!|\.?$| \(?\d| while|(?<=^error) [a-z]+ing )"
    r'|oops|failed to|(?:sorry, )?(?:we |you )?(?:(?:could|can) ?n[o"]?t|unable to)\b'
    r"|invalid\b|incorrect\b|wrong\b|there (?:was|were) (?:an?|\d+) (?:error|problem))"
    r"|\b(?:(?<=[a-z\d] )failed(?=$|[.:,!(]| (?:to|with|because|due|for|\())|went wrong"
    r"|timed out|was unsuccessful|could ?n[o\"]t be|access denied"
    r"|(?:was|were|has been|have been) (?:not|rejected|refused|declined|denied)|not [a-z]+ed"
    r"|(?:has|session) expired)\b|\b[1-9]\d* errors?\b"
    r"|(?:失败|出错了?|错误|异常|超时|有误|不正确|无效|繁忙|过期|拒绝|不足|[不未]成功)"
    r"(?=$|[,.:!。( ])|无法|未能"
)


def sentiment_of(text: str) -> Sentiment:
    return _sentiment(fixed_lexicon(), text)


def is_worded_as_a_failure(text: str) -> bool:
    """Whether it reports a failure, as "Why plans fail" is not."""
    return sentiment_of(text) is Sentiment.BAD and bool(_REPORT.search(_own_words(text)))


def is_plain(text: str) -> bool:
    """Whether it holds no negation, doubt or question that a colour could gloss over."""
    said = _own_words(text)
    return not (is_negated(said) or _NOT_YET.search(said) or said.endswith(("?", "...")))


def is_qualified(text: str) -> bool:
    """Whether a clause may take back what the message's styling says."""
    said = _own_words(text)
    first = _CLAUSES.split(said)[0]
    return bool(_CONTRAST.search(said) or (_RECEIPT.search(first) and _says_more(said)))


@lru_cache(maxsize=4096)
def _sentiment(words: Lexicon, text: str) -> Sentiment:
    said = _own_words(text)
    if len(said) > _LONGEST:
        return Sentiment.NONE
    said = _QUESTION.sub("", said)
    done = list(_spans(words, said, "succeeded"))
    good = [span for span in done if _is_reported(said, *span)]
    denied = any(is_denied(said, *span) and not _is_promise(said, span[0]) for span in done)
    bad = denied or _tells_of_trouble(words, said)
    if bad:
        plain = [span for span in good if not _THANKS.match(said, span[0])]
        return Sentiment.MIXED if plain else Sentiment.BAD
    if any(_spans(words, said, "rejection")) and not any(_spans(words, said, "nothing_found")):
        return Sentiment.MIXED if good else Sentiment.RULE
    short = any(int(share[1]) < int(share[2]) for share in _SHARE.finditer(said))
    if any(_spans(words, said, "regret")) or (done and (short or _CONTRAST.search(said))):
        return Sentiment.MIXED
    if good and _THANKS.search(said) and all(_RECEIPT.match(said, start) for start, _ in good):
        return Sentiment.MIXED if _says_more(said) else Sentiment.GOOD
    return Sentiment.GOOD if good else Sentiment.NONE


def _says_more(said: str) -> bool:
    """Thanks go with a refusal too, so no other clause may be left unread."""
    # Counted in bytes, since a Chinese clause says as much in fewer characters.
    rest = [part for part in _CLAUSES.split(said) if len(part.strip().encode()) > 12]
    return is_negated(said) or not all(_RECEIPT.search(x) or _LATER.search(x) for x in rest)


def _own_words(text: str) -> str:
    """Without the names that it quotes, and without the warning that comes with a question."""
    return _UNDONE.sub("are final", _QUOTATION.sub("_", fold_lines(text)))


def _tells_of_trouble(words: Lexicon, said: str) -> bool:
    for found in re.finditer(r"[a-z]+|错误|失败|异常", said):
        span = found.span()
        counted = is_ruled_out(said, *span) or re.match(r":? ?0(?![\d.,]\d)\b", said[span[1] :])
        if counted and words.sounds_like_error(found[0]):
            said = said[: span[0]] + " " * len(found[0]) + said[span[1] :]
    for start, end in _spans(words, said, "nothing_found"):
        said = said[:start] + " " * (end - start) + said[end:]
    refused = any(not is_denied(said, *span) for span in _spans(words, said, "refusal"))
    return (
        refused or words.sounds_like_error(said.replace('"', "'")) or bool(_COULD_NOT.search(said))
    )


def _is_reported(said: str, start: int, end: int) -> bool:
    lead = re.split(r"[.;!,。]", said[:start])[-1]
    # "Saved searches" and "Updated daily" are captions.
    caption = not lead.strip() and re.match(r" (?:(?!success)[a-z]+s|daily|by|on)$", said[end:])
    pending = _NOT_YET.search(lead) or said.startswith(("后", "率", "时", "的"), end)
    # In "The saved file is empty" the word only describes.
    describes = said[start:end].endswith(("ed", "sent")) and (
        _DETERMINER.search(lead) or (not lead.strip() and _OWN_VERB.match(said, end))
    )
    return not (caption or pending or describes or is_denied(said, start, end))


def _is_promise(said: str, start: int) -> bool:
    """ "Your address will not be published" reports nothing."""
    return bool(re.search(r'\b(?:will|won"t|never be)\b|不会', clause_before(said, start)))


def _spans(words: Lexicon, said: str, name: str) -> Iterator[tuple[int, int]]:
    return (found.span() for found in _phrases(words, name).finditer(said))


@lru_cache(maxsize=32)
def _phrases(words: Lexicon, name: str) -> re.Pattern[str]:
    phrases = sorted(map(fold_lines, words.grammar[name]), key=len, reverse=True)
    return re.compile(rf"(?<![a-z])(?:{'|'.join(map(re.escape, phrases))})s?(?![a-z])")
