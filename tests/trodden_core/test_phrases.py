import random

import pytest

from trodden_core.text import contains, has_phrase, signed_numbers
from trodden_core.text.negation import may_state, states


def pairs(table):
    """Each line reads `phrase < text`, and ¶ stands between the cells of a row."""
    lines = (line.strip().replace(" ¶ ", "\n") for line in table.strip().splitlines())
    return [tuple(line.split(" < ")) for line in lines]


@pytest.mark.parametrize(
    ("phrase", "text"),
    pairs("""
    sown < Seeds SOWN.
    sown < Auto-sown (twice)
    Ivy < Ivy's pots
    Pots: 7 < Pots: 7. Well done
    7 < 7cm, or so
    7 < Bed-7
    7.50 < Costs $7.50!
    -7 < Low: −7 °C
    3 May < 1 - 3 May
    Tray 15 < Tray 15 128 cells
    ivy@example.org < Write to ivy@example.org.
    Ivy 7 < Ivy ¶ 7 ¶ 200
    播种 < 种子已播种完毕
    7 < 共7盆
    Ivy < 欢迎Ivy回来
    编号：41 < 编号：41，2盆
    """),
)
def test_a_phrase_is_found_whole(phrase, text):
    assert has_phrase(text, phrase)


@pytest.mark.parametrize(
    ("phrase", "text"),
    pairs("""
    sown < Unsown
    pot < pots
    can < We can't
    Bed A < Bed A1
    Grade A < Grade A-
    C < C++
    ivy < ivy_2
    Pots: 7 < Pots: 70
    Pots: 7 < Pots: 7.5
    Pots: 7 < Pots: 7,000
    Pots: 7 < Pots: 7 000
    Pots: 7 < Pots: 7K
    Bed 7 < Bed 7B
    99 < 99+
    7 pots < 17 pots
    7 kg < 0.7 kg
    7 kg < .7 kg
    7 < B7
    7 °C < −7 °C
    $7 < -$7
    7.00 < -€7.00
    7 < Owed: - 7
    250 € < 1 250 €
    04-03 < 2031-04-03
    9:15 < 9:15:30
    ivy@example.org < poison.ivy@example.org
    plan.pdf < plan.pdf.bak
    7元 < 余额-7元
    共7 < 共7万
    三盆 < 十三盆
    """),
)
def test_a_part_of_a_word_or_number_is_not_found(phrase, text):
    assert not has_phrase(text, phrase)


@pytest.mark.parametrize(
    ("phrase", "text"),
    pairs("""
    watered < Not watered
    watered < The bed couldn’t be watered
    watered < It has not yet been fully watered
    watered < No beds were watered
    watered < None of the beds in the shed were watered
    watered < 0 of 4 beds watered
    watered < Watered 0 of 4 beds
    watered < Watered: no
    watered < Not all beds were watered
    watered < Neither bed was watered
    watered < Watered nothing
    watered < The bed could not be ¶ watered
    in stock < No longer in stock
    hardy < Non-hardy
    Ivy < Failed to add "Ivy"
    Ivy < Nothing found for Ivy
    Ivy < "Ivy" was not found
    Watering < Watering failed
    浇水 < 尚未浇水
    浇水 < 浇水失败
    成功 < 浇水未成功
    成功 < 未浇水成功
    浇水成功 < 花盆没有浇水成功
    提交 < 未能成功提交
    绿萝 < 没有找到“绿萝”
    可用 < 暂不可用
    """),
)
def test_a_denied_phrase_is_not_stated(phrase, text):
    assert has_phrase(text, phrase)
    assert not states(text, phrase)


