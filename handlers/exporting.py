"""/export."""

from collections.abc import Iterable, Iterator

from core import outbox
from core.messages import Document, Outgoing
from core.texts import Refusal, mark
from handlers.request import Request, command
from memory import exporting

PART = 20 * 2**20  # bytes, which every platform takes


@command("export", mark("Get your memory as Markdown and JSON Lines"))
def export(request: Request, _: str) -> None:
    memory = exporting.read(request.tx, request.person)
    if not (memory.facts or memory.lessons or memory.episodes):
        raise Refusal("I remember nothing of you yet.")
    place = request.aside()
    for suffix, lines in ("md", exporting.markdown(memory)), ("jsonl", exporting.json_lines(memory)):
        for number, data in enumerate(_parts(lines), 1):
            file = Document(name=f"memory{f'-{number}' if number > 1 else ''}.{suffix}", data=data)
            outbox.send(request.tx, request.person, place, Outgoing.of(file=file))


def _parts(lines: Iterable[str]) -> Iterator[bytes]:
    part = bytearray()
    for line in map(str.encode, lines):
        if part and len(part) + len(line) > PART:
            yield bytes(part)
            part.clear()
        part += line
    yield bytes(part)
