import pytest

from executor_svc.secrecy.passwords import passwords_in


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
