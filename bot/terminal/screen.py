"""Messages as lines on a terminal. A button is a number, and no number is used twice, even in another run."""

import re
import sys
import textwrap
from collections import deque
from pathlib import Path

import click

from core.home import write_whole
from core.messages import Block, Outgoing, Payload
from core.texts import Refusal

# Escape sequences in a file or an answer could redraw a card.
_CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")


class Screen:
    def __init__(self, tally: Path) -> None:
        self.buttons: dict[str, tuple[str, Payload]] = {}  # number: its message, and what it sends
        self.newest = ""
        self._tally, self._last_number = tally, _last_number(tally)
        self._recent = deque[str](maxlen=4)
        self._shown: dict[str, tuple[Block, ...]] = {}

    def show(self, message_id: str, message: Outgoing) -> None:
        """Print a message. Of an edit, print what is new."""
        before = self._shown.get(message_id, ())
        grew = message.blocks[: len(before)] == before
        kept = {payload: number for number, (owner, payload) in self.buttons.items() if owner == message_id}
        offered = {kept.get(button.payload) or self._next_number(): button for row in message.buttons for button in row}
        if lines := [_styled(block) for block in message.blocks[len(before) if grew else 0 :]]:
            labels = "   ".join(_safe(f"[/{number}] {button.label}") for number, button in offered.items())
            click.echo("\n".join([*lines, labels] if labels else lines) + "\n")
            self._recent.append("\n".join(lines))
            self.newest = message_id
        # Only now, so that a message which could not be printed is printed whole when it is sent again.
        for number in kept.values():
            del self.buttons[number]
        self.buttons |= {number: (message_id, button.payload) for number, button in offered.items()}
        if before or message.buttons:
            self._shown[message_id] = message.blocks

    def pressed(self, line: str) -> tuple[str, Payload] | None:
        """/3 presses button 3. So does a bare 3, while its message is the last thing on the screen."""
        if not (typed := re.fullmatch(r"([/／]?)(\d{1,18})", line)):
            return None
        button = self.buttons.get(str(int(typed[2])))
        if typed[1] and not button:
            raise Refusal("There is no button {number} now. /pending brings back the cards that wait.", number=line)
        return button if button and (typed[1] or button[0] == self.newest) else None

    def has_just_shown(self, text: str) -> bool:
        return _safe(text) in self._recent

    def say(self, text: str) -> None:
        click.echo(_safe(text) + "\n")
        self._recent.append(_safe(text))

    def _next_number(self) -> str:
        self._last_number += 1
        write_whole(self._tally, str(self._last_number).encode())
        return str(self._last_number)


def printable(text: str, errors: str = "replace") -> str:
    """Less what the terminal's encoding lacks, as GBK does emoji."""
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, errors).decode(encoding)


def _last_number(tally: Path) -> int:
    try:
        return abs(int(tally.read_bytes()))
    except (FileNotFoundError, ValueError):
        return 0


def _styled(block: Block) -> str:
    if block.style == "code":
        # This is what a person approves, so a character that cannot be shown is spelled out.
        return textwrap.indent(_safe(block.text, "backslashreplace").rstrip("\n"), _safe("  │ "), lambda _: True)
    text = _safe(block.text).rstrip("\n")
    return click.style(text, bold=True) if block.style == "title" else text


def _safe(text: str, errors: str = "replace") -> str:
    return printable(_CONTROLS.sub("\ufffd", text.replace("\r\n", "\n")), errors)
