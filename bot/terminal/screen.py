"""Messages as lines on a terminal. A button is a number, and no number is used twice."""

import re
import textwrap
from collections import deque
from itertools import count

import click

from core.messages import Block, Outgoing, Payload

# Escape sequences in a file or an answer could redraw a card.
_CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")


class Screen:
    def __init__(self) -> None:
        self.buttons: dict[str, tuple[str, Payload]] = {}  # number: its message, and what it sends
        self.newest = ""
        self._numbers = count(1)
        self._recent = deque[str](maxlen=4)
        self._shown: dict[str, tuple[Block, ...]] = {}

    def show(self, message_id: str, message: Outgoing) -> None:
        """Print a message. Of an edit, print what is new."""
        before = self._shown.pop(message_id, ())
        grew = message.blocks[: len(before)] == before
        kept = {payload: number for number, (owner, payload) in self.buttons.items() if owner == message_id}
        for number in kept.values():
            del self.buttons[number]
        lines = [_styled(block) for block in message.blocks[len(before) if grew else 0 :]]
        labels = []
        for button in (button for row in message.buttons for button in row):
            number = kept.get(button.payload) or str(next(self._numbers))
            self.buttons[number] = message_id, button.payload
            labels.append(f"[/{number}] {button.label}")
        if before or message.buttons:
            self._shown[message_id] = message.blocks
        if lines:
            self.say("\n".join([*lines, *(["   ".join(map(_safe, labels))] if labels else [])]), styled=True)
            self.newest = message_id

    def pressed(self, line: str) -> tuple[str, Payload] | None:
        """/3 presses button 3. So does a bare 3, while its message is the last thing on the screen."""
        button = self.buttons.get(line.removeprefix("/"))
        return button if button and (line.startswith("/") or button[0] == self.newest) else None

    def has_just_shown(self, text: str) -> bool:
        return text in self._recent

    def say(self, text: str, styled: bool = False) -> None:
        self._recent.append(text)
        click.echo((text if styled else _safe(text)) + "\n")


def _styled(block: Block) -> str:
    text = _safe(block.text).rstrip("\n")
    if block.style == "code":
        return textwrap.indent(text, "  │ ", lambda _: True)
    return click.style(text, bold=True) if block.style == "title" else text


def _safe(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))