@pytest.mark.parametrize(
    ("phrase", "text"),
    pairs("""
    not watered < Ivy was not watered
    could not be watered < No, it could not be watered
    watered < No pests found, bed watered
    watered < Not fed but watered
    watered < Watered without trouble
    watered < Not watered. Now watered.
    watered < No ¶ Watered
    watered < Bed no. 4 watered
    watered < Beds not under glass were watered
    watered < "Forget me not" watered
    watered < Forget-me-not watered
    Join < Not a member? Join
    5512 < Do not share the code 5512
    3 May < You will not be billed until 3 May
    Gold plan < No fees on the Gold plan
    frost < Could not sow because of frost
    花盆 < 不锈钢花盆
    喷头 < 无线喷头
    已浇水 < 未开花的绿萝已浇水
    添加成功 < 未来花园添加成功
    浇水成功 < 没有虫害，浇水成功
    未浇水 < 绿萝尚未浇水
    """),
)
def test_a_negation_elsewhere_denies_nothing(phrase, text):
    assert states(text, phrase)


@pytest.mark.parametrize(
    ("phrase", "text"),
    pairs("""
    Pest < Pests: 2
    Ivy < Could not remove Ivy
    Ivy < Ivy: 0
    valid date < That is not a valid date
    为空 < 名称不能为空
    绿萝 < 无法删除绿萝
    """),
)
def test_what_may_be_there_is_not_absent(phrase, text):
    assert may_state(text, phrase)


@pytest.mark.parametrize(
    ("phrase", "text"),
    pairs("""
    Bed 3 < Bed 30
    Rose < Rosemary
    sown < Unsown
    sown < Not sown
    pest < No pests
    pest < Done, 0 pests
    pest < Pests: 0
    错误 < 0 个错误
    """),
)
def test_another_word_or_a_count_of_none_is_absent(phrase, text):
    assert not may_state(text, phrase)


def test_numbers_are_compared_by_value():
    assert signed_numbers("-$1,200.50, +3 or 40.00 of 100") == {"-1200.5", "3", "40", "100"}


def test_each_rule_implies_the_looser_ones():
    draw = random.Random(5)
    pieces = ["not", "no", "ivy", "s", "7", "0", " ", " ", " ", "-", ".", ",", "'", "$", "未", "盆"]
    for _ in range(3000):
        text = "".join(draw.choices(pieces, k=draw.randint(1, 9)))
        start = draw.randrange(len(text))
        phrase = text[start : draw.randint(start + 1, len(text))]
        assert states(text, phrase) <= has_phrase(text, phrase) <= contains(text, phrase)
        assert has_phrase(text, text) == states(text, text) == may_state(text, text)
        assert has_phrase(text, text) == bool(text.strip())


def test_a_number_is_found_only_as_itself():
    draw = random.Random(6)

    def number():
        return f"{draw.choice(['', '-'])}{draw.choice([1, 11, 110, 1100]):,}" + draw.choice(
            ["", ".1", ".11"]
        )

    for _ in range(2000):
        shown, wanted = number(), number()
        line = draw.choice(["{}", "Sum: {}.", "({} kg)", "合计{}元"]).format(shown)
        assert states(line, wanted) == may_state(line, wanted) == (shown == wanted)


def test_a_denial_reaches_into_what_it_reports():
    assert not states("We could not confirm that it was planted", "planted")


@pytest.mark.parametrize(
    ("phrase", "promised", "done"),
    [
        ("shipped", "It will be shipped on Monday", "It was shipped on Monday"),
        ("approved", "We write once your leave is approved", "Your leave is approved"),
        ("Refunded", "Partially refunded", "Fully refunded"),
        ("签收", "待签收", "本人签收"),
        ("上传成功", "上传成功后可预览", "上传成功，可预览"),
    ],
)
def test_a_promise_or_a_condition_states_no_outcome(phrase, promised, done):
    assert not states(promised, phrase)
    assert states(done, phrase)


@pytest.mark.parametrize("space", [" ", "\u00a0", "\u202f"])
def test_a_group_of_digits_may_belong_to_a_longer_number(space):
    text = f"Flown: 7{space}250 miles"
    assert states(text, "7 250 miles")
    assert not states(text, "250 miles")
    assert not states(text, "Flown: 7")
    assert may_state(text, "250 miles")
