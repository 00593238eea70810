"""The web app."""

from core.texts import mark
from tools.spec import App

APP = App("web", mark("Web"), [])
