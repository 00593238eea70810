"""Retries, fallback, privacy, the budget and the ledger."""

import asyncio
import logging
from datetime import UTC, datetime

import pytest
import time_machine

from core.i18n import Translator
from models import ledger
from models.types import NoAnswer, Prompt
from tests.models.rig import HI, table
from tests.standins.model import Failure, Raw, Silence, call


async def test_an_answer_is_recorded_with_its_cost_and_label(rig, model):
    model.plays("Hello there.")
    answer = await rig.ask()
    assert (answer.text, answer.model, answer.cut_off) == ("Hello there.", "main", False)
    (row,) = await rig.db.run(ledger.of_turns, [7])
    assert (row.person_id, row.purpose, row.scope) == (rig.person.id, "chat", rig.person.scope)
    assert (row.model, row.tier, row.tokens_in, row.tokens_out, row.outcome) == ("main", "cloud", 100, 20, "ok")
    assert not await rig.db.run(ledger.of_turns, [8])


@pytest.mark.parametrize(
    ("step", "outcome"),
    [
        (Failure(408), "server error"),
        (Failure(429, headers={"Retry-After": "0"}), "rate limit"),
        (Failure(503), "server error"),
        (Raw("Hal", 0.01, drop=True), "broken stream"),
        (Raw("Hal", call("write_file", path="a"), finish=None), "broken stream"),
        (Raw("Hal", finish="error"), "broken stream"),
        (Raw(b'data: {"error": {"message": "overloaded"}}\n\n'), "server error"),
        (Raw(b"data: {not json\n\n"), "server error"),
        (Raw(b'data: {"choices": [7]}\n\n'), "server error"),
    ],
)
async def test_a_passing_failure_is_retried(rig, model, step, outcome):
    model.plays(step, "Whole.")
    answer = await rig.ask()
    assert (answer.text, answer.calls) == ("Whole.", [])
    assert await rig.outcomes() == [outcome, "ok"]


async def test_a_retry_clears_the_preview(rig, model):
    shown = asyncio.Event()
    model.plays(Raw("First try", shown, finish=None), "Second")
    seen = []
    answer = await rig.gateway.ask(rig.info(), lambda _: Prompt(HI), lambda text: (seen.append(text), shown.set()))
    assert seen[:2] == ["First try", ""]
    assert all("Second".startswith(text) for text in seen[2:])
    assert answer.text == "Second"


async def test_retry_after_is_honoured_within_reason(rig, model, monkeypatch):
    pauses, sleep = [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: pauses.append(seconds) or sleep(0))
    model.plays(Failure(429, headers={"Retry-After": "7"}), Failure(429, headers={"Retry-After": "3600"}))
    with pytest.raises(NoAnswer, match="no more requests"):
        await rig.ask()
    assert max(pauses) == 7 and len(model.requests) == 2


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (Failure(401, "Incorrect API key provided: sk-secret-key"), "models.main.api_key"),
        (Failure(400, "API key not valid"), "models.main.api_key"),
        (Failure(403, "Country not supported"), "proxy"),
        (Failure(404, "no such model"), "does not know the model openai/scripted"),
        (Failure(400, "Model Not Exist"), "does not know the model"),
        (Failure(402), "out of credit"),
        (Failure(429, "insufficient_quota"), "out of credit"),
        (Failure(400, "bad {thing} for sk-secret-key"), "bad {thing} for ***"),
        (Raw("<think>on and on", finish="length"), "models.main.max_tokens"),
        (Raw(finish="content_filter"), "withheld"),
    ],
)
async def test_a_lasting_failure_is_not_retried_and_names_its_cure(rig, model, caplog, step, words):
    caplog.set_level(logging.DEBUG)
    model.plays(step)
    with pytest.raises(NoAnswer) as raised:
        await rig.ask()
    told = raised.value.told(Translator())
    assert words in told and len(model.requests) == 1
    assert "sk-secret-key" not in told + caplog.text


async def test_an_empty_answer_is_retried_a_few_times_and_the_next_works(rig, model):
    model.plays("", " \n", "<think>hm</think>")
    with pytest.raises(NoAnswer, match="empty answer"):
        await rig.ask()
    assert (await rig.ask()).text == "ok"
    assert await rig.outcomes() == ["empty", "empty", "empty", "ok"]


@pytest.mark.parametrize("step", [Silence(), Raw("Hal", asyncio.Event()), Raw(*[{}, b": ping\n\n", 0.02] * 500)])
async def test_silence_ends_in_a_notice(open_gateway, model, step):
    rig = await open_gateway(main=table(model.url, timeout=0.3))
    model.plays(step)
    with pytest.raises(NoAnswer, match=r"silent for 0\.3 s.*models\.main\.timeout"):
        await rig.ask()
    assert await rig.outcomes() == ["silent"]


async def test_a_trickle_is_ended_and_keeps_its_text(open_gateway, model, monkeypatch):
    monkeypatch.setattr("models.client.SILENCES_PER_ANSWER", 0.03)
    rig = await open_gateway(main=table(model.url, timeout=20))
    model.plays(Raw(*["a", 0.02] * 5000))
    reply = await rig.ask()
    assert set(reply.text) == {"a"}
    assert reply.cut_off


