"""What passes between the bot and the process that runs a query. It imports no library, so both can load it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from core.i18n import Translator, clip

ROWS, CELL_CHARACTERS, QUERY_SECONDS, MEMORY_MB = 500, 300, 20, 1024
CHILD_SECONDS = 60  # for reading the source and querying it


@dataclass(frozen=True)
class DatabaseSource:
    dialect: str
    address: str
    password: str = field(default="", repr=False)
    seconds: float = QUERY_SECONDS


@dataclass(frozen=True)
class QueryResult:
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]  # one more than ROWS, where there are more
    notes: Sequence[str] = ()
    # For each table and column that was read, those of the notes which say that the answer may be wrong.
    doubts: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def told(self, t: Translator) -> str:
        """Notes come first, so that they are on the first page of a long answer."""
        lines = [" | ".join(map(written, row)) for row in (self.columns, *self.rows[:ROWS])]
        if len(self.rows) > ROWS:
            lines.insert(0, t("Only the first {limit} rows are shown. Group or filter to cover all.", limit=ROWS))
        return "\n".join([*self.notes, *lines, *([] if self.rows else [t("No rows.")])])


@dataclass(frozen=True)
class TableAnswer:
    """What a model is told of a query, and the doubts that the person is shown."""

    text: str
    doubts: Mapping[str, Sequence[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class DrawnChart:
    """A chart, and what a model is told of it."""

    picture: bytes  # PNG
    answer: TableAnswer
    key: str  # the names that the font cannot draw, by the numbers that stand for them


def written(value: object) -> str:
    if isinstance(value, float):
        value = Decimal(f"{value + 0:.15g}")
    if isinstance(value, Decimal):
        return f"{value:f}" if value.is_finite() and abs(value.adjusted()) < 30 else str(value)
    if isinstance(value, bytes | memoryview):
        return f"<{len(value)} bytes>"
    return "NULL" if value is None else clip(str(value), CELL_CHARACTERS).replace("|", "\\|")
