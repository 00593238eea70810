"""The tables app: arithmetic, read-only SQL over tables and the owner's databases, and charts."""

from asyncio import to_thread
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from core.http import offline
from core.i18n import Refusal, translatable
from core.labels import Label
from core.messages import Document
from core.settings.apps import DatabaseSettings
from tools.access import resource_names
from tools.api import App, Context, Effect, Preview, Result, tool
from tools.queries import child, runner
from tools.queries.arguments import Dates, HeaderRow, KeepRows, Point, TableSql, row_numbers
from tools.queries.types import CHILD_SECONDS, DatabaseSource
from tools.storage import access
from tools.storage.access import CONTENTS, check_blocks
from tools.tables.types import Files, ReadOptions

FILES = 12
Paths = Annotated[str, "a CSV or Excel file; to join several, one on each line"]
Sql = Annotated[str, "one SELECT; leave it out to see the columns"]


@tool(
    effect=Effect.READ,
    title=translatable("Calculate"),
    target="expression",
    personal=False,
    cue=r"calculat|\d ?[*×÷^] ?[\d(]|\d [-+/x] \d|\d\+\d|\d ?% of|\d (times|plus|minus|divided)|square root"
    r"|计算(?!机)|算一?[下算]|等于(多少|几)|\d ?(乘|除以)",
    everyday=True,
    keywords="math maths sum percent divide multiply 数学 算术 百分比",
)
async def calculate(ctx: Context, expression: Annotated[str, "like (12.5 + 30) * 15%"]) -> str:
    """Work out arithmetic exactly."""
    from tools.apps.tables.calculator import work_out

    return work_out(expression)


async def _preview_database(ctx: Context, database: str, sql: str) -> Preview:
    return Preview(database or ", ".join(await ctx.db.run(resource_names, ctx.person, "databases")), sql)


async def _preview(ctx: Context, sql: str, path: str, database: str = "", **_: object) -> Preview:
    if database:
        return Preview(database, sql)
    places = []
    for each in _paths(path):
        await check_blocks(ctx, CONTENTS)
        folder = await access.folder_of(ctx, each)
        places.append((folder, folder.locate(each)))
    areas = {folder.area(found) for folder, found in places}
    return Preview(
        ", ".join(folder.name(found) for folder, found in places),
        sql,
        area=areas.pop() if len(areas) == 1 else "",
        personal=not all(folder.is_shared for folder, _ in places),
    )


_query_tool = partial(tool, effect=Effect.READ, seconds=2 * CHILD_SECONDS, repeatable=True)


@_query_tool(
    title=translatable("Query a table"),
    preview=_preview,
    target="path",
    cue=r"\b(csv|tsv|xlsx?|ods|excel|spreadsheets?|bills?|bank statements?)\b|\.(csv|xls)|表格|账单|流水|报表",
    everyday=True,
    keywords="excel total average column 表格 求和 统计 汇总 平均",
)
async def query_table(
    ctx: Context,
    path: Paths,
    sql: TableSql = "",
    dates: Dates = "",
    decimal: Point = "",
    header_row: HeaderRow = None,
    keep_rows: KeepRows = "",
) -> Result:
    """Analyse a spreadsheet, CSV table or bill with SQLite SQL: sum, count, group, filter."""
    if not path.strip():
        raise Refusal("Give the path of a table. list_files shows what there is.")
    reading = ReadOptions(
        ctx.t, ctx.person.tz, dates=dates, decimal=decimal, header_row=header_row, keep_rows=row_numbers(keep_rows)
    )
    source, label = await _files(ctx, path, reading)
    return await runner.answer(ctx, source, sql, label)


@_query_tool(
    title=translatable("Query a database"),
    target="database",
    preview=_preview_database,
    cue=r"database|\bsql|postgres|mysql|数据库",
)
async def query_database(
    ctx: Context, database: Annotated[str, "its name; leave it out to list them"] = "", sql: Sql = ""
) -> Result:
    """Read from a configured database with SQL."""
    if not database and len(names := await ctx.db.run(resource_names, ctx.person, "databases")) > 1 and not sql:
        return Result(ctx.t("Name one of these databases: {names}.", names=", ".join(names)))
    source, label = await _database(ctx, database)
    return await runner.answer(ctx, source, sql, label)


