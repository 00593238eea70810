"""What `read_file` says above a table's text, where SQL would see something else than that text shows."""

from core import isolation
from core.i18n import Refusal
from core.people import Person
from tools.tables import heading
from tools.tables.types import TABLE_SUFFIXES, Files, ReadOptions

MOST_BYTES = 500_000  # a larger table takes too long to load for a look at one page
SECONDS = 20


async def heading_for(person: Person, path: str, data: bytes) -> str:
    """Return the lines that go above a file's text. There are none for a file that is no table, or a plain one."""
    if not path.lower().endswith(TABLE_SUFFIXES):
        return ""
    t = person.t
    if len(data) > MOST_BYTES:
        return t("[To add this up, use query_table. With no sql, it shows the columns as SQL sees them.]") + "\n"
    files = Files({path: data}, ReadOptions(t, person.tz))
    try:
        return await isolation.Isolated(person.scope, SECONDS).run(heading.describe, files, t)
    except Refusal:
        return ""  # the text can still be read, and a query would name the cause
