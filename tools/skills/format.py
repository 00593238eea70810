"""SKILL.md: front matter with a name and a description, then the instructions."""

import re
import unicodedata
from dataclasses import dataclass

from core.texts import Refusal, clip

MAIN = "SKILL.md"
DESCRIPTION = 1024  # characters, as the format has it
_FRONT = re.compile(r"\A\s*(?:<!--.*?-->\s*)?-{3,}[^\S\n]*\n(.*?)^(?:-{3,}|\.\.\.)[^\S\n]*$", re.DOTALL | re.MULTILINE)
_FRONT_LENGTH = 8000


@dataclass(frozen=True)
class Heading:
    name: str
    description: str

    @property
    def line(self) -> str:
        return f"{self.name}: {clip(self.description, 300)}"


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]+", "-", unicodedata.normalize("NFKC", name).casefold()).strip("-")[:64]


def heading(text: str, folder: str) -> Heading:
    """Without a name it has its folder's, and without a description its first paragraph."""
    front, body = _split(text)
    fields = _fields(front)
    if not body.strip():
        raise Refusal("This skill has no instructions below its front matter.")
    if not (name := plain_name(fields.get("name", "")) or plain_name(folder)):
        raise Refusal("This skill has no name. Start it with three lines: ---, name: its-name and ---.")
    paragraphs = [part for part in re.sub(r"(?m)^#.*", "", body[:_FRONT_LENGTH]).split("\n\n") if part.strip()]
    return Heading(name, clip(fields.get("description", "").strip() or next(iter(paragraphs), name), DESCRIPTION))


def instructions(text: str) -> str:
    return _split(text)[1].strip()


def _split(text: str) -> tuple[str, str]:
    if found := _FRONT.match(text[:_FRONT_LENGTH]):
        return found[1], text[found.end() :]
    if re.match(r"\s*---\s*\n\w+\s*:", text):
        raise Refusal("This skill's front matter does not end. Close it with a line of ---.")
    return "", text


def _fields(front: str) -> dict[str, str]:
    """Many published skills are not valid YAML, mostly for a colon in the description. Those are read by line."""
    import yaml

    by_line = re.findall(r"(?m)^(\w+)[^\S\n]*[:：][^\S\n]*(?:[>|][+-]?$)?(.*(?:\n[^\S\n].*)*)", front)
    fields = {key.lower(): value.strip().strip("\"'“”") for key, value in by_line}
    try:
        loaded = yaml.load(front, yaml.BaseLoader)  # every value stays text
    except (yaml.YAMLError, RecursionError):
        return fields
    parsed = loaded.items() if isinstance(loaded, dict) else ()
    texts = {key.lower(): value for key, value in parsed if isinstance(value, str)}
    # To YAML, the rest of "Fix bug #3" is a comment.
    return fields | {
        key: text for key, text in texts.items() if not re.match(r" #\w", fields.get(key, "")[len(text) :])
    }