async def test_thinking_without_end_is_ended(open_gateway, model, monkeypatch):
    monkeypatch.setattr("models.client.SILENCES_PER_ANSWER", 0.01)
    rig = await open_gateway(main=table(model.url, timeout=20))
    model.plays(Raw("<think>", *["a", 0.02] * 5000))
    with pytest.raises(NoAnswer, match="did not finish"):
        await rig.ask()


async def test_a_flood_is_ended(rig, model):
    model.plays(Raw(*["a" * 50_000] * 20))
    with pytest.raises(NoAnswer, match="did not finish"):
        await rig.ask()


async def test_a_finished_answer_stands_though_the_stream_then_breaks(rig, model):
    finish = b'data: {"choices": [{"delta": {}, "finish_reason": "stop"}]}\n\n'
    model.plays(Raw("Done.", finish, 0.01, drop=True))
    assert (await rig.ask()).text == "Done."


async def test_a_dead_server_falls_back_and_all_reasons_are_told(open_gateway, spare, dead_url):
    rig = await open_gateway(main=table(dead_url), spare=table(spare.url))
    assert (await rig.ask()).model == "spare"
    assert await rig.outcomes() == ["unreachable"] * 3 + ["ok"]
    spare.plays(Failure(401))
    with pytest.raises(NoAnswer) as raised:
        await rig.ask()
    first, second = raised.value.told(Translator()).splitlines()
    assert "main cannot be reached" in first and "models.spare.api_key" in second


@pytest.mark.parametrize(("first", "second"), [("device", "edge"), ("device", "cloud"), ("edge", "cloud")])
async def test_a_fallback_is_never_less_private(open_gateway, model, spare, first, second):
    rig = await open_gateway(
        a=table(model.url, tier=first), b=table(spare.url, tier=second), c=table(model.url, tier=first)
    )
    model.plays(Failure(401))
    assert (await rig.ask()).model == "c"
    assert not spare.requests


async def test_private_data_goes_to_no_cloud(open_gateway, model, spare):
    rig = await open_gateway(main=table(model.url), home=table(spare.url, tier="edge"))
    assert (await rig.ask(private=True)).model == "home"
    only_cloud = await open_gateway(main=table(model.url))
    with pytest.raises(NoAnswer, match="private"):
        await only_cloud.ask(private=True)
    assert not model.requests


async def test_with_no_model_it_says_so(open_gateway):
    rig = await open_gateway()
    await rig.gateway.warm_up()
    assert rig.gateway.window == 8192
    with pytest.raises(NoAnswer, match="No model"):
        await rig.ask()


async def test_the_budget_is_each_persons_and_renews_at_their_midnight(open_gateway, model):
    rig = await open_gateway(budget=300, main=table(model.url))
    model.default = Raw("Hello.", usage=(250, 20))
    tokyo = await rig.join("Asia/Tokyo")
    with time_machine.travel(datetime(2027, 1, 5, 14, 50, tzinfo=UTC)) as clock:
        await rig.ask()
        with pytest.raises(NoAnswer, match="budget of 300 tokens"):
            await rig.ask()
        await rig.join()
        await rig.ask()
        clock.shift(20 * 60)
        with pytest.raises(NoAnswer, match="budget"):
            await rig.ask()
        rig.person = tokyo
        await rig.ask()


async def test_over_budget_a_local_model_answers_for_nothing(open_gateway, model, spare):
    rig = await open_gateway(budget=300, main=table(model.url), home=table(spare.url, tier="device"))
    model.plays(Raw("No usage is reported. " * 50, usage=None))
    await rig.ask()
    spent = (await rig.db.run(ledger.spent_today, rig.person)).tokens
    assert spent > 0 and (await rig.ask()).model == "home"
    assert (await rig.db.run(ledger.spent_today, rig.person)).tokens == spent


async def test_an_overflow_asks_for_a_smaller_prompt_a_few_times(open_gateway, model, spare):
    rig = await open_gateway(
        main=table(model.url, context=8192, tier="edge"), spare=table(spare.url, context=4096, tier="edge")
    )
    model.default = Failure(400, "The request exceeds the available context size")
    rooms = []

    def compose(room):
        rooms.append(room)
        return Prompt([{"role": "user", "content": "字" * room}])

    assert (await rig.gateway.ask(rig.info(), compose)).model == "spare"
    assert rooms == [6144, 3686, 2211, 1326, 3072] and rig.gateway.window == 4096


async def test_a_prompt_that_cannot_fit_goes_to_the_next_model(open_gateway, model, spare):
    rig = await open_gateway(main=table(model.url, context=2048), spare=table(spare.url))

    def compose(room):
        if room < 5000:
            raise NoAnswer("too long")
        return Prompt(HI)

    assert (await rig.gateway.ask(rig.info(), compose)).model == "spare"
    assert not model.requests


async def test_a_stopped_call_is_recorded_with_what_it_cost(rig, model):
    model.plays(Raw("A long story", asyncio.Event()))
    asking = asyncio.create_task(rig.gateway.ask(rig.info(), lambda _: Prompt(HI), lambda _: asking.cancel()))
    with pytest.raises(asyncio.CancelledError):
        await asking
    (row,) = await rig.ledger()
    assert row.outcome == "stopped" and row.tokens_out


async def test_many_are_served_at_once(rig, model):
    everyone = asyncio.Barrier(120)

    async def together(_):
        await everyone.wait()
        return "Served."

    model.default = together
    assert {answer.text for answer in await asyncio.gather(*(rig.ask() for _ in range(120)))} == {"Served."}
