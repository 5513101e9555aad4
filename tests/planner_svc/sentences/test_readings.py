import random
from pathlib import Path

import pytest

from planner_svc.rules import compile_sentence
from planner_svc.rules.checking.grammar.numbers import digits
from tests.support.notation import written
from trodden_core.cases.checks import kind_of
from trodden_core.cases.values import Values
from trodden_core.v1.planner_pb2 import CompileRequest


def lines(name):
    text = Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if not line.startswith("#")]


READINGS = dict(line.split(" => ") for name in ("english", "chinese") for line in lines(name))
REFUSED = lines("refused")


def compiled(sentence):
    return compile_sentence(CompileRequest(sentence=sentence))


def reading(sentence):
    return written(compiled(sentence).checks)


def test_sentences_are_read_as_meant():
    assert {sentence: reading(sentence) for sentence in READINGS} == READINGS


def test_their_checks_can_be_run():
    plain = [sentence for sentence in READINGS if "${" not in sentence][::3]
    checks = [check for sentence in plain for check in compiled(sentence).checks]
    assert [(c.sentence, p) for c in checks if (p := kind_of(c).problem(Values([])))] == []


@pytest.mark.parametrize("sentence", REFUSED)
def test_a_refusal_offers_a_form_that_compiles(sentence):
    answer = compiled(sentence)
    assert not answer.checks
    assert compiled(answer.problem.partition("; this form works: ")[2]).checks


@pytest.mark.parametrize(
    ("sentence", "said"),
    [
        ('"Ivy" is shown and the layout looks fine', 'check "the layout looks fine" in'),
        ('The layout is fine and "Ivy" is shown', 'check "The layout is fine" in'),
        ("Sign-up succeeds", "only a model"),
        ("注册成功", "only a model"),
        ('"Ivy" is shown in red', 'this form works: "Ivy" is shown'),
        ('"Ivy" is not shown in red', 'this form works: "Ivy" is not shown'),
        ('After a reload "Ivy" is shown', "a step of its own"),
        ("The stock goes down by 1", "give the value"),
        ("The total is correct", '"correct" takes judgement'),
        ("The total is correct", 'this form works: The total is "…"'),
        ("The results are limited to Oslo", '"are limited to Oslo" is not understood'),
        ("The results are limited to Oslo", 'this form works: page contains "Oslo"'),
        ("列表显示“绿萝”，排版整齐", 'check "排版整齐" in'),
    ],
)
def test_a_refusal_names_the_part_and_the_reason(sentence, said):
    assert said in compiled(sentence).problem


SUBJECTS = ("the Sow button", "the Frost switch", '"Ivy"', "the Notes field", "the stock of Ivy")
PREDICATES = {
    "the Sow button": ("enabled", "visible", "shown in the dialog", "greyed out"),
    "the Frost switch": ("checked", "turned off", "disabled"),
    '"Ivy"': ("displayed", "in the Beds table", "first in the list", 'listed before "Oak"'),
    "the Notes field": ('"dry"', "empty", "focused"),
    "the stock of Ivy": ("12", "at least 3", "$4.50"),
}
CLAIMS = [(subject, predicate) for subject in SUBJECTS for predicate in PREDICATES[subject]]
CHINESE = [
    *(("页面", "显示“绿萝”"), ("列表中", "有3条记录"), ("“绿萝”", "在列表中"), ("“绿萝”", "可见")),
    *(
        ("播种按钮", "可点击"),
        ("备注输入框", "为空"),
        ("绿萝的库存", "是12"),
        ("网址", "包含 /beds"),
    ),
    *(("", "跳转到苗床页面"), ("弹窗", "关闭"), ("列表", "按价格升序排列"), ("", "出现错误提示")),
]


@pytest.mark.parametrize("seed", range(4))
def test_framing_changes_nothing(seed):
    pick = random.Random(seed).choice
    for subject, predicate in CLAIMS:
        before = pick(["", "Verify that ", "Then ", "Make sure ", "Expected: ", "I can see that "])
        verb = pick(["is now", "should be", "is still", "must still be", "will be", "remains"])
        framed = f"{before}{subject} {verb} {predicate}{pick(['', '.', ' as expected', ' again'])}"
        assert reading(framed) == reading(f"{subject} is {predicate}") != "", framed
    for subject, predicate in CHINESE:
        before = pick(["", "验证", "检查", "预期：", "此时"])
        framed = f"{before}{subject}{pick(['应该', '仍然', '应', '会', '已经'])}{predicate}。"
        assert reading(framed) == reading(subject + predicate) != "", framed


