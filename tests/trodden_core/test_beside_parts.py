import base64
import zipfile

import pytest
from openpyxl import Workbook

from device_agent.web.downloads import describe_download
from trodden_core.beside.arithmetic import calculate
from trodden_core.beside.one_time_passwords import code_at
from trodden_core.beside.patterns import fits_request
from trodden_core.beside.steps import is_secret
from trodden_core.v1.beside_pb2 import Beside


@pytest.mark.parametrize(
    ("expression", "value", "result"),
    [
        ("${a} + 0.2", "0.1", "0.3"),
        ("${a} * 2", "$1,200.50", "2401.00"),
        ("2 * ${a}", "-3 items", "-6"),
        ("round(${a} / 8, 2)", "1", "0.13"),
        ("${a} / 0.5", "100", "200"),
        ("max(${a} / 3, 0)", "1", "0.3333333333"),
    ],
)
def test_arithmetic_is_exact_on_numbers_as_apps_write_them(expression, value, result):
    assert calculate(expression, lambda _: value) == result


@pytest.mark.parametrize("expression", ["${a}", "1 / 0", "9 ** 9", "1e99", "True", "1 ${a}", ""])
def test_anything_else_is_refused(expression):
    with pytest.raises(ValueError):
        calculate(expression, lambda _: "1 + 1")


def test_one_time_passwords_are_those_of_rfc_6238():
    key = base64.b32encode(b"12345678901234567890").decode()
    assert code_at(key.lower(), 59) == ("287082", 1)
    assert code_at(f"otpauth://totp/Shop?secret={key}&digits=8", 1111111109)[0] == "07081804"
    with pytest.raises(ValueError, match="base 32"):
        code_at("not a key!", 0)


@pytest.mark.parametrize(
    ("pattern", "fits"),
    [
        ("/api/notes/7", True),
        ("post /api/*", True),
        ("https://*.test/api/notes/*?tag[]=a b", True),
        ("GET /api/*", False),
        ("/api/notes", False),
        ("/api/notes/7?page=1", False),
    ],
)
def test_a_pattern_names_the_whole_path_and_some_of_the_query(pattern, fits):
    assert fits_request(pattern, "POST", "https://a.test/api/notes/7?tag[]=a+b&page=12") is fits


def test_a_download_is_read_by_its_kind_and_a_corrupt_one_is_told(tmp_path):
    path, book = tmp_path / "file", Workbook()
    book.active.append(["Fern", 12])
    book.save(path)
    assert describe_download(path, "a.xlsx").text == "Fern,12"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("word/document.xml", "<w:p><w:t>Fe</w:t><w:t>rn</w:t></w:p>")
    assert describe_download(path, "a.docx").text == "Fern\n"
    path.write_bytes("名称,蕨".encode("gbk"))
    assert "蕨" in describe_download(path, "a.csv").text
    for name, data in {
        "a.xlsx": b"PK",
        "a.pdf": b"%PDF-1.7 cut",
        "a.json": b'{"a":',
        "a.csv": b"<!DOCTYPE html>Log in",
    }.items():
        path.write_bytes(data)
        assert describe_download(path, name).damage, name


@pytest.mark.parametrize(
    ("save", "secret"),
    [
        ({"path": "tokens[0]"}, True),
        ({"path": "data.token.value"}, True),
        ({"path": 'headers."session-id"'}, True),
        ({"pattern": r"token=(\w+)"}, True),
        ({"path": "session.user"}, False),
        ({"path": "notes[?title == 'token'].id"}, False),
    ],
)
def test_a_saved_token_is_a_secret_under_any_name(save, secret):
    assert is_secret(Beside.Save(name="x", **save)) is secret
