"""The documents app: finding files and what they say, writing Office files, and archives."""

from asyncio import to_thread
from functools import partial
from pathlib import PurePosixPath
from typing import Annotated

from pydantic import Field

from core import isolation
from core.i18n import Refusal, translatable
from tools.api import App, Context, Effect, Preview, Result, tool
from tools.apps.documents import archives, index, search
from tools.formats import detect
from tools.storage import access, previews
from tools.storage.access import CONTENTS, NAMES
from tools.storage.folder import is_shared, version

Within = Annotated[str, "only in this folder"]
SEARCH_SECONDS = 1800  # the last file that is begun may be a long scan


async def _preview_search(ctx: Context, path: str, **asked: str) -> Preview:
    await access.check_blocks(ctx, NAMES, *[CONTENTS] * bool(asked.get("query") or asked.get("words")))
    where = ctx.t("all your files") if index.is_everywhere(path) else path
    detail = " · ".join(filter(None, asked.values()))
    return Preview(where, detail, personal=not is_shared(path))


_search_tool = partial(tool, target="path", preview=_preview_search, seconds=SEARCH_SECONDS)


@_search_tool(
    effect=Effect.READ,
    title=translatable("Find files"),
    data=NAMES,
    cue=r"\b(find|where|look for|locate|which)\b.*\b(file|doc|pdf|contract|report|invoice|sheet|slide)"
    r"|(找|哪|搜).*(文件|文档|合同|报告|发票|表格|pdf|ppt)|(文件|文档|合同|报告|发票).*(在哪|找)",
    everyday=True,
    keywords="search locate document 搜索 查找 文档",
)
async def find_files(
    ctx: Context,
    name: Annotated[str, "part of its name, or like *.pdf"] = "",
    words: Annotated[str, "that are in it"] = "",
    when: Annotated[str, "it was changed: last week, 2026-03-01..2026-03-15"] = "",
    path: Within = "",
) -> Result:
    """Find the person's files by name, content or time, in shared and mounted folders too."""
    return await search.files(ctx, name, words, when, path)


@_search_tool(
    effect=Effect.READ,
    title=translatable("Search in documents"),
    data=CONTENTS,
    cue=r"knowledge base|\b(my|our|the) (doc(ument)?s|files|notes|papers|manual|handbook|contract|lease|policy)\b"
    r"|知识库|(文档|文件|资料|合同|手册|笔记|说明书)(里|中|上)",
    everyday=True,
    keywords="files inside text word 搜索 文档 内容 资料",
)
async def search_documents(ctx: Context, query: str, path: Within = "") -> Result:
    """Search the knowledge base of the person's documents. Gives passages, each with a path and page to cite."""
    return await search.passages(ctx, query, path)


def _suffix(path: str) -> str:
    if (suffix := PurePosixPath(path.strip()).suffix.lower()) not in (*detect.MAKERS, ".md"):
        raise Refusal("End the name with .docx, .xlsx, .pptx or .md. For plain text, use write_file.")
    return suffix


@access.naming_audience
async def _preview_write(ctx: Context, path: str, content: str) -> Preview:
    await access.check_blocks(ctx, CONTENTS)
    _suffix(path)
    if not content.strip():
        raise Refusal("Give the content of the document.")
    folder = await access.folder_of(ctx, path)
    plan = await to_thread(previews.writing, folder, path, content)
    title = ctx.t("Create a file") if plan.old is None else ctx.t("Replace what is in a file")
    current = await to_thread(version, plan.path)
    return Preview(
        folder.name(plan.path), content, current, folder.area(plan.path), title=title, only_adds=plan.old is None
    )


@tool(
    effect=Effect.WRITE,
    title=translatable("Write a Word, Excel or PowerPoint document"),
    target="path",
    data=CONTENTS,
    preview=_preview_write,
    happened=access.happened,
    undo=access.undo,
    seconds=120,
    cue=r"docx|xlsx|ppt|excel(?![a-z])|powerpoint|spreadsheet|slides|word ?(doc|file|文|格式)"
    r"|[成份个用] ?word|表格|幻灯|演示文稿",
    everyday=True,
    keywords="create make docx xlsx pptx report 生成 文档 表格 幻灯片 报告",
)
async def write_document(
    ctx: Context,
    path: Annotated[str, "ending in .docx, .xlsx, .pptx or .md"],
    content: Annotated[str, "Markdown, or CSV for Excel. A heading begins a slide or a sheet"],
) -> str:
    """Save a Word document, an Excel spreadsheet or PowerPoint slides in the person's files."""
    if (suffix := _suffix(path)) == ".md":
        data = content.encode()
    else:
        data = await isolation.Isolated(ctx.person.scope, 60).run(detect.make, suffix, content)
    return ctx.t("Saved {path}. send_file sends it.", path=await access.save(ctx, path, data))


@access.naming_audience
async def _preview_archive(ctx: Context, path: str, to: str, keep: int) -> Preview:
    await access.check_blocks(ctx, CONTENTS)
    return await archives.preview_pack(ctx, path, to, keep)


@access.naming_audience
async def _preview_unpack(ctx: Context, path: str, to: str) -> Preview:
    await access.check_blocks(ctx, CONTENTS)
    return await archives.preview_unpack(ctx, path, to)


async def _undo_archive(ctx: Context, to: str, **_: object) -> str:
    return await archives.undo_pack(ctx, to)


# They change only the folder that they write to.
_archive_tool = partial(
    tool, target="path", data=CONTENTS, happened=lambda ctx, to, **_: access.happened(ctx, to), seconds=1800
)


@_archive_tool(
    effect=Effect.WRITE,
    title=translatable("Back up into a zip archive"),
    preview=_preview_archive,
    undo=_undo_archive,
    cue=r"\bback(ing)? ?up|\bback \w+( \w+)? up|(?<![a-z])zip|archive|备份|压缩|打包|归档",
    keywords="bundle pack 压缩包 打包",
)
async def archive_files(
    ctx: Context,
    path: Annotated[str, "a folder or a file"],
    to: Annotated[str, "a folder, or a name ending in .zip"] = "backups/",
    keep: Annotated[int, Field(ge=1, le=1000), "how many backups of it to keep"] = 12,
) -> str:
    """Back up or compress a folder into a zip archive. Each run gets a dated name by itself."""
    return await archives.pack(ctx, path, to, keep)


@_archive_tool(
    effect=Effect.WRITE,
    title=translatable("Unpack a zip archive"),
    preview=_preview_unpack,
    undo=lambda ctx, path, to: access.undo(ctx, to),
    cue=r"unzip|unpack|restore|解压",
    keywords="extract decompress compressed 解开 压缩包",
)
async def unpack_archive(ctx: Context, path: str, to: Annotated[str, "a new folder"] = ".") -> str:
    """Unzip an archive, or restore a backup, into a new folder."""
    return await archives.unpack(ctx, path, to)


APP = App(
    "documents",
    translatable("Documents"),
    [find_files, search_documents, write_document, archive_files, unpack_archive],
    entities=[translatable("documents"), translatable("archives")],
)
