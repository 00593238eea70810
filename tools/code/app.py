"""The code app."""

from core.texts import mark
from tools.spec import App

APP = App("code", mark("Code"), [])
