import asyncio
import base64
from types import SimpleNamespace

import httpx
import pytest
from nacl.public import PrivateKey, SealedBox
from nacl.signing import SigningKey

from bot import http
from bot.ops.edge import EdgeWorker, PassportCheck
from core.connections import DirectTransport
from core.i18n import Refusal
from core.labels import Label
from core.people import Person
from core.settings import Settings
from models import edge_encryption, request_signing
from models.gateway import CallInfo
from models.media import local
from tests.models.media import RECORDING, SPOKEN, WHISPER, needs_ocr, needs_whisper, saved, sign
from tests.ports import free_port
from tests.standins.model import Failure, ModelServer, call

SECRET = PrivateKey(bytes(range(32)))
KEY = bytes(SECRET.public_key).hex()
HELLO = SealedBox(SECRET.public_key).encrypt(bytes(32) + b"{}")


@pytest.fixture
async def edge(chat):
    """A worker that trusts the bot, with a model of its own and one in the cloud."""
    port = free_port()
    async with ModelServer() as model:
        table = {"model": "openai/theirs", "api_base": model.url, "tier": "device"}
        models = {"big": table, "far": table | {"tier": "cloud"}}
        settings = Settings.model_validate({"models": models, "speech": {"model": WHISPER}})
        key = chat.bot.db.keys.signing
        worker = EdgeWorker(settings, PassportCheck([key.verify_key.encode().hex()]), SECRET)
        serving = asyncio.create_task(http.listen(worker.routes(), "127.0.0.1", port, "--port"))
        await asyncio.sleep(0)

        async def stop():
            serving.cancel()
            await asyncio.gather(serving, return_exceptions=True)

        yield SimpleNamespace(url=f"http://127.0.0.1:{port}", model=model, key=key, stop=stop)
        await stop()
        await worker.close()


def papers(key, job="hello", body=HELLO):
    return request_signing.Issuer(key, "picture", 1, "person:1", True).headers(job, body)


async def answer(edge, headers, body=HELLO):
    async with httpx.AsyncClient() as client:
        return (await client.post(f"{edge.url}/jobs/hello", content=body, headers=headers)).text


async def scan(chat):
    (chat.folder() / "scan.pdf").write_bytes(saved(sign("Total 2468"), "PDF"))
    return await chat.result_of(call("read_file", path="scan.pdf"))


def trips(chat):
    return chat.sql("SELECT tier, outcome FROM modelcall WHERE purpose != 'turn' AND model != 'main' ORDER BY id")


async def test_only_a_whole_fresh_passport_with_its_capability_is_taken(edge, clock):
    good, old = papers(edge.key), papers(edge.key)
    async with httpx.AsyncClient() as client:
        assert (await client.post(f"{edge.url}/jobs/hello", content=HELLO, headers=good)).is_success
    assert "not encrypted" in await answer(edge, papers(edge.key, body=b"{}"), b"{}")
    assert "has been used" in await answer(edge, good)
    assert "not what the passport covers" in await answer(edge, papers(edge.key), b'{"name": "x"}')
    assert "--trust" in await answer(edge, papers(SigningKey.generate())) and "missing" in await answer(edge, {})
    head, _, signature = old[request_signing.HEADER].split(".")
    altered = f"{head}.{good[request_signing.HEADER].split('.')[1]}.{signature}"
    assert "altered" in await answer(edge, old | {request_signing.HEADER: altered})
    assert "capability is missing" in await answer(edge, {request_signing.HEADER: old[request_signing.HEADER]})
    assert "other work" in await answer(edge, old | {request_signing.CAPABILITY: good[request_signing.CAPABILITY]})
    assert "other work" in await answer(edge, papers(edge.key, "scan"))
    clock.shift(request_signing.LASTS + 61)
    assert "expired" in await answer(edge, old)


def test_a_key_that_is_none_is_named():
    with pytest.raises(Refusal, match="abc is not a bot's public key"):
        PassportCheck(["abc"])


