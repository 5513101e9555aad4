"""What `trodden doctor` says of a model, against the providers' stand-ins."""

from contextlib import closing

import pytest

from tests.support import providers as p
from trodden.doctor.models import check_models


def answer(request):
    colours = {"left": "yellow", "right": "green"}
    return colours if "colours" in p.text_of(request) else {"salutation": "hello"}


@pytest.mark.parametrize(
    ("kind", "schemas", "pictures", "context"),
    [
        (p.Vllm, "ok", "absent", "ok 8,192"),
        (p.LlamaServer, "ok", "absent", "ok 8,192"),
        (p.Ollama, "ok", "absent", "absent 4,096"),
        (p.OpenAiReasoning, "ok", "ok", "skipped"),
        (p.AnthropicAsDocumented, "absent", "ok", "skipped"),
        (p.Gemini, "ok", "ok", "skipped"),
        (p.DashScope, "absent", "absent", "skipped"),
    ],
)
def test_it_says_what_the_endpoint_supports(kind, schemas, pictures, context):
    with closing(kind(answer)) as provider:
        found = list(check_models(provider.url, "pilot"))

    assert [each.state for each in found[:3]] == ["ok", schemas, pictures]
    assert ("thinks" in found[0].detail) == kind.thinks
    assert f"{found[3].state} {found[3].detail}".startswith(context)


def test_a_vision_model_that_ignores_the_picture_fails(monkeypatch):
    monkeypatch.setenv("TRODDEN_VISION_MODEL", "eyes")
    with closing(p.Provider(answer)) as provider:
        provider.script = [None, None, None, '{"left": "red", "right": "blue"}']
        found = list(check_models(provider.url, None))

    assert [each.subject for each in found[::4]] == ["model", "vision model"]
    assert [each.state for each in found[2::4]] == ["ok", "failed"]


def test_a_wrong_address_or_a_missing_name_fails_with_its_remedy():
    with closing(p.OpenAi(answer)) as provider:
        (misplaced,) = check_models(provider.url.removesuffix("/v1"), "pilot")
        (unnamed,) = check_models(provider.url, None)

    assert misplaced.state == "failed" and "TRODDEN_MODEL_URL" in misplaced.remedy
    assert unnamed.state == "failed" and "embedder, pilot" in unnamed.remedy
