import pytest

from tests.support.campaign import Marches


@pytest.fixture
async def marches(database):
    return await Marches(database).found()
