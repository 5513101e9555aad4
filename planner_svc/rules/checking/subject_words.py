"""A subject's words as tokens, in which the screen's names are looked for."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from planner_svc.rules.parsing.masked_text import MaskedText, is_mask
from trodden_core.language.names import asks_the_same, caption_names, row_names
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.ordinals import ORDINAL, position
from trodden_core.lexicon.terms import is_han, spelling
from trodden_core.text import fold_lines, phrase_spans

Tokens = frozenset[int]

NEWEST = 0
_TOKEN = re.compile(r"[\u3400-\u9fff]|\d+|[^\W\d_\u3400-\u9fff]+")
_LONGEST_NAME = 16
_ROW_NOUN = r"(?:row|line|item|entry|result|record|card|column)"
_PLACES = re.compile(
    r"(?<![a-z\d])(?:(?P<back>second|2nd|next|third|3rd)[ -](?:to[ -]|from[ -])?last\b|"
    rf"(?P<top>top|topmost)(?= {_ROW_NOUN}\b)|(?P<bottom>bottom)(?= {_ROW_NOUN}\b)|"
    r"(?:(?<=row )|(?<=line )|(?<=column ))(?P<number>\d{1,3})\b|"
    r"(?P<newest>(?:latest|newest|most recent)(?= [a-z]+(?<!s)\b)|最[新近]的?一[条个项篇笔次])|"
    r"(?P<first>首(?=[行条列项位]))|(?P<last>末(?=[行条列项位])))"
)
_A_COUNT = re.compile(r"^(?:total )?(?:number|no\.) of (?=\w)|(?<=\w)(?: count|总数|数量)$", re.I)
_ORDINAL = re.compile(rf"(?<![a-z\d]){ORDINAL}", re.ASCII)
_GRAMMAR = (
    "the, a, an, this, that, its, my, our, your, of, in, on, at, for, under, inside, within, from, "
    "s, all, every, each, total, current, shown, displayed, listed, visible, value, text, content, "
    "page, screen, named, called, titled, labeled, labelled, data, whose, where, is, with, "
    "的, 中, 里, 里面, 内, 上, 下, 下面, 在, 该, 这个, 那个, 这, 那, 所有, 全部, 每, 每一, 每个, "
    "当前, 值, 内容, 页面, 页, 这一, 那一, 现在, 目前, 所在, 对应, 显示, 名为, 为, 是, "
    "一, 个, 本, 张, 篇, 件, 位, 笔, 款"
)
_NOUNS = {
    "row": "row, line, item, entry, card, tile, record, one, 行, 条, 项, 卡片, 记录, 条目, 数据",
    "result": "result, search result, match, hit, 结果, 搜索结果, 查询结果",
    "column": "column, 列, 栏",
    "field": "filter, criterion, setting, 筛选, 条件, 筛选条件, 过滤器",
    "value": "cell, figure, number, count, amount, 单元格, 格, 数值, 数量, 数",
    "section": "card, box, block, widget, group, 卡片, 区, 栏",
    "option": "option, choice, selected, chosen, selection, 选项, 可选项, 选中, 已选, 所选",
}
_NOUN_LISTS = {
    "list": ("part_list", "part_table"),
    "result": ("part_results",),
    "section": ("part_section",),
    "form": ("part_form",),
    "aside": ("part_aside",),
    "footer": ("part_footer",),
    "navigation": ("part_navigation",),
    "dialog": ("dialog",),
    "field": ("field", "dropdown", "multiline"),
    **{kind: (kind,) for kind in ("button", "link", "toggle", "tab", "image")},
}


class Mention(NamedTuple):
    """Tokens that say a name. The cost grows with how freely they say it."""

    tokens: Tokens
    cost: int = 0


class Place(NamedTuple):
    tokens: Tokens
    number: int  # From 1, or from -1 for the last, or NEWEST.
    counts: frozenset[str]  # The kinds that the noun beside it may stand for.


class Rest(NamedTuple):
    """What the names leave over, grammar aside."""

    nouns: list[frozenset[str]]  # For each noun, the kinds that it may stand for.
    noun_spans: dict[range, frozenset[str]]
    unknown: list[range]


class SubjectWords:
    def __init__(self, masked: MaskedText) -> None:
        self.text, self._quotations = "", list[range]()
        for quoted, characters in groupby(masked.text, is_mask):
            part = "".join(characters)
            for piece in map(masked.value, part) if quoted else [part]:
                folded = fold_lines(piece).replace("\n", " ")
                if quoted:
                    self._quotations.append(range(len(self.text), len(self.text) + len(folded)))
                self.text += f"{folded} " if folded else ""
        self._spans = [found.span() for found in _TOKEN.finditer(self.text)]
        self.all = frozenset(range(len(self._spans)))
        self.quoted = self._within(self._quotations)
        self._spelt: dict[str, list[Tokens]] = {}
        for start in self.all:
            for end in range(start + 1, min(start + _LONGEST_NAME, len(self.all)) + 1):
                spelt = spelling(self.written(range(start, end)))
                self._spelt.setdefault(spelt, []).append(frozenset(range(start, end)))
        short = (t for each in self._spelt.values() for t in each if len(t) <= 4)
        self._short = [(t, self.written(t)) for t in short if t.isdisjoint(self.quoted)]
        self._concepts = lexicon().concepts(self.text)
        self.places = list(self._find_places())
        self.rest, self.caption = cache(self._rest), cache(self._caption)

    @property
    def quotations(self) -> list[str]:
        return [self.text[each.start : each.stop] for each in self._quotations if each]

    def written(self, tokens: Iterable[int]) -> str:
        own = sorted(at for at in tokens if at in self.all)
        return self.text[self._spans[own[0]][0] : self._spans[own[-1]][1]] if own else ""

    def datum(self, text: str) -> list[Mention]:
        """Where they give a row's text, character for character."""
        return [
            Mention(tokens, min(cost, 1))
            for cost, name in enumerate(row_names(text))
            for tokens in self._literal(name)
        ]

    def opening(self, title: str) -> list[Mention]:
        """A quotation of the first words of a long heading."""
        quoted = ((q, self.text[q.start : q.stop]) for q in self._quotations)
        return [
            Mention(tokens, 4)
            for stretch, text in quoted
            if len(tokens := self._within([stretch])) > 1 and not text[-1].isdigit()
            if any(start == 0 for start, _ in phrase_spans(fold_lines(title), text))
        ]

    def pair(self, caption: str, text: str) -> list[Mention]:
        """Where they give a cell after its column, as in "order 1003" or 编号为1003."""
        return [
            Mention(tokens, value.cost)
            for value in self.datum(text)
            for name in self.caption(caption)
            if max(name.tokens) < min(value.tokens)
            and self.written(range(max(name.tokens) + 1, min(value.tokens)))
            in ("", "is", "为", "是")
            and (tokens := frozenset(range(min(name.tokens), max(value.tokens) + 1)))
        ]

    def _caption(self, text: str) -> list[Mention]:
        """Where they give a caption or a title: as written, in another spelling, or by meaning."""
        names = caption_names(text)
        if names and (counted := _A_COUNT.sub("", names[-1])) != names[-1]:
            names = (*names, counted)
        found = [Mention(t, min(n, 1)) for n, name in enumerate(names) for t in self._literal(name)]
        for name in [] if any(map(str.isdigit, names[-1] if names else "")) else names:
            spelt = spelling(name)
            plurals = [spelt, f"{spelt}e"] if spelt else []
            found += [Mention(t, 1) for each in plurals for t in self._spelt.get(each, ())]
            found += [Mention(t, 3) for t, own in self._short if asks_the_same(name, own)]
            if self._concepts & lexicon().concepts(name) and len(name) <= 2 * _LONGEST_NAME:
                found += [
                    Mention(t, 3) for t, own in self._short if lexicon().same_meaning(own, name)
                ]
        return sorted(
            {each.tokens: each for each in reversed(found)}.values(), key=lambda m: m.cost
        )

    def _literal(self, name: str) -> Iterator[Tokens]:
        for start, end in phrase_spans(self.text, name) if len(name) <= 2 * len(self.text) else ():
            touched = [q for q in self._quotations if q.start < end and start < q.stop]
            whole = all(start <= q.start and q.stop <= end for q in touched)
            if whole and (tokens := self._within([range(start, end)])):
                yield tokens

    def _within(self, stretches: list[range]) -> Tokens:
        spans = enumerate(self._spans)
        return frozenset(at for at, (start, _) in spans if any(start in s for s in stretches))

    def _find_places(self) -> Iterator[Place]:
        taken = self.quoted
        for found in (*_PLACES.finditer(self.text), *_ORDINAL.finditer(self.text)):
            tokens = self._within([range(*found.span())])
            if tokens and taken.isdisjoint(tokens):
                taken |= tokens
                beside = min(tokens) - 1 if found.lastgroup == "number" else max(tokens) + 1
                counts = self._known_at(beside, self.all - tokens)[1]
                yield Place(tokens, _number(found), counts - {""})

    def _rest(self, used: Tokens) -> Rest:
        rest, free, at = Rest([], {}, []), self.all - used, 0
        while at < len(self.all):
            size, kinds = self._known_at(at, free)
            if size and "" not in kinds:
                rest.nouns.append(kinds)
                rest.noun_spans[range(at, at + size)] = kinds
            elif not size and at in free:
                goes_on = rest.unknown and rest.unknown[-1].stop == at
                rest.unknown.append(range(rest.unknown.pop().start if goes_on else at, at + 1))
            at += size or 1
        return rest

    def _known_at(self, start: int, free: Tokens) -> tuple[int, frozenset[str]]:
        """The length of the grammar or noun that begins there, and its kinds: "" for grammar."""
        for end in range(start + 4, start, -1):
            tokens = range(start, end)
            usable = free.issuperset(tokens) and self.quoted.isdisjoint(tokens)
            if usable and (kinds := _known_words().get(spelling(self.written(tokens)))):
                return end - start, kinds
        return 0, frozenset()

    def is_one_word(self, tokens: range) -> bool:
        """An English word, or a few Chinese characters that say nothing of a state."""
        word = self.written(tokens)
        if not self.quoted.isdisjoint(tokens) or not word.isalpha():
            return False
        return (
            len(tokens) <= 3 and word[0] not in "已未待不无" if is_han(word) else len(tokens) == 1
        )


def _number(found: re.Match[str]) -> int:
    if found.re is _ORDINAL:
        return position(found)
    if found["newest"]:
        return NEWEST
    if found["back"]:
        return -3 if found["back"] in ("third", "3rd") else -2
    return int(found["number"] or (1 if found["top"] or found["first"] else -1))


@cache
def _known_words() -> dict[str, frozenset[str]]:
    lists = {"": _GRAMMAR.split(", ")} | {kind: own.split(", ") for kind, own in _NOUNS.items()}
    for kind, names in _NOUN_LISTS.items():
        lists.setdefault(kind, []).extend(w for name in names for w in lexicon().grammar[name])
    known: dict[str, frozenset[str]] = {}
    for kind, words in lists.items():
        for word in map(spelling, words):
            known[word] = known.get(word, frozenset()) | {kind}
    return known
