"""Finds the programs that the deployment tests need."""

import os
import shutil
from pathlib import Path

import pytest

_TOOLS = Path(__file__).parents[2] / ".tools"
_FROM_CONDA = ("weed", "helm", "docker-compose", "actionlint")


def program(name):
    """Its path. Only what conda-forge alone has may be missing, and then the test is skipped."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    places = [_TOOLS / "conda/bin", _TOOLS / "node_modules/.bin", os.environ["PATH"], *debian]
    if path := shutil.which(name, path=os.pathsep.join(map(str, places))):
        return path
    if name in _FROM_CONDA and not shutil.which("micromamba"):
        pytest.skip(f"{name} is not installed, nor micromamba to fetch it from conda-forge")
    pytest.fail(f"{name} is not installed; `make test-deployment` installs it", pytrace=False)
