"""A password that only its place beside a user's name shows to be one."""

import pytest

from trodden_core.secrecy.passwords import passwords_in


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ('Log in with "ann" and "ebbtide"', ["ebbtide"]),
        ("Sign in as ann / ebbtide", ["ebbtide"]),
        ("用 ann / ebbtide 登录", ["ebbtide"]),
        ("使用账号“ann”和“ebbtide”登录", ["ebbtide"]),
        ("Log in with password ebbtide", ["ebbtide"]),
        ('Change the password from "neap" to "ebbtide"', ["neap", "ebbtide"]),
        ('Log in, then open "Tides" and "Moorings"', []),
        ("Log in with the password from the letter", []),
        ("点击“注册/登录”", []),
    ],
)
def test_it_is_found(words, found):
    assert passwords_in(words) == found
