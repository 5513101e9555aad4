import pytest

from planner_svc.endpoint import Models
from planner_svc.settings import ModelSettings
from tests.support.providers import Provider


@pytest.fixture
def serve():
    started = []

    def start(kind=Provider, answer=None):
        started.append(kind(answer))
        return started[-1]

    yield start
    for provider in started:
        provider.close()


@pytest.fixture
async def connect():
    made = []

    def make(provider, **settings):
        made.append(
            Models(ModelSettings(**{"model_url": provider.url, "model": "pilot"} | settings))
        )
        return made[-1]

    yield make
    for models in made:
        await models.close()
