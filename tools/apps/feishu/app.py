"""The Feishu app: a person's documents, wiki, sheets and Bitables, under their own authorisation."""

from functools import partial
from typing import Annotated

from pydantic import Field

from core.i18n import clip, translatable
from core.labels import Label
from tools.api import App, Context, Effect, Preview, Result, tool
from tools.apps.feishu import bitable, client, docs, endpoints, sheets
from tools.apps.feishu.account import SERVICE
from tools.apps.feishu.client import Api
from tools.apps.feishu.tasks import list_my_feishu_tasks
from tools.queries import runner
from tools.queries.arguments import Dates, HeaderRow, KeepRows, Point, TableSql, row_numbers
from tools.tables.types import Files, ReadOptions

Markdown = Annotated[str, Field(max_length=100_000), "Markdown"]
TableName = Annotated[str, "its name, if the Bitable has several"]
Fields = Annotated[dict[str, endpoints.CellValue], "values by field name; dates as 2027-01-31 09:00, people by name"]
Record = Annotated[str, Field(pattern=r"^\w{1,64}$"), "its id, from read_bitable"]

_FEISHU = r"feishu|\blark|飞书|云文档"
_BITABLE = r"bitable|多维表|(feishu|larksuite|larkoffice)\S*/base/"
_document_tool = partial(tool, data=translatable("documents"), seconds=120)
_bitable_tool = partial(tool, data=translatable("tables"), seconds=120, target="link", cue=_BITABLE)


@_document_tool(
    effect=Effect.READ,
    title=translatable("Search Feishu"),
    target="query",
    any_target=True,
    cue=_FEISHU,
    cached=60,
    everyday=True,
)
async def search_feishu(ctx: Context, query: Annotated[str, Field(min_length=1, max_length=50)]) -> Result:
    """Search the person's Feishu (Lark) documents, wiki pages and Bitables by a few words."""
    async with Api.opened(ctx) as api:
        return Result(await docs.search(api, query), outside=True)


@_document_tool(
    effect=Effect.READ, title=translatable("List a Feishu wiki"), target="link", cue=rf"({_FEISHU}).*(wiki|知识库)"
)
async def list_feishu_wiki(ctx: Context, link: Annotated[str, "leave out to list the spaces"] = "") -> Result:
    """List the pages under a Feishu wiki space or page."""
    async with Api.opened(ctx) as api:
        return Result(await docs.wiki(api, link), outside=True)


@_document_tool(
    effect=Effect.READ, title=translatable("Read a Feishu document"), target="link", cue=_FEISHU, everyday=True
)
async def read_feishu_doc(ctx: Context, link: str) -> Result:
    """Read a Feishu (Lark) document or wiki page."""
    async with Api.opened(ctx) as api:
        return Result(await docs.read(api, link), outside=True)


async def _preview_create(ctx: Context, title: str, content: str, parent: str) -> Preview:
    async with Api.opened(ctx) as api:
        under = await docs.parent(api, parent)
    place = under.name or ctx.t("your own space in Feishu")
    detail = f"{ctx.t('In: {place}', place=place)}\n\n{content}"
    # A folder or a wiki may have other readers.
    return Preview(title, detail, area=place, private=bool(under.node), leaves=bool(under.name), only_adds=True)


@_document_tool(
    effect=Effect.WRITE,
    title=translatable("Create a Feishu document"),
    target="title",
    cue=_FEISHU,
    preview=_preview_create,
)
async def create_feishu_doc(
    ctx: Context,
    title: Annotated[str, Field(min_length=1, max_length=800)],
    content: Markdown,
    parent: Annotated[str, "a folder's or wiki page's link, if the person names one"] = "",
) -> str:
    """Create a Feishu (Lark) document."""
    async with Api.opened(ctx) as api:
        return ctx.t("Created {link}", link=await docs.create(api, title, content, await docs.parent(api, parent)))


async def _preview_append(ctx: Context, link: str, content: str) -> Preview:
    async with Api.opened(ctx) as api:
        token = (await client.follow_link(api, link, "docx")).token
        title = (await api.call(endpoints.DOCUMENT, token))["document"].get("title", "")
        address = client.link_to(api, "docx", token)
    area = f"{clip(title, 30)} ({token})"
    return Preview(f"{clip(title, 80)} {address}", content, token, area=area, private=True, only_adds=True)


