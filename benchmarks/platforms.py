"""The start, the memory and a turn's CPU time on Telegram and on Feishu, side by side.

A real `nodbot run` on SQLite talks to the stand-ins for the platform and for one cloud model.
"""

import asyncio
import os
import tempfile
import time
from pathlib import Path

import psutil
import tomlkit

from benchmarks.installation import NODBOT
from tests.standins import feishu, telegram
from tests.standins.model import ModelServer, Raw

STARTS = 3
TURNS = 30
STREAMS = 3
PIECES = 300  # of a streamed answer
PIECE_SECONDS = 0.02


class Bot:
    def __init__(self, home, config, *, platform, owner, model):
        Path(home, "config.toml").write_text(tomlkit.dumps(config))
        self.home = home
        self.platform = platform
        self.owner = owner
        self.model = model
        self.running = None
        self.asked = 0

    async def start(self):
        env = os.environ | {"NODBOT_HOME": str(self.home)}
        self.running = await asyncio.create_subprocess_exec(NODBOT, "run", env=env, stdout=asyncio.subprocess.DEVNULL)
        await self.ask()

    async def stop(self):
        self.running.terminate()
        await self.running.wait()

    async def ask(self, *pieces):
        """Have the model answer with these pieces, and wait for its last word in the chat."""
        self.asked += 1
        last_word = f"Answer {self.asked}."
        self.model.plays(Raw(*pieces, last_word))
        self.platform.say(self.owner, f"Question {self.asked}?")
        await self.platform.wait(self.owner, last_word, timeout=60)

    async def cpu_seconds(self):
        await asyncio.sleep(1)  # for what follows a reply
        return sum(psutil.Process(self.running.pid).cpu_times()[:2])


async def measure(bot):
    await bot.start()  # which makes the database
    starts = []
    for _ in range(STARTS):
        await bot.stop()
        began = time.perf_counter()
        await bot.start()
        starts.append(time.perf_counter() - began)
    memory = psutil.Process(bot.running.pid).memory_info().rss
    before_turns = await bot.cpu_seconds()
    for _ in range(TURNS):
        await bot.ask()
    before_streams = await bot.cpu_seconds()
    for _ in range(STREAMS):
        await bot.ask(*["word ", PIECE_SECONDS] * PIECES)
    after_streams = await bot.cpu_seconds()
    return {
        "start to first reply, s": min(starts),
        "memory, MB": memory / 1e6,
        "CPU for a turn, ms": 1000 * (before_streams - before_turns) / TURNS,
        "CPU for a streamed answer, ms": 1000 * (after_streams - before_streams) / STREAMS,
    }


async def measure_on(name, platform, owner, settings):
    async with ModelServer() as model:
        model.upkeep = ModelServer()
        config = {
            "owner": f"{name}:{owner}",
            name: settings,
            "models": {"main": {"model": "openai/scripted", "api_base": model.url, "tier": "cloud"}},
            "limits": {"messages_per_minute": 1000},
        }
        with tempfile.TemporaryDirectory() as home:
            bot = Bot(home, config, platform=platform, owner=owner, model=model)
            try:
                return await measure(bot)
            finally:
                await bot.stop()


async def main():
    async with telegram.TelegramServer() as server:
        settings = {"token": telegram.TOKEN, "api_base": server.url}
        on_telegram = await measure_on("telegram", server, telegram.ALICE, settings)
    async with feishu.FeishuServer() as server:
        on_feishu = await measure_on("feishu", server, feishu.ALICE, server.settings)
    print(f"{'':30}{'Telegram':>10}{'Feishu':>10}{'ratio':>10}")
    for name, figure in on_telegram.items():
        print(f"{name:30}{figure:10.2f}{on_feishu[name]:10.2f}{on_feishu[name] / figure:10.2f}")


if __name__ == "__main__":
    asyncio.run(main())
