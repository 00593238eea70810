"""Each page of the console at 100,000 messages and 20,000 audit rows: `uv run python -m benchmarks.console`.

One person has all of it, over a year. A time is the median of five requests over loopback HTTP, after one more.
"""

import asyncio
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from bot.console.page import PAGES
from confirmations import audit
from confirmations.audit import AuditKind
from core import people
from core.db.database import Transaction
from memory.search import index
from tests import demo
from tests.console import Consoles, WebBrowser
from tests.harness import Chat
from tests.standins.model import ModelServer
from tests.standins.telegram import TelegramServer

MESSAGES = 100_000
AUDIT_ROWS = 20_000
TARGET = 200  # milliseconds
MORE = (
    "/team/tasks/1",
    "/trace/1",
    "/memory?q=spare+key",
    "/memory?shelf=remember",
    "/memory?shelf=insight",
    "/memory?shelf=recent&page=100",
    "/audit?q=nowhere",
    "/audit?page=600",
    "/spending?days=90",
)


def copy(db: sqlite3.Connection, table: str, count: int, where: str = "1", **changed: str) -> None:
    """Copy a table's first fitting row many times, spread over a year. `changed` gives SQL, in which n counts."""
    names = [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})") if name != "id"]
    moment = f"datetime('now', '-' || (({count} - n) * {365 * 86400 // count}) || ' seconds') || '.000000'"
    values = {"at": moment, "started": moment} | changed
    quoted = [f'"{name}"' for name in names]
    chosen = [values.get(name, f'"{name}"') for name in names]
    db.execute(
        f"WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count}) "
        f"INSERT INTO {table} ({', '.join(quoted)}) SELECT {', '.join(chosen)} "
        f"FROM numbers, (SELECT * FROM {table} WHERE {where} ORDER BY id LIMIT 1)"
    )


def multiply(database: Path) -> None:
    """Add the messages as history, as memory and as the console's chat, with their turns and calls."""
    with closing(sqlite3.connect(database)) as db, db:
        db.executescript("PRAGMA synchronous = off; PRAGMA cache_size = -500000")
        [(last_turn,)] = db.execute("SELECT max(id) FROM turn")
        turn = f"{last_turn} + n"
        copy(db, "turn", MESSAGES // 2, folded="1")
        copy(db, "step", MESSAGES, turn_id=f"{last_turn} + (n + 1) / 2", from_model="1 - n % 2")
        copy(db, "transcript", MESSAGES, "kind = 'bot'", key="'copy' || n")
        copy(db, "modelcall", MESSAGES // 2, turn_id=turn, root_id=turn, tier="'cloud'")
        copy(db, "action", AUDIT_ROWS // 2, turn_id=turn, key="'copy' || n", approval_id="NULL")
        said = "app = 'chat' AND text LIKE '%spare key%'"
        [(place,)] = db.execute(f"SELECT place FROM episode WHERE {said}")
        moved = f"place + (n << {index.TURN_BITS})"
        copy(db, "episode", MESSAGES, said, key="'copy' || n", place=moved)
        names = [column.name for column in index.Posting.__table__.columns]
        chosen = ["episode.place" if name == "place" else f"posting.{name}" for name in names]
        db.execute(
            f"INSERT INTO posting ({', '.join(names)}) SELECT {', '.join(chosen)} FROM posting CROSS JOIN episode "
            f"WHERE posting.place = {place} AND episode.key LIKE 'copy%'"
        )
        db.execute(f"UPDATE shelf SET size = size + {MESSAGES} WHERE app = 'chat'")


def sign_entries(tx: Transaction) -> None:
    """Add the audit rows, each chained and signed."""
    person_id = people.owner(tx).id
    facts = {"target": "notes.txt", "where": "direct", "by": "grant", "turn": 1}
    for _ in range(AUDIT_ROWS):
        audit.record(tx, person_id, AuditKind.DONE, "write_file", **facts)


async def milliseconds(web: WebBrowser, path: str) -> float:
    began = time.perf_counter()
    (await web.http.get(path)).raise_for_status()
    return (time.perf_counter() - began) * 1000


async def measure(chat: Chat, web: WebBrowser) -> bool:
    """Print each page's time, and the times while the whole log is verified. Returns whether all met the target."""
    times = {}
    for path in [*(page.path for page in PAGES if "{" not in page.path), *MORE]:
        await milliseconds(web, path)
        times[path] = median([await milliseconds(web, path) for _ in range(5)])
    began = time.perf_counter()
    verifying = asyncio.create_task(chat.say("/audit verify"))
    meanwhile = []
    while not verifying.done():
        meanwhile.append(await milliseconds(web, "/audit"))
        await asyncio.sleep(0.1)
    print(f"{verifying.result().text} ({time.perf_counter() - began:.1f} s)")
    times["/audit, while all is verified"] = median(meanwhile)
    for path, taken in times.items():
        print(f"| `{path}` | {taken:.0f} ms |")
    return max(times.values()) < TARGET


async def main() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        async with TelegramServer() as tg, ModelServer() as model:
            chat = Chat(Path(folder), tg, model)
            chat.config["models"]["main"]["context"] = 65536
            consoles = Consoles(chat)
            await consoles.start()
            web = await consoles.signed_in()
            await web.say("/language en")
            await demo.furnish(chat)
            await chat.crash()
            multiply(chat.home.database)
            await chat.start()
            await chat.bot.db.run(sign_entries)
            try:
                return await measure(chat, web)
            finally:
                await consoles.close()
                await chat.crash()


if __name__ == "__main__":
    sys.exit(not asyncio.run(main()))
