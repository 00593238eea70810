"""The data app."""

from core.texts import mark
from tools.spec import App

APP = App("tables", mark("Data"), [])
