"""Turns a second, waits and memory, with 10,000 people registered and a model that takes a second to answer.

In a rush, each active person writes again as soon as they are answered. At a pace, they write at random moments.
One message in five makes the model call a tool.
"""

import argparse
import asyncio
import os
import random
import signal
import statistics
import time
from contextlib import suppress

import psutil

from benchmarks.installation import FIRST_PERSON, installed
from tests.standins.model import Raw, call

MODEL_SECONDS = 1.0
PACE = 100  # seconds between one person's messages, on average
HANDING_ON = 4  # seconds in which new workers get their shards
CHANCE = random.Random(1)
WORDS = ["".join(CHANCE.choices("abcdefghijklmnopqrstuvwxyz", k=CHANCE.randint(3, 8))) for _ in range(3000)]


def sentence(words):
    return " ".join(CHANCE.choices(WORDS, k=words))


def answer(request):
    last = request["messages"][-1]
    if last["role"] == "user" and last["content"].endswith("look it up"):
        return call("recall", query=sentence(2))
    return Raw(MODEL_SECONDS, f"Answer: {sentence(30)}")


class Crowd:
    def __init__(self, site):
        self.site, self.turns, self.memory = site, 0, {}

    async def turn(self, number):
        tg, began = self.site.tg, time.monotonic()
        tg.say(FIRST_PERSON + number, sentence(10) + " look it up" * (CHANCE.random() < 0.2))
        reply = await asyncio.wait_for(tg.next(FIRST_PERSON + number), 600)
        assert reply.text.startswith("Answer:"), reply.text
        self.turns += 1
        if self.turns % 1000 == 0:
            self.memory[self.turns] = self.site.megabytes()
            tg.messages.clear()
        return time.monotonic() - began

    async def rush(self, active, turns):
        async def person(number):
            return [await self.turn(number) for _ in range(turns // active)]

        return [wait for waits in await asyncio.gather(*map(person, range(active))) for wait in waits]

    async def pace(self, active, turns):
        async def person(number):
            await asyncio.sleep(CHANCE.uniform(0, PACE * turns / active))
            return await self.turn(number)

        return await asyncio.gather(*map(person, CHANCE.sample(range(active), turns)))

    async def measure(self, manner, active, turns):
        began = time.monotonic()
        before = cpu_seconds()
        waits = await manner(active, turns)
        rate = len(waits) / (time.monotonic() - began)
        cuts = statistics.quantiles(waits, n=100)
        spent = {pid: (seconds - before.get(pid, 0)) * 1000 / len(waits) for pid, seconds in cpu_seconds().items()}
        bots = [spent.pop(each.running.pid) for each in self.site.processes]
        stand_ins = spent.pop(os.getpid())
        print(
            f"{manner.__name__}, {active} people, {len(waits)} turns: {rate:.1f} a second, p50 {cuts[49]:.2f} s,"
            f" p99 {cuts[98]:.2f} s\n  CPU for a turn: the bot {sum(bots):.1f} ms, the stand-ins {stand_ins:.1f} ms",
            end="",
        )
        if self.site.postgres:
            print(f", the server and its link {sum(spent.values()):.1f} ms", end="")
        if len(bots) > 1:
            print(f"; the leader's share of the bot's {bots[0] / sum(bots):.0%}", end="")
        print(flush=True)


def cpu_seconds():
    """Return what this process and each that it has started have used, by process id."""
    used = {}
    for process in psutil.Process(), *psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            used[process.pid] = sum(process.cpu_times()[:2])
    return used


async def main(*, postgres, workers, delay, registered, turns, rush):
    async with installed(registered, on_postgres=postgres or workers or delay, delay=delay) as site:
        site.model.default = answer
        began = time.monotonic()
        crowd = Crowd(site)
        await site.start("run")
        await crowd.turn(0)
        print(f"{registered} people registered, and a first answer, in {time.monotonic() - began:.1f} s", flush=True)
        if workers:
            await site.start(*["worker"] * workers)
            await asyncio.sleep(HANDING_ON)
        if rush:
            await crowd.measure(crowd.rush, rush, turns)
        else:
            few, many = registered // 100, registered // 10
            await crowd.measure(crowd.pace, many, min(turns // 20, many))
            await crowd.measure(crowd.rush, few, turns // 5)
            await crowd.measure(crowd.rush, many, turns * 4 // 5)
        print("resident MB of each process, by turns:", crowd.memory)
        print("errors logged:", dict(site.errors()))
        await asyncio.gather(*(process.end(signal.SIGTERM) for process in site.processes))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="in place of SQLite; --workers and --delay imply it")
    parser.add_argument("--workers", type=int, default=0, help="of `nodbot worker`, beside the one `nodbot run`")
    parser.add_argument("--delay", type=float, default=0, help="milliseconds added to each round trip to PostgreSQL")
    parser.add_argument("--registered", type=int, default=10_000, help="a hundredth and a tenth of them are active")
    parser.add_argument("--turns", type=int, default=10_000)
    parser.add_argument("--rush", type=int, metavar="PEOPLE", help="run only a rush, of so many people")
    asyncio.run(main(**vars(parser.parse_args())))
