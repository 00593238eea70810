"""The documents app."""

from core.texts import mark
from memory.search import Meaning
from models.door import Door
from tools.spec import App


def app(door: Door, meaning: Meaning | None) -> App:
    return App("documents", mark("Documents"), [])
