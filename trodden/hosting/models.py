"""Probes the planner's models from this process, for `trodden doctor`."""

import asyncio

from planner_svc.endpoint import ModelError, Models
from planner_svc.endpoint.probe import Support, probe
from planner_svc.settings import CONTEXT_TOKENS
from trodden.hosting.services import model_settings

__all__ = ["CONTEXT_TOKENS", "Support", "probe_models"]


def probe_models(url: str, name: str | None) -> dict[str, Support | str]:
    """For "model", and "small model" and "vision model" if set: what it supports, or its error."""
    return asyncio.run(_probe(Models(model_settings(url, name))))


async def _probe(models: Models) -> dict[str, Support | str]:
    found: dict[str, Support | str] = {}
    for model in models:
        role = model.endpoint.variable.removeprefix("TRODDEN_").replace("_", " ").lower()
        try:
            found[role] = await probe(model)
        except ModelError as error:
            found[role] = str(error)
    await models.close()
    return found
