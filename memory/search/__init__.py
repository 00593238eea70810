"""Finding episodes by their words, meaning, time and speaker."""

from memory.search.meaning import Meaning
from memory.search.query import By, Hit, Query
from memory.search.ranking import find

__all__ = ["By", "Hit", "Meaning", "Query", "find"]