async def test_a_turn_runs_on_the_workers_model_and_never_on_its_cloud(chat, edge):
    table = {"model": "openai/big", "api_base": f"{edge.url}/v1", "tier": "edge"}
    await chat.restart(models={"home": table}, edge={"api_base": edge.url, "key": KEY})
    edge.model.plays(Failure(400, "maximum context length"))
    await chat.say("tell me a joke")
    edge.model.plays(call("calculate", expression="6*7"), "It is 42.")
    await chat.say("/new")
    assert (await chat.say("six sevens?")).text == "It is 42."
    assert "42" in edge.model.requests[-1]["messages"][-1]["content"]
    assert ("overflow",) in chat.sql("SELECT outcome FROM modelcall")
    await chat.restart(models={"home": table | {"model": "openai/far"}})
    assert "device models are: big" in (await chat.say("hi")).text


async def test_nothing_readable_travels_either_way(chat, edge, monkeypatch):
    wire = []
    send = DirectTransport.handle_async_request

    async def listen(transport, request):
        response = await send(transport, request)
        if str(request.url).startswith(edge.url):
            wire.extend([await request.aread(), await response.aread()])
        return response

    monkeypatch.setattr(DirectTransport, "handle_async_request", listen)
    table = {"model": "openai/big", "api_base": f"{edge.url}/v1", "tier": "edge", "edge_key": KEY}
    await chat.restart(models={"home": table})
    edge.model.plays("Marmalade it is.")
    assert (await chat.say("marmalade?")).text == "Marmalade it is."
    request, response = wire[:2]
    assert b"armalade" not in request + b"".join(map(base64.b64decode, response.splitlines()))


@pytest.mark.parametrize("order", [(0, 1), (1, 0, 2), (0, 2), ()])
async def test_an_answer_that_was_cut_or_reordered_is_not_taken(order):
    async def pieces():
        yield "one"
        yield "two"

    async def worker(request):
        _, key = edge_encryption.open_request(SECRET, request.content)
        lines = [line async for line in edge_encryption.encrypted(key, pieces())]
        return httpx.Response(200, content=b"".join(lines[place] for place in order))

    transport = edge_encryption.EncryptedTransport(httpx.MockTransport(worker), KEY)
    async with httpx.AsyncClient(transport=transport) as client:
        with pytest.raises(httpx.ReadError):
            await client.post("http://worker.test/jobs/hello", content=b"{}")


async def test_without_the_workers_key_nothing_is_sent(chat, edge, monkeypatch):
    monkeypatch.setattr(local.Extra, "installed", False)
    await chat.restart(edge={"api_base": edge.url})
    assert "set edge.key" in await scan(chat)


async def test_a_cloud_request_has_a_passport_and_nothing_that_names_the_person(chat, only_cloud):
    await chat.say("hi")
    [headers] = only_cloud.headers
    token = headers[request_signing.HEADER]
    assert (
        request_signing.CAPABILITY not in headers and request_signing.id_of(token) in (await chat.say("/privacy")).text
    )


@needs_ocr
async def test_a_scan_is_read_there_and_here_when_it_is_down(chat, edge):
    await chat.restart(edge={"api_base": edge.url, "key": KEY})
    assert "2468" in await scan(chat) and trips(chat) == [("edge", "ok")]
    await edge.stop()
    (chat.folder() / "other.pdf").write_bytes(saved(sign("Total 1357"), "PDF"))
    assert "1357" in await chat.result_of(call("read_file", path="other.pdf"))
    assert trips(chat)[1:] == [("edge", "unreachable"), ("device", "ok")]


@needs_ocr
async def test_a_photo_stays_on_a_machine_that_can_read_it(chat, edge):
    await chat.restart(edge={"api_base": edge.url, "key": KEY})
    (chat.folder() / "a.jpg").write_bytes(saved(sign("Total 2468"), "JPEG"))
    assert "2468" in await chat.result_of(call("read_file", path="a.jpg")) and trips(chat) == [("device", "ok")]


async def test_with_neither_able_the_cause_is_told(chat, edge, monkeypatch):
    monkeypatch.setattr(local.Extra, "installed", False)
    await chat.restart(edge={"api_base": edge.url, "key": KEY})
    told = await scan(chat)
    assert "NOT read" in told and "The edge machine could not do it" in told and "`ocr`" in told


@needs_whisper
async def test_a_recording_is_heard_there(chat, edge):
    await chat.restart(edge={"api_base": edge.url, "key": KEY})
    alice = await chat.bot.db.run(lambda tx: tx.fetch(Person, 1))
    heard = await chat.bot.gateway.transcribe(CallInfo(alice, "speech", Label(alice.scope)), RECORDING, "v.oga")
    assert SPOKEN in heard.lower() and trips(chat) == [("edge", "ok")]
