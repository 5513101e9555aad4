import pytest

from tests.support.endpoint import Endpoint
from trodden.hosting.services import model_planner


@pytest.fixture(scope="module")
def endpoint():
    endpoint = Endpoint()
    yield endpoint
    endpoint.close()


@pytest.fixture
async def planner(endpoint, monkeypatch):
    made = []

    def make(*answers, url=None, **settings):
        endpoint.script(*answers)
        for name, value in settings.items():
            monkeypatch.setenv(f"TRODDEN_{name.upper()}", str(value))
        made.append(model_planner(url or endpoint.url, "large"))
        return made[-1]

    yield make
    for with_model in made:
        await with_model.close()
