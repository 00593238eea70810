"""What a plug-in can declare, and what becomes of one that is declared wrongly."""

import sys
from types import SimpleNamespace

import pytest
from aiohttp import web
from pydantic import SecretStr

from bot.logs import RedactingFormatter
from core.settings import Settings
from nodbot import App, Context, Effect, Login, Service, tool
from tests.standins.model import call
from tests.standins.site import Site
from tests.test_docs import DOCS, blocks
from tools.registry import ToolRegistry, plug_ins
from tools.types import DeclarationError

TOKEN = "quince-5520-larder"
GARDEN = """
from nodbot import App, Context, Effect, tool

class Hose: ...

@tool(effect=Effect.WRITE, {keywords})
async def open_valve(ctx: Context, valve: {kind}) -> str:
    return "Open."

APP = App("garden", "Garden", [open_valve])
"""


async def open_valve(ctx: Context, valve: str) -> str: ...
def not_async(ctx: Context, valve: str) -> str: ...
async def no_context(valve: str) -> str: ...
async def untyped(ctx: Context, valve) -> str: ...
async def any_valves(ctx: Context, *valves: str) -> str: ...
async def of_a_tap(ctx: Context, tap: str) -> str: ...


class Hidden(Login):
    key: SecretStr


VALVE = tool(effect=Effect.WRITE)(open_valve)


@pytest.mark.parametrize(
    ("function", "keywords", "named"),
    [
        (open_valve, {"target": "vlave"}, "open_valve: target='vlave'"),
        (open_valve, {"effect": "wirte"}, "effect='wirte'"),
        (open_valve, {"preview": of_a_tap}, "preview must take .*'tap'"),
        (open_valve, {"happened": lambda ctx: None}, "happened must take .*'valve'"),
        (open_valve, {"undo": not_async}, "undo must be an async function"),
        (not_async, {}, "not_async: a tool must be an async function"),
        (no_context, {}, "first argument must be the Context"),
        (untyped, {}, "valve has no type"),
        (any_valves, {}, "valves cannot be given by name"),
    ],
)
def test_a_wrong_tool_is_refused_by_name(function, keywords, named):
    with pytest.raises(DeclarationError, match=named):
        tool(**{"effect": Effect.WRITE} | keywords)(function)


@pytest.mark.parametrize(
    ("keywords", "named"),
    [
        ({"tools": [open_valve]}, "open_valve lacks @tool"),
        ({"tools": [VALVE, VALVE]}, "two tools are called open_valve"),
        ({"entities": "valves"}, "entities must be a list"),
        ({"needs": ["water"]}, "'water', which is no Service"),
        ({"needs": [Service("Water Board", "Water", "", Login, None)]}, "'Water Board' needs a name"),
        ({"needs": [Service("water", "Water", "", dict, None)]}, "subclass of Login"),
        ({"needs": [Service("water", "Water", "", Hidden, None)]}, "key: str"),
    ],
)
def test_a_wrong_app_is_refused_by_name(keywords, named):
    with pytest.raises(DeclarationError, match=named):
        App("garden", "Garden", **{"tools": []} | keywords)


@pytest.mark.parametrize(
    ("keywords", "kind", "named"),
    [
        ('target="vlave"', "str", "vlave"),
        ("send_out=True", "str", "send_out"),
        ("", "Hose", "Hose"),
        ('cue="(water"', "str", "(water"),
    ],
)
def test_a_faulty_plug_in_is_left_out_and_the_log_names_the_word(tmp_path, monkeypatch, caplog, keywords, kind, named):
    about = tmp_path / "garden-1.0.dist-info"
    about.mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: garden\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text("[nodbot.apps]\nfaulty = faulty_garden:APP\nsound = sound_garden:APP\n")
    (tmp_path / "faulty_garden.py").write_text(GARDEN.format(keywords=keywords, kind=kind))
    (tmp_path / "sound_garden.py").write_text(GARDEN.format(keywords='target="valve"', kind="str"))
    monkeypatch.syspath_prepend(tmp_path)
    try:
        [loaded] = plug_ins()
    finally:
        sys.modules.pop("faulty_garden", None)
        sys.modules.pop("sound_garden", None)
    assert loaded.tools[0].target == "valve"
    [record] = caplog.records
    assert named in RedactingFormatter(Settings(), as_json=True).format(record)


def test_a_plug_in_cannot_take_the_name_of_another_apps_service(caplog):
    registry = ToolRegistry([App("garden", "Garden", [], needs=[Service("water", "Water", "", Login, None)])])
    registry.add_plug_ins([App("pool", "Pool", [], needs=[Service("water", "Pool water", "", Login, None)])])
    assert [app.name for app in registry.apps] == ["garden"]
    assert "taken: water" in caplog.text


@pytest.fixture
async def pantry(chat):
    """The example of the docs, and a server for it."""
    example = {"__name__": __name__}
    exec(blocks(DOCS / "developing/plug-ins.md", "python")[1], example)
    server = SimpleNamespace(stock=[], status=200)

    async def answer(request):
        if request.headers["Authorization"] != f"Bearer {TOKEN}":
            return web.Response(status=401)
        if request.method == "POST":
            server.stock.append(await request.json())
        return web.json_response({"name": "Ann's", "stock": server.stock, "token": TOKEN}, status=server.status)

    async with Site() as site:
        site.pages = {"/me": answer, "/stock": answer}
        server.address = f"http://127.0.0.1:{site.port}"
        await chat.restart(example["APP"], web={"allow": ["127.0.0.1"]})
        yield server


async def test_the_example_with_an_account_connects_acts_and_keeps_its_token_secret(chat, pantry):
    assert "/connect pantry" in await chat.result_of(call("show_pantry"))
    assert "your token" in (await chat.say("/connect pantry")).text
    assert "does not accept" in (await chat.say(f"{pantry.address} mistyped")).text
    assert "Connected Pantry: Ann's." in (await chat.say(f"{pantry.address} {TOKEN}")).text

    await chat.approve(call("stock_pantry", food="rice", count=2))
    assert pantry.stock == [{"food": "rice", "count": 2}]
    shown = await chat.result_of(call("show_pantry"))
    assert "rice" in shown
    assert '"token": "***"' in shown
    assert not chat.holders(TOKEN)
    assert TOKEN not in str(chat.model.requests)


async def test_a_change_that_broke_off_has_an_unknown_outcome(chat, pantry):
    await chat.say(f"/connect pantry {pantry.address} {TOKEN}")
    pantry.status = 502
    await chat.approve(call("stock_pantry", food="rice", count=2))
    assert "The pantry broke off. The outcome is unknown" in chat.told()
    assert len(pantry.stock) == 1


async def test_an_unforeseen_error_while_connecting_repeats_no_secret(chat):
    async def connect(attempt):
        return int(attempt.words)

    await chat.restart(App("garden", "Garden", [], needs=[Service("water", "Water", "Send it.", Login, connect)]))
    answer = await chat.say(f"/connect water {TOKEN}")
    assert "/connect water failed: ValueError\nSend the details again" in answer.text
    assert not chat.holders(TOKEN)
