import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trodden_core.secrecy.redaction import REDACTED, Redactor
from trodden_core.v1.tree_pb2 import Node, Tree

KEY = "vR8#nq2L-w05Tzk_p3"


def knowing(secret):
    redactor = Redactor()
    redactor.add({"${key}": secret})
    return redactor


def parts_of(secret, text):
    rest = re.sub(r"\s", "", REDACTED.sub("|", text)).lower()
    return [run for at in range(len(secret) - 5) if (run := secret[at : at + 6].lower()) in rest]


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.integers(0, 8), st.integers(14, 18), st.lists(st.integers(1, 7), min_size=18), st.data())
def test_no_six_characters_survive_however_a_secret_is_cut(start, end, sizes, data):
    rest, nodes = KEY[start:end], []
    for size in sizes:
        if piece := rest[:size]:
            nodes.append(Node(text=piece, inline=data.draw(st.booleans())))
        rest = rest[size:]
    tree = Tree(nodes=[Node(text="Your key"), *nodes, Node(text="Copy")])
    knowing(KEY).tree(tree)
    texts = [node.text for node in tree.nodes]
    assert (texts[0], texts[-1]) == ("Your key", "Copy")
    assert parts_of(KEY, "".join(texts)) == []


@pytest.mark.parametrize(
    ("secret", "shown"),
    [
        (KEY, "ends in w05Tzk_p3."),
        (KEY, " ".join(KEY)),
        (KEY, "密钥是vR8#nq2L开头"),
        ("JBSW4Y3DPEHPK3PX", "jbsw 4y3d pehp k3px"),
        ("JBSW4Y3DPEHPK3PX", "JBSW-4Y3D"),
        ("Lantern-5512-oak", "Lantern•••••"),
        ("Lantern-5512-oak", "Lanter"),
        ("correct horse battery staple", "correct horse battery"),
        ("床前明月光疑是地上霜", "口令：明月光疑是地"),
    ],
)
def test_a_part_is_hidden_once_and_for_all(secret, shown):
    redactor = knowing(secret)
    hidden = redactor.text(shown)
    assert "[part of a secret" in hidden and parts_of(secret, hidden) == []
    assert redactor.text(hidden) == hidden


@pytest.mark.parametrize(
    ("secret", "shown"),
    [
        ("Welcome2025!", "Welcome back, and welcome to 2025"),
        ("wrongpassword1", "Wrong password. Passwords are id_password1"),
        ("correct horse battery staple", "Correct answer: the battery is low"),
        ("testing123", "The latest ingredients, in testing"),
        ("Zorbex-demo-1", "Zorbex demo shop"),
        ("dashboard", "Dashboard and dashboards"),
        ("12345678", "Page 1 2 3 4 5 6 7 8"),
        ("2031", "20:31"),
    ],
)
def test_ordinary_words_of_a_weak_password_stay(secret, shown):
    assert knowing(secret).text(shown) == shown


def test_a_whole_secret_in_boxes_reads_as_its_placeholder():
    tree = Tree(nodes=[Node(value=digit) for digit in "7092"])
    knowing("7092").tree(tree)
    assert [node.value for node in tree.nodes] == ["${key}", "•", "•", "•"]


def test_two_parts_do_not_read_alike_and_a_public_one_stays():
    redactor = knowing(KEY)
    assert len({redactor.text(KEY[:8]), redactor.text(KEY[:9]), redactor.text(KEY[1:9])}) == 3
    redactor.allow(f"user {KEY[:8]}, key {KEY}")
    assert redactor.text(KEY[:8]) == KEY[:8] and redactor.text(KEY[:9]) != KEY[:9]
