import html
import json
import re
from base64 import b64encode
from urllib.parse import quote, quote_plus

import pytest

from trodden_core.cases.values import Values
from trodden_core.secrecy.passwords import passwords_in
from trodden_core.secrecy.redaction import Redactor
from trodden_core.v1.case_pb2 import Step, Variable

SECRET = "Wal/nut <9041> 'pine' \"梅\"!"


@pytest.mark.parametrize(
    ("words", "passwords"),
    [
        ("Log in as kim with password marmalade", ["marmalade"]),
        ('Sign in as "kim" with "two words"', ["two words"]),
        ('Type "plum" into "Password"', ["plum"]),
        ("Set the PIN to 4821, then save", ["4821"]),
        ("用账号kim和密码marmalade登录", ["marmalade"]),
        ("在密码输入框输入“梅子”", ["梅子"]),
        ('Tap "Forgot password" and then tap "Send link"', []),
        ('Open "Password 2024 policy"', []),
        ("Enter the password and press Enter", []),
        ("Log in as kim with password ${pass}", []),
    ],
)
def test_a_spelt_out_password_is_found_and_nothing_else(words, passwords):
    assert sorted(set(passwords_in(words))) == passwords


@pytest.mark.parametrize("name", ["pw", "PIN", "client_secret", "password2", "password_again"])
def test_data_with_such_a_name_is_a_secret(name):
    values = Values([Variable(name=name, value="4821"), Variable(name="pin code", value="5600")])
    assert values.redactor.text("4821 5600") == f"${{{name}}} 5600"


def test_a_password_that_two_steps_spell_is_named_by_the_words_of_each():
    values = Values([])
    for intent in ('Type "plum" into Password', "Log in as kim with password plum"):
        entered = values.enter(Step(intent=intent), intent).intent
        assert "plum" not in entered and values.real(entered) == intent


def test_the_device_is_told_every_password_although_their_steps_name_them_alike():
    values = Values([])
    for password in ("plum", "pear", "quince"):
        step = Step(intent="Enter the password", data=[{"value": password}])
        values.enter(step, step.intent)
    assert sorted(values.secrets_beyond(()).values()) == ["pear", "plum", "quince"]


@pytest.mark.parametrize(
    "shown",
    [
        quote(f"?{SECRET}", safe="!*'()"),
        quote_plus(SECRET).replace("%3C", "%3c"),
        html.escape(SECRET),
        SECRET.replace("'", "&#39;"),
        json.dumps({"key": SECRET}),
        SECRET.upper().replace(" ", "\n  "),
        SECRET[:14] + "…",
        *(b64encode(f"{user}:{SECRET}".encode()).decode() for user in ("a", "bo", "kim")),
    ],
)
def test_a_secret_is_known_when_escaped_encoded_or_cut_off(shown):
    redactor = Redactor()
    redactor.add({"${key}": SECRET})
    step = Step(intent=shown)
    assert redactor.message(step) and not redactor.message(step)
    assert re.fullmatch(r".{0,9}(\$\{key\}|\[.* secret.*\]).{0,4}", step.intent)
