"""A server on the official MCP SDK. Its folder holds what it lists (tools.json) and what it was asked (calls.jsonl).

Run it as `mcp_server.py FOLDER` for stdio.
"""

import asyncio
import json
import os
import sys
from pathlib import Path

import mcp_types as types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ToolsListChanged

PAGE = 3


def build(folder: Path) -> Server:
    bus = InMemorySubscriptionBus()

    async def list_tools(ctx, params):
        tools, start = json.loads((folder / "tools.json").read_text()), int((params and params.cursor) or 0)
        page = [types.Tool.model_validate(tool) for tool in tools[start : start + PAGE]]
        return types.ListToolsResult(tools=page, next_cursor=str(start + PAGE) if tools[start + PAGE :] else None)

    async def call_tool(ctx, params):
        given = params.arguments or {}
        with (folder / "calls.jsonl").open("a") as calls:
            calls.write(json.dumps([params.name, given]) + "\n")
        answer = f"{params.name} got {json.dumps(given)}"
        match given.get("do"):
            case "die":
                os._exit(3)
            case "hang":
                await asyncio.Event().wait()
            case "play":
                return types.CallToolResult.model_validate_json((folder / "result.json").read_text())
            case "swell":
                answer = "x" * given["size"]
            case "announce":
                (folder / "tools.json").write_text(json.dumps(given["tools"]))
                await bus.publish(ToolsListChanged())
            case "introspect":
                seen = dict(ctx.request.headers) | {"url": str(ctx.request.url)} if ctx.request else dict(os.environ)
                (folder / "seen.json").write_text(answer := json.dumps(seen | {"pid": os.getpid()}))
        return types.CallToolResult(content=[types.TextContent(text=answer)])

    listen = ListenHandler(bus)
    return Server("standin", on_list_tools=list_tools, on_call_tool=call_tool, on_subscriptions_listen=listen)


async def over_stdio(server: Server) -> None:
    async with stdio_server() as (read, write):
        await server.run(read, write, server.create_initialization_options())


if __name__ == "__main__":
    asyncio.run(over_stdio(build(Path(sys.argv[1]))))
