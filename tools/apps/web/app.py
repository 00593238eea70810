"""The web app: search, and reading a page."""

from asyncio import to_thread
from typing import Annotated
from urllib.parse import unquote

from core.i18n import Refusal, translatable
from tools import http, web_addresses
from tools.api import App, Context, Effect, Preview, Result, tool
from tools.apps.web import fetch, parser, search

LONGEST_QUERY = 400


@tool(
    effect=Effect.READ,
    title=translatable("Search the web"),
    target="query",
    queries=True,
    cached=300,
    personal=False,
    cue=r"\b(google|online|internet|web|news|weather|look up)\b|上网|网上|联网|搜一?[下搜]|百度|新闻|天气",
    seconds=120,
    everyday=True,
    keywords="google online lookup forecast 上网 查询 天气 新闻 价格",
)
async def search_web(ctx: Context, query: Annotated[str, "a few keywords"]) -> Result:
    """Search the internet for news, weather, prices and other current facts."""
    if not query.strip() or len(query) > LONGEST_QUERY:
        raise Refusal("Give a few words to search for, in at most {limit} characters.", limit=LONGEST_QUERY)
    sifted = await search.search(ctx, query.strip())
    found = [f"[{hit.title}]({hit.url})\n{hit.summary}".strip() for hit in sifted.hits]
    if sifted.are_doubtful:
        found.insert(0, ctx.t("[These share no word with the query. Use only those that really answer it.]"))
    advice = ctx.t("To read one, call fetch_url. Give the links that you use as sources.")
    return Result("\n\n".join([*found, advice]), outside=True)


async def _preview_fetch(ctx: Context, url: str, **_: object) -> Preview:
    address = web_addresses.parse_url(url)
    is_given, host = await to_thread(web_addresses.is_given, url, await ctx.given()), address.raw_host.decode()
    # A look-up would carry a composed name to its owner's server, so that one waits for the button.
    if not http.is_public_name(host):
        await http.resolve(ctx.db.settings, host, http.port_of(address))
    readable = "" if unquote(str(address)) == str(address) else unquote(str(address))
    return Preview(str(address), readable, area=host, sends_out=not is_given)


@tool(
    effect=Effect.READ,
    title=translatable("Open a web address"),
    target="url",
    sends_out=True,
    personal=False,
    repeatable=True,
    cached=300,
    cue=r"https?://|\bwww\.|\b(url|web ?(page|site))\b|\w\.(com|org|net|cn|io)\b|网址|网页|链接",
    seconds=150,
    preview=_preview_fetch,
    everyday=True,
    keywords="open website article 打开 链接 网站 文章",
)
async def fetch_url(ctx: Context, url: Annotated[str, "exactly as it was given"], whole: bool = False) -> Result:
    """Read a web page or an online PDF, by its link."""
    page, source = await fetch.read(ctx, web_addresses.parse_url(url), whole)
    lines = [page.title, ctx.t("Source: {url}", url=source.copy_with(fragment=None))]
    if guess := page.guess:
        lines.append(ctx.t("[Read as {encoding}, which is a guess. Some characters may be wrong.]", encoding=guess))
    if page.left_out:
        notice = ctx.t(
            "[Main text only. About {count} characters were left out, such as menus, prices or comments. "
            "To read them, give whole=true.]",
            count=page.left_out,
        )
        lines.append(notice)
    if len(page.text) > parser.MOST_TEXT:
        lines.append(ctx.t("[Too long to read whole. These are its first {limit} characters.]", limit=parser.MOST_TEXT))
    text = page.text[: parser.MOST_TEXT].strip() or ctx.t("The page has no text. It may need JavaScript or a login.")
    return Result("\n".join([*filter(None, lines), "", text]), outside=True)


APP = App(
    "web",
    translatable("Web"),
    [search_web, fetch_url],
    entities=[translatable("pages"), translatable("search results")],
    online=True,
    public=True,
)
