"""The mail app."""

from core.texts import mark
from tools.spec import App

APP = App("mail", mark("Mail"), [])
