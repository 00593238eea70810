"""The skills app."""

from core.texts import mark
from tools.spec import App

APP = App("skills", mark("Skills"), [])
