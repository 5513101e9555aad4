import threading

import pytest
import pytest_asyncio

from device_agent.web.backend import WebBackend
from tests.support.web import HEAD, Pages, Visit


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def backend():
    backend = WebBackend()
    yield backend
    await backend.close()


@pytest.fixture(scope="session")
def _server():
    server = Pages()
    yield server
    server.shutdown()


@pytest.fixture
def pages(_server):
    _server.bodies, _server.requests, _server.release = {}, [], threading.Event()
    yield _server
    _server.release.set()


@pytest_asyncio.fixture(loop_scope="session")
async def launch(backend, pages):
    """Opens a page in a profile of its own."""
    visits = []

    async def launch(body, device="web://", head=HEAD, **options):
        pages.bodies["/"] = head + body
        visits.append(await Visit.start(backend, pages.url, device, **options))
        return visits[-1]

    yield launch
    for visit in visits:
        await visit.driver.close()


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def _shared(backend, _server):
    _server.bodies["/"] = HEAD
    visit = await Visit.start(backend, _server.url)
    yield visit
    await visit.driver.close()


@pytest.fixture
def show(_shared, pages):
    """Opens a page in the one profile that most tests share, which is quicker."""

    async def show(body, head=HEAD):
        pages.bodies["/"] = head + body
        await _shared.do(open_link={"url": f"/?{id(pages.release)}{len(pages.requests)}"})
        return _shared

    return show
