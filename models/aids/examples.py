"""Exchanges that a small model is shown first. It follows what it has seen done far better than a rule.

They teach it to answer what it knows, to keep a message's bracketed head out of a value, to pass a time on as words,
and to stop once a thing is done. It also takes up their language, so there is a set in each.
"""

from dataclasses import dataclass, field

from models.types import Json

HEAD = "[Mon 2020-01-06 09:00 UTC+0 · from the person]"


@dataclass(frozen=True)
class Example:
    words: str
    reply: str
    tool: str = ""
    arguments: Json = field(default_factory=dict)
    result: str = ""


ENGLISH = (
    Example("how many legs has a spider", "A spider has eight legs."),
    Example(
        "nudge me on Sunday at noon about the parcel",
        "I will, on Sunday at 12:00.",
        "set_reminder",
        {"when": "on Sunday at noon", "text": "the parcel"},
        "Set for Sunday 12:00.",
    ),
    Example(
        "note down in tips.md that basil likes sun",
        "I saved it in tips.md.",
        "write_file",
        {"path": "tips.md", "content": "basil likes sun"},
        "Saved tips.md.",
    ),
)
CHINESE = (
    Example("蜘蛛几条腿", "八条腿。"),
    Example(
        "周日中午叫我取快递", "好，周日 12:00。", "set_reminder", {"when": "周日中午", "text": "取快递"}, "周日 12:00"
    ),
    Example(
        "在 tips.md 记下：少放盐",
        "已保存。",
        "write_file",
        {"path": "tips.md", "content": "少放盐"},
        "已保存 tips.md。",
    ),
)
