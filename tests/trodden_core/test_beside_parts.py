import base64
import zipfile

import pytest
from openpyxl import Workbook
from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from device_agent.web.downloads import describe_download
from trodden.files.document import parse_document
from trodden.files.json_bodies import json_text
from trodden_core.beside.arithmetic import calculate
from trodden_core.beside.one_time_passwords import code_at
from trodden_core.beside.patterns import fits_request
from trodden_core.beside.steps import is_secret
from trodden_core.cases.reply_checks import same_value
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


def test_the_text_of_a_pdf_is_read_unless_it_is_locked_or_has_none(tmp_path):
    path, writer = tmp_path / "file", PdfWriter()
    page = writer.add_blank_page(200, 200)
    writer.write(path)
    assert "no text" in describe_download(path, "a.pdf").unread
    content = ContentStream(None, writer)
    content.set_data(b"BT /F 12 Tf 9 99 Td (Fern 12) Tj ET")
    page.replace_contents(content)
    font = {"/Subtype": NameObject("/Type1"), "/BaseFont": NameObject("/Helvetica")}
    for key in ("/F", "/Font", "/Resources"):
        font = {key: DictionaryObject({NameObject(name): each for name, each in font.items()})}
    page[NameObject("/Resources")] = font["/Resources"]
    writer.write(path)
    assert describe_download(path, "a.pdf").text == "Fern 12"
    writer.encrypt("locked")
    writer.write(path)
    assert describe_download(path, "a.pdf").unread == "it is encrypted"
    path.write_bytes(b"%PDF-1.7 no objects %%EOF")
    assert describe_download(path, "a.pdf").damage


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


def test_a_truth_value_is_one_as_a_spreadsheet_spells_it():
    body = parse_document("{a: TRUE, b: Null, c: 'TRUE'}", None).root
    assert json_text(body) == '{"a": true, "b": null, "c": "TRUE"}'
    assert same_value(True, "TRUE") and not same_value("true", "TRUE")
