"""Turning speech, pictures and scans into text."""

import os
from importlib import import_module
from typing import Any


def run_job(program: str, job: str, *arguments: object) -> Any:
    """Call a module's function by name, so that only the job's own process imports that module's libraries.

    It is kept here because that process must import it, and this file needs nothing else.
    """
    return getattr(import_module(program), job)(*arguments)


def thread_limit() -> int | None:
    """Return how many threads a model may use by OMP_NUM_THREADS, which numeric libraries share, if that is set."""
    given = os.environ.get("OMP_NUM_THREADS", "")
    return int(given) if given.isdecimal() else None
