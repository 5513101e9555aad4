"""Checks that each model answers, and says what it supports."""

from collections.abc import Iterator

from trodden.doctor.diagnosis import Diagnosis, State
from trodden.hosting.models import CONTEXT_TOKENS, Support, probe_models


def check_models(url: str | None, name: str | None) -> Iterator[Diagnosis]:
    if not url:
        yield Diagnosis("model", State.SKIPPED, "none is named, so rules alone plan")
        return
    for role, found in probe_models(url, name).items():
        if isinstance(found, str):
            yield Diagnosis(role, State.FAILED, "gives no usable answer", found)
            continue
        thinks = ", and thinks first" if found.dialect.thinks else ""
        yield Diagnosis(role, State.OK, f"{found.name} answers{thinks}")
        yield _schemas(found)
        yield _pictures(found, needed=role == "vision model")
        yield _context(found.context_tokens)


def _schemas(support: Support) -> Diagnosis:
    if support.dialect.enforces_schema:
        return Diagnosis("  schemas", State.OK, "enforced")
    return Diagnosis("  schemas", State.ABSENT, "not enforced, so each prompt carries its schema")


def _pictures(support: Support, *, needed: bool) -> Diagnosis:
    if not support.picture_problem:
        return Diagnosis("  pictures", State.OK, "read")
    state = State.FAILED if needed else State.ABSENT
    remedy = "For screenshots, set TRODDEN_VISION_MODEL to a model with vision."
    return Diagnosis("  pictures", state, support.picture_problem, remedy)


def _context(tokens: int | None) -> Diagnosis:
    if tokens is None:
        return Diagnosis("  context", State.SKIPPED, "the endpoint does not tell its length")
    if tokens >= CONTEXT_TOKENS:
        return Diagnosis("  context", State.OK, f"{tokens:,} tokens")
    remedy = (
        f"Give it {CONTEXT_TOKENS}: --max-model-len for vLLM, --ctx-size for llama-server, "
        "OLLAMA_CONTEXT_LENGTH for Ollama."
    )
    return Diagnosis("  context", State.ABSENT, f"{tokens:,} tokens fit no long screen", remedy)