@_document_tool(
    effect=Effect.WRITE,
    title=translatable("Add to a Feishu document"),
    target="link",
    cue=rf"(?s)^(?=.*({_FEISHU})).*(append|\badd\b|追加|添加|补充|加到|写到|写入)",
    preview=_preview_append,
    sends_out=True,
    repeatable=True,
)
async def append_feishu_doc(ctx: Context, link: str, content: Annotated[Markdown, Field(pattern=r"\S")]) -> str:
    """Add text at the end of a Feishu (Lark) document or wiki page."""
    async with Api.opened(ctx) as api:
        token = (await client.follow_link(api, link, "docx")).token
        await docs.append(api, token, content)
        return ctx.t("Added to {link}", link=client.link_to(api, "docx", token))


async def _preview_sheet(ctx: Context, link: str, sql: str, **_: object) -> Preview:
    return Preview(link, sql)


@tool(
    effect=Effect.READ,
    title=translatable("Query a Feishu sheet"),
    data=translatable("tables"),
    target="link",
    preview=_preview_sheet,
    seconds=180,
    cue=r"电子表格|飞书表格|(feishu|lark) (spread)?sheet|(feishu|larksuite|larkoffice)\S*/sheets/",
    everyday=True,
    keywords="spreadsheet total sum 电子表格 求和 统计",
)
async def query_feishu_sheet(
    ctx: Context,
    link: Annotated[str, "to the sheet, or to its wiki page"],
    sql: TableSql = "",
    dates: Dates = "",
    decimal: Point = "",
    header_row: HeaderRow = None,
    keep_rows: KeepRows = "",
) -> Result:
    """Read or analyse a Feishu (Lark) spreadsheet with SQLite SQL."""
    kept = row_numbers(keep_rows)
    reading = ReadOptions(ctx.t, ctx.person.tz, dates=dates, decimal=decimal, header_row=header_row, keep_rows=kept)
    async with Api.opened(ctx) as api:
        name, data = await sheets.export(api, link)
    return await runner.answer(ctx, Files({name: data}, reading), sql, Label(ctx.label.scope, outside=True))


@_bitable_tool(effect=Effect.READ, title=translatable("Read a Bitable"))
async def read_bitable(
    ctx: Context,
    link: str,
    table: TableName = "",
    field: Annotated[str, "to list only records where this field has the value"] = "",
    value: str = "",
    page: Annotated[str, "from the last result"] = "",
) -> Result:
    """Read the tables, fields and records (rows) of a Feishu Bitable (Base)."""
    async with Api.opened(ctx) as api:
        found = await bitable.Bitable.at(api, link, table, or_first=True)
        return Result(await found.read(field, value, page), outside=True)


async def _preview_record(ctx: Context, link: str, fields: Fields, table: str, record: str = "") -> Preview:
    async with Api.opened(ctx) as api:
        found = await bitable.Bitable.at(api, link, table)
        cells = await found.cells(fields)
        title = await found.title()
        old = await found.record(record) if record else {}
    lines = [f"{name}: {f'{found.shown(name, old)} → ' * bool(record)}{found.shown(name, cells)}" for name in cells]
    if record:
        lines.insert(0, clip(found.shown(found.columns[0].name, old), 80) or record)
    detail = "\n".join(lines)
    area = f"{title} ({found.id})"
    return Preview(
        f"{title} {found.link}", detail, f"{found.id} {detail} {cells}", area, private=True, only_adds=not record
    )


@_bitable_tool(
    effect=Effect.WRITE,
    title=translatable("Add a record to a Bitable"),
    preview=_preview_record,
    sends_out=True,
    repeatable=True,
)
async def add_bitable_record(ctx: Context, link: str, fields: Fields, table: TableName = "") -> str:
    """Add a record (row) to a Feishu Bitable."""
    async with Api.opened(ctx) as api:
        found = await bitable.Bitable.at(api, link, table)
        return ctx.t("Added the record {record} to {link}", record=await found.add(fields), link=found.link)


@_bitable_tool(
    effect=Effect.WRITE,
    title=translatable("Change a record of a Bitable"),
    preview=_preview_record,
    sends_out=True,
    repeatable=True,
)
async def update_bitable_record(ctx: Context, link: str, record: Record, fields: Fields, table: TableName = "") -> str:
    """Change some fields of a record (row) in a Feishu Bitable."""
    async with Api.opened(ctx) as api:
        found = await bitable.Bitable.at(api, link, table)
        await found.update(record, fields)
        return ctx.t("Changed the record {record} of {link}", record=record, link=found.link)


APP = App(
    "feishu",
    translatable("Feishu"),
    [
        search_feishu,
        list_feishu_wiki,
        read_feishu_doc,
        create_feishu_doc,
        append_feishu_doc,
        query_feishu_sheet,
        read_bitable,
        add_bitable_record,
        update_bitable_record,
        list_my_feishu_tasks,
    ],
    entities=[translatable("documents"), translatable("wiki pages"), translatable("Bitable records")],
    needs=[SERVICE],
    online=True,
)
