import pytest

from tests.support.standins.devices import PLATFORMS
from tests.support.standins.driving import rig_for


@pytest.fixture(params=PLATFORMS)
async def rig(request):
    async with rig_for(request.param) as rig:
        yield rig