def holds_of_opposites(one, other):
    """Whether two readings differ only as a claim and its denial do."""
    pairs = [("enabled", "disabled"), ("visible", "hidden"), (" checked", " unchecked")]
    pairs += [(r"[^\s*$]", r"[\S]")]
    flipped = {one.replace(a, b) for pair in pairs for a, b in (pair, pair[::-1])} - {one}
    return other in {*flipped, f"not {one}", f"{one} absent", one.removeprefix("not ")} - {one}


def test_negation_flips_a_check():
    for subject, predicate in CLAIMS:
        plain = reading(f"{subject} is {predicate}")
        for verb in ("is not", "isn't", "should not be", "is no longer", "must never be"):
            assert holds_of_opposites(plain, reading(f"{subject} {verb} {predicate}")), (
                plain,
                verb,
            )
    for subject, predicate in CHINESE:
        for denial in ("不", "不再", "不应该", "不会"):
            denied = reading(subject + denial + predicate)
            assert holds_of_opposites(reading(subject + predicate), denied), (predicate, denial)


QUALIFIERS = (
    *("sometimes", "not", "never", "only", "twice", "in red", "in the footer", "except", "almost"),
    *("partly", "briefly", "below Oak", "for Ann", "without", "hardly", "unless", "no", "wrongly"),
    *("不", "没有", "只", "偶尔", "几乎", "在页脚", "两次", "除了", "部分", "红色", "未"),
)


@pytest.mark.parametrize("seed", range(2))
def test_no_word_is_dropped(seed):
    chance = random.Random(seed)
    same = []
    for sentence in chance.sample(sorted(READINGS), 100):
        gaps = [at for at, c in enumerate(sentence) if c == " " or c in "“显为包有出按"]
        at = chance.choice(gaps or [0])
        word = chance.choice([each for each in QUALIFIERS if each.isascii() == sentence.isascii()])
        changed = sentence[:at] + " " * word.isascii() + word + sentence[at:]
        if word == "红色" and sentence[at] == "“":  # It only helps to find what is quoted.
            continue
        # "Only 3 rows" are 3 rows.
        if word not in ("only", "只") or "count" not in READINGS[sentence]:
            same += [changed] * (reading(changed) == READINGS[sentence])
    assert same == []


@pytest.mark.parametrize(
    "text",
    ["not shown, or is it?", "3 rows; the URL", "没有错误，且为空", "a: b and c", "${x} $${y}"],
)
def test_a_quotation_is_never_grammar(text):
    for sentence, checks in READINGS.items():
        for name in ('"Fern"', "“绿萝”"):
            if name in sentence and name[1:-1] not in sentence.replace(name, ""):
                changed = sentence.replace(name[1:-1], text)
                assert reading(changed) == checks.replace(name[1:-1], text)


@pytest.mark.parametrize("seed", range(3))
def test_any_words_get_checks_or_a_refusal(seed):
    chance = random.Random(seed)
    sentences = sorted(READINGS)
    for _ in range(60):
        parts = [s[chance.randrange(len(s)) :][: chance.randint(1, 24)] for s in sentences]
        answer = compiled(chance.choice([" ", "", ", "]).join(chance.sample(parts, 3)))
        assert bool(answer.checks) != bool(answer.problem)


@pytest.mark.parametrize(
    "piece",
    ['"a" and ', "a ", "in the a ", "is not ", "的", "在列表中", "is in order, ", "，", "1 "],
)
def test_a_long_run_of_one_word_is_refused(piece):
    for length in (60, 1900):
        assert compiled(f"{piece * (length // len(piece))} looks fine").problem


def test_numbers_in_words():
    words = [
        "zero",
        "seventeen",
        "forty-two",
        "twice",
        "十",
        "十二",
        "两",
        "二十",
        "一百零五",
        "一百五",
    ]
    assert list(map(digits, words)) == ["0", "17", "42", "2", "10", "12", "2", "20", "105", "150"]
