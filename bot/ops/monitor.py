"""Health, readiness and Prometheus metrics. Nothing here names a person or holds their words."""

import asyncio
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString
from sqlmodel import col, func, select
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from agent.turns import Turn, TurnState
from bot import http
from confirmations.approvals import Approval
from core.db.database import UNAVAILABLE, Database, Transaction
from core.inbox import Event
from core.metrics import TURN_BUCKETS, Component, metrics
from core.outbox import OutboxMessage, SendState

DATABASE_SECONDS = 3.0
COUNTERS = {
    "events": ("Events that were accepted.", ["channel"]),
    "letters": ("Messages and edits that were delivered.", ["channel"]),
    "model_calls": ("Attempts to ask a model.", ["model", "outcome"]),
    "model_tokens": ("Tokens read and written.", ["model"]),
}
BACKLOG = {
    "events": col(Event.handled).is_(False),
    "turns": col(Turn.phase).in_((TurnState.QUEUED, TurnState.RUNNING)),
    "approvals": col(Approval.is_open).is_(True),
    "letters": col(OutboxMessage.stage) == SendState.QUEUED,
}


async def serve(db: Database, host: str, port: int) -> None:
    """It has a port of its own, so that a proxy for webhooks does not publish it."""
    routes = [
        Route("/healthz", _health),
        Route("/readyz", partial(_readiness, db)),
        Route("/metrics", partial(_metrics, db)),
    ]
    await http.listen(routes, host, port, "http.monitor")


async def _health(_: Request) -> Response:
    """It asks nothing else, because a restart mends no database and no disk."""
    return JSONResponse({"alive": True})


async def _readiness(db: Database, _: Request) -> Response:
    """With a model or a platform down, the bot still takes and keeps what it is given."""
    await _examine(db)
    down = [part for part, outage in metrics.parts.items() if outage]
    is_ready = Component("database") not in down and Component("disk") not in down
    named = sorted(f"{part.kind} {part.name}".strip() for part in down)
    return JSONResponse({"ready": is_ready, "down": named}, 200 if is_ready else 503)


async def _metrics(db: Database, _: Request) -> Response:
    registry = CollectorRegistry()
    registry.register(_Reading(await _examine(db), shutil.disk_usage(db.home.path).free))
    ProcessCollector(registry=registry)
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)


async def _examine(db: Database) -> dict[str, int]:
    """Try the disk and the database. Returns the backlog, if the database answers in time."""
    metrics.report("disk", works=db.home.has_room())
    try:
        backlog = await asyncio.wait_for(db.look(backlog_of), DATABASE_SECONDS)
    except (TimeoutError, *UNAVAILABLE):
        backlog = {}
    metrics.report("database", works=bool(backlog))
    return backlog


def backlog_of(tx: Transaction) -> dict[str, int]:
    """Return how many rows of each kind wait, for all people together."""
    return {name: tx.exec(select(func.count()).where(waits)).one() for name, waits in BACKLOG.items()}


@dataclass(frozen=True, eq=False)
class _Reading(Collector):
    backlog: Mapping[str, int]
    free: int

    def collect(self) -> Iterator[Metric]:
        for name, (meaning, labels) in COUNTERS.items():
            counter = CounterMetricFamily(f"nodbot_{name}", meaning, labels=labels)
            for (counted, *values), count in metrics.counts.items():
                if counted == name:
                    counter.add_metric(values, count)
            yield counter
        so_far = accumulate(metrics.turns[bound] for bound in TURN_BUCKETS)
        buckets = list(zip(map(floatToGoString, TURN_BUCKETS), so_far, strict=True))
        meaning = "From taking up a turn until it ends or waits."
        yield HistogramMetricFamily("nodbot_turn_seconds", meaning, buckets=buckets, sum_value=metrics.turn_seconds)
        up = GaugeMetricFamily("nodbot_up", "Whether a part worked when last tried.", labels=["part", "name"])
        for part, outage in metrics.parts.items():
            up.add_metric([part.kind, part.name], not outage)
        yield up
        backlog = GaugeMetricFamily("nodbot_backlog", "Unfinished rows, of all workers together.", labels=["of"])
        for name, count in self.backlog.items():
            backlog.add_metric([name], count)
        yield backlog
        yield GaugeMetricFamily("nodbot_disk_free_bytes", "Free space where the home is.", self.free)
