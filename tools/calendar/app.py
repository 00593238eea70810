"""The calendar app."""

from core.texts import mark
from tools.spec import App

APP = App("calendar", mark("Calendar"), [])
