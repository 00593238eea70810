"""Asking `nodbot edge` to read or hear something."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from core import http
from core.settings import EdgeSettings
from models import errors
from models.errors import AttemptFailed, FailureKind
from models.media import speech
from models.types import NoAnswer

BEAT = 5.0  # seconds; a worker says something at least this often
MISSED_BEATS = 4
Kind = Literal["hello", "speech", "picture", "scan"]
OnPage = Callable[[int], Awaitable[None]]


class EdgeJob(BaseModel, defer_build=True, ser_json_bytes="base64", val_json_bytes="base64"):
    """All of it is in the body, which is what a passport covers."""

    data: bytes = b""
    name: str = ""
    pages: Sequence[Annotated[int, Field(ge=1)]] = Field(default=(), max_length=1000)


async def ask(edge: EdgeSettings, kind: Kind, job: EdgeJob, on_page: OnPage | None = None) -> str:
    """Raises AttemptFailed if the worker cannot do it, and NoAnswer if the fault is in the file."""
    if not edge.key:
        raise AttemptFailed(FailureKind.SET_UP, "set edge.key to the key that the worker prints when it starts")
    url = f"{edge.api_base}/jobs/{kind}"
    client = await asyncio.to_thread(speech.client_for, url, edge.proxy, edge_key=edge.key)
    import httpx

    body, clock = job.model_dump_json().encode(), asyncio.get_running_loop().time
    try:
        # A slow link gets a second for each 100 kB on top.
        async with (
            asyncio.timeout(BEAT * MISSED_BEATS + len(body) / 100_000) as silence,
            client,
            client.stream("POST", url, content=body) as response,
        ):
            if not response.is_success:
                await response.aread()
                raise errors.of_response(response.status_code, response.text, response.headers)
            async for line in response.aiter_lines():
                silence.reschedule(clock() + BEAT * MISSED_BEATS)
                match json.loads(line):
                    case {"text": str(text)}:
                        return text
                    case {"pages": int(done)} if on_page:
                        await on_page(done)
                    case {"refusal": str(message), "values": dict(values)}:
                        raise NoAnswer(message, **values)
                    case {"failure": str(detail)}:
                        raise AttemptFailed(FailureKind.SERVER, detail)
    except TimeoutError:
        raise AttemptFailed(FailureKind.SILENT) from None
    except httpx.HTTPError as error:
        raise errors.of_connection(error, http.host_of(url)) from None
    except ValueError:
        raise AttemptFailed(FailureKind.UNKNOWN, "it is not `nodbot edge`") from None
    raise AttemptFailed(FailureKind.BROKEN)
