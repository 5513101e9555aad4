import os

import pytest

import trodden
from tests.support.lab import Lab


def pytest_addoption(parser):
    parser.addoption("--real-model", action="store_true", help="use TRODDEN_MODEL_URL")


@pytest.fixture(autouse=True, scope="session")
def _own_home_and_no_model(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TRODDEN_HOME", str(tmp_path_factory.mktemp("home")))
        for name in ("TRODDEN_MODEL_URL", "TRODDEN_MODEL", "OTEL_EXPORTER_OTLP_ENDPOINT"):
            patch.delenv(name, raising=False)
        for name in [n for n in os.environ if n.startswith(("TRODDEN_TOKEN", "TRODDEN_TLS_"))]:
            patch.delenv(name)
        yield


@pytest.fixture(scope="session")
def stack():
    """The embedded services and their browser, started once."""
    with trodden.Stack() as stack:
        yield stack


@pytest.fixture
def lab(tmp_path, stack):
    lab = Lab(tmp_path, stack)
    yield lab
    lab.close()
