"""The feishu app."""

from core.texts import mark
from tools.spec import App

APP = App("feishu", mark("Feishu"), [])
