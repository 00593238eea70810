import socket

import pytest

from core.home import Home
from tests.models.rig import Rig, isolate, table, unanswered_url
from tests.standins.model import ModelServer


@pytest.fixture(autouse=True)
def isolated(monkeypatch):
    strays = isolate(monkeypatch)
    yield
    assert not strays


@pytest.fixture
def dead_url():
    with socket.socket() as held:
        yield unanswered_url(held)


@pytest.fixture
async def spare():
    async with ModelServer() as server:
        yield server
    assert not server.violations


@pytest.fixture
async def open_gateway(new_home):
    """Each keyword is a model's table. All doors of one test share a home, as after a restart."""
    rigs = []

    async def open_one(budget=None, speech=None, **models):
        rigs.append(Rig(Home(new_home), {"models": models, "speech": speech, "budget": {"tokens_per_day": budget}}))
        await rigs[-1].join()
        return rigs[-1]

    yield open_one
    for rig in rigs:
        await rig.gateway.close()
        rig.db.close()


@pytest.fixture
async def rig(open_gateway, model):
    return await open_gateway(main=table(model.url))
