"""The phone app."""

from core.texts import mark
from tools.spec import App

APP = App("phone", mark("Phone"), [])
