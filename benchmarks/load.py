"""Turns a second, waits and memory, with 10,000 people registered and a model that takes a second to answer.

In a rush, each active person writes again as soon as they are answered. At a pace, they write at random moments.
One message in five makes the model call a tool.
"""

import argparse
import asyncio
import random
import signal
import statistics
import time

import psutil

from benchmarks.installation import FIRST_PERSON, installed
from tests.standins.model import Raw, call

MODEL_SECONDS = 1.0
PACE = 100  # seconds between one person's messages, on average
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
        ours = [psutil.Process(each.running.pid) for each in self.site.processes]
        began, cpu = time.monotonic(), seconds_of(ours)
        waits = await manner(active, turns)
        rate, cuts = len(waits) / (time.monotonic() - began), statistics.quantiles(waits, n=100)
        print(
            f"{manner.__name__}, {active} people, {len(waits)} turns: {rate:.1f} a second, p50 {cuts[49]:.2f} s,"
            f" p99 {cuts[98]:.2f} s, the bot's CPU {(seconds_of(ours) - cpu) / len(waits) * 1000:.0f} ms a turn",
            flush=True,
        )


def seconds_of(processes):
    return sum(sum(each.cpu_times()[:2]) for each in processes)


async def main(workers, registered, turns):
    async with installed(registered, on_postgres=workers > 0) as site:
        site.model.default, began, crowd = answer, time.monotonic(), Crowd(site)
        await site.start("run")
        await crowd.turn(0)
        print(f"{registered} people registered, and a first answer, in {time.monotonic() - began:.0f} s", flush=True)
        await site.start(*["worker"] * (workers - 1))
        few, many = registered // 100, registered // 10
        await crowd.measure(crowd.pace, many, min(turns // 20, many))
        await crowd.measure(crowd.rush, few, turns // 5)
        await crowd.measure(crowd.rush, many, turns * 4 // 5)
        print("resident MB of each process, by turns:", crowd.memory)
        print("errors logged:", dict(site.errors()))
        await asyncio.gather(*(process.end(signal.SIGTERM) for process in site.processes))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=0, help="processes on PostgreSQL; without it, one on SQLite")
    parser.add_argument("--registered", type=int, default=10_000, help="a hundredth and a tenth of them are active")
    parser.add_argument("--turns", type=int, default=10_000)
    asyncio.run(main(**vars(parser.parse_args())))
