import os
from pathlib import Path

import pytest

import trodden_core.lexicon
from trodden_core.lexicon import LexiconError, lexicon
from trodden_core.lexicon.files import read_entries

BUILT_IN = sorted((Path(trodden_core.lexicon.__file__).parent / "data").glob("*.yaml"))


def test_words_are_stemmed_segmented_and_split():
    words = lexicon().words
    assert words("btnAddToCart") == words("add_to_cart") == ("add", "cart")
    assert words("Watering the plants") == words("watered plant")
    assert words("获取验证码按钮") == ("获取", "验证码")


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Sign in", "LOG IN", True),
        ("Sign in", "登录", True),
        ("Cart (3)", "Basket (12)", True),
        ("Add to bag", "加入购物车", True),
        ("×", "×", True),
        ("Save", "Saved", False),
        ("Save", "Save and add another", False),
        ("Page 1", "Page 2", False),
        ("", "", False),
    ],
)
def test_same_meaning(one, other, same):
    assert lexicon().same_meaning(one, other) is same


@pytest.mark.parametrize(
    ("asked", "offered", "opposed"),
    [
        ("Log in", "Sign out", True),
        ("add the plant", "Remove", True),
        ("关注", "取消关注", True),
        ("收藏", "取消收藏", True),
        ("Save", "Don't save", True),
        ("不保存", "保存", True),
        ("Pin", "Unpin", True),
        ("Confirm the deletion", "No, keep it", True),
        ("Confirm the deletion", "Yes, delete it", False),
        ("Remove the Add-on", "Remove", False),
        ("取消搜索", "取消", False),
        ("Save", "Help", False),
    ],
)
def test_opposed(asked, offered, opposed):
    assert lexicon().opposed(asked, offered) is opposed


def test_what_a_label_may_do():
    known = lexicon()
    labels = ["Delete all", "退出登录", "Add to cart", "保存", "Saved items", "Help"]
    assert [label for label in labels if known.destructive(label)] == labels[:2]
    assert [label for label in labels if known.commits(label)] == labels[:4]
    assert known.sounds_like_error("Couldn't reach the server")
    assert not known.sounds_like_error("Rate this app")
    assert known.means("请输入密码", "password")


@pytest.mark.parametrize(
    ("identifier", "meaning"),
    [
        ("ic_arrow_back", "back"),
        ("fa fa-trash", "delete"),
        ("search_close_btn", "close"),
        ("×", "close"),
        ("⋮", "more"),
        ("divider", ""),
        ("", ""),
    ],
)
def test_icons(identifier, meaning):
    assert lexicon().icon(identifier) == meaning


def test_the_built_in_files_are_valid_yaml_that_a_user_could_have_written():
    entries = read_entries(BUILT_IN)
    twice = read_entries(BUILT_IN, BUILT_IN)
    assert twice == {
        s: {n: items * 2 for n, items in lists.items()} for s, lists in entries.items()
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_users_extend_it_with_files_as_they_save_them(tmp_path, monkeypatch, encoding):
    words, traits = tmp_path / "words.yaml", tmp_path / "traits.yaml"
    words.write_bytes(
        "concepts:\r\n  cart: 菜篮，tote\r\n  uproot:\r\n  - uproot\r\n  - off\r\n".encode(encoding)
    )
    traits.write_text("traits: {destructive: [uproot]}\nopposites:\n  uproot: add\nicons:\n")
    assert not lexicon().same_meaning("Tote", "Cart")
    monkeypatch.setenv("TRODDEN_LEXICON", os.pathsep.join([str(traits), str(words)]))
    assert lexicon().same_meaning("Tote", "菜篮")
    assert lexicon().destructive("Off")
    assert lexicon().opposed("Add", "Uproot")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            "concept:\n  cart: tote\n",
            r'mine.yaml:1: unknown section "concept"; did you mean "concepts"',
        ),
        (
            "opposites:\n\n  add: delet\n",
            r'mine.yaml:3: unknown concept "delet"; did you mean "delete"',
        ),
        ("grammar:\n  taps: poke\n", r'mine.yaml:2: unknown name under grammar "taps"'),
        ("concepts:\n  cart:\n    a: b\n", r"mine.yaml:3: expected sections of named lists"),
        ("- cart\n", r"mine.yaml:1: expected sections of named lists"),
        ("concepts:\n  cart: [a\n  b: c\n", r"mine.yaml:3: "),
        ("#" * 1_000_001, r"mine.yaml: .* at most 1,000,000 bytes"),
        (None, r"mine.yaml: cannot read"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_named_with_its_line_and_cause(tmp_path, monkeypatch, content, message):
    if content is not None:
        (tmp_path / "mine.yaml").write_text(content)
    monkeypatch.setenv("TRODDEN_LEXICON", str(tmp_path / "mine.yaml"))
    with pytest.raises(LexiconError, match=message):
        lexicon()
