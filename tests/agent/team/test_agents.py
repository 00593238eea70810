import pytest

from tests.harness import write
from tests.standins.model import Failure, call
from tests.standins.telegram import BOB, GROUP
from tests.team import agent_of, command
from tests.upkeep import fact, tell


async def test_an_agent_is_made_by_a_card_and_has_its_own_conversation(chat, model):
    await chat.say("a word for main")
    card = await chat.say("/agent new 厨师 Cooks with what is in the fridge")
    assert "Cooks with" in card.text and not card.button("Always") and "厨师" not in (await chat.say("/agent")).text
    await chat.press(card, "Approve")
    await chat.press(await chat.say("/agent"), "厨师")
    await chat.say("dinner?")
    assert "“厨师”. Cooks with" in model.requests[-1]["messages"][0]["content"] and "for main" not in chat.seen()
    assert "厨师" not in (await chat.say("/agent", BOB)).text
    await command(chat, "/agent remove 厨师")
    await chat.say("back?")
    assert agent_of(model.requests[-1]) == "main" and "for main" in chat.seen()


@pytest.mark.parametrize(
    ("name", "temperature"), [("researcher", 0.2), ("writer", 0.7), ("reviewer", 0.1), ("main", None)]
)
async def test_the_ready_agents_have_their_presets(chat, model, name, temperature):
    await chat.say(f"/agent use {name}")
    await chat.say("hello")
    assert (agent_of(model.requests[-1]), model.requests[-1].get("temperature")) == (name, temperature)


async def test_a_model_that_takes_no_temperature_is_asked_without(chat, model):
    await chat.say("/agent use writer")
    model.plays(Failure(400, "Unsupported value: 'temperature' does not support 0.7"))
    assert (await chat.say("hello")).text == "ok" and "temperature" not in model.requests[-1]


async def test_an_agent_has_its_own_model_and_tools(chat, model):
    main = chat.config["models"]["main"]
    await chat.restart(models={"main": main, "big": main | {"model": "openai/big"}})
    for edit in "model big", "tools memory, read_file", "preset review":
        await command(chat, f"/agent edit writer {edit}")
    await chat.say("/agent use writer")
    assert "may not use" in await chat.result_of(write())
    offered = {tool["function"]["name"] for tool in model.requests[-1]["tools"]}
    assert {"recall", "read_file"} <= offered and not {"write_file", "ask_agent"} & offered
    assert (model.requests[-1]["model"], model.requests[-1]["temperature"]) == ("big", 0.1)


async def test_all_share_the_profile_principles_and_lessons(chat, clock):
    await tell(chat, clock, "I am allergic to peanuts", fact("allergy", "peanuts", "allergic to peanuts", priority=0))
    await chat.propose(call("keep_lesson", text="Copy first", about="write_file"))
    await command(chat, "/agent principles Never use emoji")
    await chat.say("/agent use analyst")
    await chat.say("hi")
    assert all(part in chat.seen() for part in ("peanuts", "Copy first", "Never use emoji"))


async def test_a_topic_is_bound_to_an_agent_for_that_person(chat, model):
    await chat.say("/agent bind reviewer", chat=GROUP, topic=7)
    for where, agent in ({"topic": 7}, "reviewer"), ({"topic": 8}, "main"), ({"topic": 7, "user": BOB}, "main"):
        await chat.say("hello", chat=GROUP, **where)
        assert agent_of(model.requests[-1]) == agent
    await chat.say("/agent bind off", chat=GROUP, topic=7)
    await chat.say("hello", chat=GROUP, topic=7)
    assert agent_of(model.requests[-1]) == "main"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("new 9lives x", "one word"),
        ("use nobody", "There is no agent nobody"),
        ("remove main", "cannot be removed"),
        ("edit writer tools rockets", "rockets is no tool or app"),
        ("edit writer model huge", "There is no model huge"),
        ("edit writer preset hot", "preset"),
        ("edit writer colour red", "/agent edit NAME"),
        ("new long " + "x" * 1600, "at most 1500"),
    ],
)
async def test_a_wrong_command_names_its_cause(chat, words, cause):
    assert cause in (await chat.say(f"/agent {words}")).text
