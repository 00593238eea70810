"""Logging: lines for a person at a terminal, and JSON for anything else. Neither holds secrets or people's words."""

import json
import logging
import sys
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from core.db.database import UNAVAILABLE
from core.service_errors import ServiceError
from core.settings import Settings

OWN = "agent", "bot", "confirmations", "core", "handlers", "memory", "models", "privacy", "tools"


class RedactingFormatter(logging.Formatter):
    """Formats a record with secrets blanked, and without the text of exceptions, which may quote people."""

    def __init__(self, settings: Settings, *, as_json: bool) -> None:
        super().__init__()
        self._settings = settings
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        """Return the record as a line of JSON, or as lines for a person."""
        message = self._settings.scrub(_message(record))
        errors = list(_chain(record.exc_info[1])) if record.exc_info else []
        error = self._settings.scrub(", from ".join(map(_named, errors)))
        stack = [line for each in reversed(errors) for line in _stack(each)]
        if not self._as_json:
            head = f"{self.formatTime(record)} {record.levelname} {record.name}: {message}"
            return "\n  ".join(filter(None, (head, *stack, error)))
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": message,
        }
        if errors:
            return json.dumps(fields | {"error": error, "stack": stack})
        return json.dumps(fields)


def start(settings: Settings, *, debug: bool, file: Path | None) -> None:
    """Send the log to `file`, or else to standard error.

    Libraries stay at warnings even when debugging, since their details hold people's messages.
    """
    handler: logging.Handler
    if file:
        from logging.handlers import RotatingFileHandler

        handler = RotatingFileHandler(file, maxBytes=5_000_000, backupCount=1, encoding="utf-8")
    else:
        handler = logging.StreamHandler()
    is_for_a_person = not file and sys.stderr.isatty()
    handler.setFormatter(RedactingFormatter(settings, as_json=not is_for_a_person))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # on a full disk it would print each record that it could not write, unfiltered
    for name in OWN:
        logging.getLogger(name).setLevel(logging.DEBUG if debug else logging.INFO)


def _message(record: logging.LogRecord) -> str:
    if record.name.partition(".")[0] in OWN:
        if not record.args or not isinstance(record.args, tuple):
            return record.getMessage()
        return str(record.msg) % tuple(map(_without_quotes, record.args))
    # What a library fills in, or adds on further lines, can be anything that it was given.
    return str(record.msg).partition("\n")[0]


def _without_quotes(value: object) -> object:
    """Return a value for a log line. Of an error with a service's own text, that is its kind and its code."""
    return value.for_log if isinstance(value, ServiceError) else value


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    """Yield an exception, and then those that led to it."""
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield error
        context = None if error.__suppress_context__ else error.__context__
        error = error.__cause__ or context


def _named(error: BaseException) -> str:
    """Return an exception's type, with the system's reason if it has one. Other text often quotes a value."""
    name = type(error).__name__
    reason = None
    if isinstance(error, OSError):
        reason = error.strerror
    elif isinstance(error, UNAVAILABLE):
        reason = str(error)
    return f"{name}: {reason.splitlines()[0]}" if reason else name


def _stack(error: BaseException) -> Iterator[str]:
    for frame, line in traceback.walk_tb(error.__traceback__):
        yield f"{frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}"
