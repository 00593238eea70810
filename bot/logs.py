"""Logging, with every secret blanked on the way out."""

import logging
from logging.handlers import RotatingFileHandler
from pathlib import Path

from core.settings import Settings

OWN = "agent", "bot", "confirmations", "core", "handlers", "memory", "models", "tools"


class _Scrubbing(logging.Formatter):
    def __init__(self, settings: Settings) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._settings = settings

    def format(self, record: logging.LogRecord) -> str:
        return self._settings.scrub(super().format(record))


def start(settings: Settings, *, debug: bool, file: Path | None) -> None:
    """Libraries stay at warnings even when debugging, since their details hold people's messages."""
    handler = (
        RotatingFileHandler(file, maxBytes=5_000_000, backupCount=1, encoding="utf-8")
        if file
        else logging.StreamHandler()
    )
    handler.setFormatter(_Scrubbing(settings))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in OWN:
        logging.getLogger(name).setLevel(logging.DEBUG if debug else logging.INFO)
