import re
from datetime import timedelta

import pytest

from tests.harness import write
from tests.standins.model import Failure, Raw, call
from tests.upkeep import INSIGHT, answers, asked, held, later


def insights(chat):
    return [text for (text,) in chat.sql("SELECT text FROM episode WHERE app = 'insight'")]


async def test_the_night_makes_an_insight_whose_files_come_from_the_audit_log(chat, clock):
    answers(chat, insight=INSIGHT | {"files_changed": ["invented.txt"]})
    await chat.say("let us plan the trip to Lisbon")
    await chat.approve(write("trip.txt"))
    await chat.approve(write("denied.txt"), word="Deny")
    await later(chat, clock, hours=17, minutes=55)
    assert insights(chat) == []
    await later(chat, clock, minutes=10)  # 04:05 in Shanghai
    assert insights(chat) == [
        "Intent: Plan a trip\nFiles changed: trip.txt (write_file)\nDecisions: Lisbon\nLessons: –\nPatterns: –\n"
        "Open items: train"
    ]


async def test_the_agent_goes_from_the_index_to_an_insight_to_the_full_text(chat, clock):
    answers(chat)
    await chat.say(story := "Lisbon it is. " + "We take the night train. " * 40 + "The end.")
    await later(chat, clock, days=1)
    index = await chat.result_of(call("recall", query=""))
    assert len(index) < 400 and "insight 1" in index
    insight = await chat.result_of(call("read_memory", number=int(re.search(r"#(\d+)", index)[1])))
    assert "Open items: train" in insight and "The end." not in insight
    number = int(re.search(r"#(\d+) [^\n]*Lisbon it is", insight)[1])
    assert story in await chat.result_of(call("read_memory", number=number))
    assert "no such item" in await chat.result_of(call("read_memory", number=number), user=1002)


async def test_the_night_is_at_four_in_the_persons_own_zone(chat, clock):
    answers(chat)
    await chat.say("let us plan the trip")
    await chat.tick()
    await chat.say("/timezone London")
    await later(chat, clock, hours=1, minutes=55)
    assert insights(chat) == []
    await later(chat, clock, minutes=10)
    assert len(insights(chat)) == 1


async def test_missed_nights_are_made_up_once_and_idle_days_cost_nothing(chat, clock):
    answers(chat)
    await chat.say("let us plan the trip")
    await chat.tick()
    await chat.crash()
    clock.shift(timedelta(days=5))
    await chat.restart()
    await chat.tick()
    assert len(asked(chat, "insight")) == len(asked(chat, "facts")) == len(insights(chat)) == 1
    await chat.say("thanks")
    for _ in range(9):
        await later(chat, clock, days=1)
    assert len(chat.upkeep.requests) == 2


@pytest.mark.parametrize("bad", ["ok", {"intent": "x"}, INSIGHT | {"intent": "long " * 200}, Failure(400, "no")])
async def test_a_bad_insight_is_not_kept_and_the_next_night_tries_again(chat, clock, bad):
    answers(chat, insight=bad)
    await chat.say("let us plan the trip")
    await later(chat, clock, days=1)
    assert insights(chat) == [] and len(asked(chat, "insight")) <= 2
    answers(chat)
    await later(chat, clock, days=1)
    assert len(insights(chat)) == 1


async def test_upkeep_counts_toward_the_budget(chat, clock):
    answers(chat)
    cloud = {"main": chat.config["models"]["main"] | {"tier": "cloud"}}
    await chat.restart(models=cloud, budget={"tokens_per_day": 5000})
    chat.model.plays(Raw("Noted.", usage=(5000, 10)))
    await chat.say("I live in Oslo")
    await later(chat, clock, minutes=4)
    assert chat.upkeep.requests == []
    await later(chat, clock, days=1)
    assert len(chat.upkeep.requests) == 2
    assert "Today: 240 tokens" in (await chat.say("/usage")).text


async def test_the_week_proposes_lessons_and_profile_changes_and_makes_neither(chat, clock):
    week = {
        "lessons": [{"text": "Keep drafts in the drafts folder", "about": "write_file"}],
        "profile": [{"relation": "prefers", "object": "tidy folders", "quote": "see to it", "confidence": 1}],
    }
    answers(chat, week=week)
    await chat.approve(write("loose.txt"), word="Deny")
    [digest] = await later(chat, clock, days=7)
    assert "write_file loose.txt: denied" in asked(chat, "week")[0]
    assert held(chat) == {"tidy folders": ("proposed", 0.7)} and "drafts" not in (await chat.propose()).text
    await chat.press(digest, "✓ 2")
    await chat.press(digest, "✓ 1")
    assert "Keep drafts" in (await chat.propose()).text and "tidy folders" in chat.seen()
    await later(chat, clock, days=7)
    assert len(asked(chat, "week")) == 1
