"""The notion app."""

from core.texts import mark
from tools.spec import App

APP = App("notion", mark("Notion"), [])