@_query_tool(
    title=translatable("Draw a chart"),
    preview=_preview,
    target="path",
    cue=r"\b(charts?|graphs?|plot|visuali[sz]e)\b|图表|[柱饼线形状势]图|[画做出成].{0,3}图|可视化",
    keywords="graph diagram image 图表 画图 图片",
)
async def draw_chart(
    ctx: Context,
    sql: Annotated[
        str,
        "a SELECT of a label, then numbers; dates are ISO. With no path or database, VALUES ('a', 1), ('b', 2)",
    ],
    path: Paths = "",
    database: str = "",
    kind: Literal["bar", "line", "pie"] = "bar",
    title: str = "",
    dates: Dates = "",
    decimal: Point = "",
    header_row: HeaderRow = None,
    keep_rows: KeepRows = "",
) -> Result:
    """Plot a query over a table or a database as a chart, and send the picture to this chat."""
    if path and database:
        raise Refusal("Give a path or a database, not both.")
    reading = ReadOptions(
        ctx.t, ctx.person.tz, dates=dates, decimal=decimal, header_row=header_row, keep_rows=row_numbers(keep_rows)
    )
    source, label = await (_database(ctx, database) if database else _files(ctx, path, reading))
    try:
        chart = await runner.isolated(ctx, source).run(child.chart, source, sql, kind, title, ctx.t)
    except Refusal as refusal:
        return runner.failure(ctx, refusal, label)
    picture = Document(name="chart.png", data=chart.picture, picture=True)
    # A picture is believed whatever follows it, so its doubts go with it.
    doubts = dict.fromkeys(f"⚠️ {doubt}" for each in chart.answer.doubts.values() for doubt in each)
    await access.send(ctx, picture, text="\n".join([chart.key, *doubts]).strip())
    return Result.drawn_from(ctx.t("The chart is in the chat. It shows:") + f"\n{chart.answer.text}", label)


def _paths(path: str) -> list[str]:
    if len(paths := [line.strip() for line in path.splitlines() if line.strip()]) > FILES:
        raise Refusal("A query can read at most {limit} files.", limit=FILES)
    return paths


async def _files(ctx: Context, path: str, reading: ReadOptions) -> tuple[Files, Label]:
    read = {each: await access.read(ctx, each) for each in _paths(path)}
    label = Label(ctx.label.scope).joined(*(label for _, label in read.values()))
    return Files({each: data for each, (data, _) in read.items()}, reading), label


async def _database(ctx: Context, name: str) -> tuple[DatabaseSource, Label]:
    if not (names := await ctx.db.run(resource_names, ctx.person, "databases")):
        raise Refusal("No database is open to you. The owner adds one in config.toml, and shares it with /share.")
    if (name := name or (names[0] if len(names) == 1 else "")) not in names:
        raise Refusal("Name one of these databases: {names}.", names=", ".join(names))
    settings = ctx.db.settings.databases[name]
    if await to_thread(_is_own, ctx, settings):
        raise Refusal("That is the bot's own database, which holds everyone's data. It cannot be queried.")
    if ctx.db.settings.offline and settings.is_remote:
        raise offline()
    return DatabaseSource(settings.dialect, settings.address, settings.password), Label(ctx.label.scope, outside=True)


def _is_own(ctx: Context, settings: DatabaseSettings) -> bool:
    if settings.dialect != "sqlite":
        return bool((own := ctx.db.settings.server) and own.place == settings.place)
    path = Path(settings.address)
    return path.exists() and ctx.db.home.database.exists() and ctx.db.home.database.samefile(path)


APP = App(
    "tables",
    translatable("Data"),
    [calculate, query_table, query_database, draw_chart],
    entities=[translatable("tables"), translatable("databases"), translatable("charts")],
    echoes=True,
)
