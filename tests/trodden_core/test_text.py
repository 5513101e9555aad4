import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trodden_core import text
from trodden_core.rpc import blobs
from trodden_core.secrecy.redaction import Redactor
from trodden_core.text import templates
from trodden_core.v1.tree_pb2 import Node, Tree

quick = settings(derandomize=True, max_examples=200, deadline=None, database=None)


def test_comparison_ignores_case_width_quotes_and_spacing():
    assert text.same("Ｓａｖｅ\u00a0 “Draft”", "save 'draft'")
    assert not text.same("log in", "login")


@quick
@given(st.text(alphabet="${}ab"))
def test_escaped_text_renders_as_itself(literal):
    assert templates.render(templates.escape(literal), {"a": "!", "b": "!"}) == literal


def test_a_value_is_never_read_as_a_template():
    assert templates.render("${a}", {"a": "${b}", "b": "leak"}) == "${b}"


def test_a_secret_is_redacted_everywhere_and_in_its_encoded_forms():
    redactor = Redactor()
    redactor.add({"${key}": "open sesame&1"})
    tree = Tree(location="/?k=open+sesame%261", nodes=[Node(text="xOPEN SESAME&1x")])
    assert redactor.finds_any(tree)
    redactor.message(tree)
    assert (tree.location, tree.nodes[0].text) == ("/?k=${key}", "x${key}x")


def test_a_short_secret_leaves_longer_words_and_placeholders_whole():
    redactor = Redactor()
    redactor.add({"${secret:pass}": "pass"})
    assert redactor.text(redactor.text("pass the passport")) == "${secret:pass} the passport"


def test_a_blob_exists_only_once_it_has_arrived_whole(tmp_path):
    data, folder = bytes(blobs.CHUNK_BYTES + 1), blobs.BlobFolder(tmp_path)
    blob = blobs.describe(data, "image/png")
    first, second = blobs.chunks(blob, data)
    folder.receive(first)
    assert not folder.has(blob)
    folder.receive(second)
    assert folder.path(blob).read_bytes() == data


@pytest.mark.parametrize("name", ["0" * 64, "../escape"])
def test_a_blob_under_a_false_name_is_refused(tmp_path, name):
    blob = blobs.describe(b"data", "text/plain")
    blob.sha256 = name
    with pytest.raises(blobs.BlobError):
        blobs.BlobFolder(tmp_path).receive(next(blobs.chunks(blob, b"data")))
    assert not list(tmp_path.iterdir())
