"""Models that run on this machine, each job in a process of its own.

That costs a second of loading. In return a job can be stopped, its hundreds of megabytes are given back, and a file
that crashes a decoder does not take the bot with it.
"""

import asyncio
import json
import logging
import sys
from asyncio.subprocess import PIPE
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec

from core.texts import Refusal, clip, mark
from models.types import NoAnswer

log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())


@dataclass(frozen=True)
class Extra:
    name: str
    program: str
    libraries: tuple[str, ...]
    minutes: float  # for one job
    absent: str

    @property
    def installed(self) -> bool:
        return all(map(find_spec, self.libraries))

    def require(self) -> None:
        if not self.installed:
            raise NoAnswer(self.absent)

    async def run(self, job: str, data: bytes, *arguments: str) -> str:
        """Call the program's function of that name. Raises NoAnswer."""
        # -P keeps the current folder, which may be anyone's, off the import path.
        command = sys.executable, "-P", "-m", self.program, job, *arguments
        try:
            process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=PIPE)
        except OSError as error:
            raise self._failed(str(error)) from None
        try:
            output, complaints = await asyncio.wait_for(process.communicate(data), self.minutes * 60)
        except TimeoutError:
            raise NoAnswer("This machine did not finish it in {limit} minutes.", limit=f"{self.minutes:g}") from None
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
        with suppress(ValueError):
            match json.loads(output.strip().rpartition(b"\n")[2]):  # a library may have printed before it
                case {"text": str(text)}:
                    return text
                case {"refusal": str(message), "values": dict(values)}:
                    raise NoAnswer(message, **values)
        last = complaints.decode(errors="replace").strip().rpartition("\n")[2]
        raise self._failed(last if process.returncode == 1 else f"exit status {process.returncode}")

    def _failed(self, detail: str) -> NoAnswer:
        log.warning("the extra %s failed: %s", self.name, clip(detail, 1000))
        return NoAnswer(
            "The extra `{extra}` failed ({detail}). Check it with `nodbot doctor`, and that memory is not short.",
            extra=self.name,
            detail=clip(detail, 200),
        )


VOICE = Extra(
    "voice",
    "models.local.whisper",
    ("faster_whisper", "safetensors"),
    30,  # the first job may have a gigabyte to download
    mark(
        "Transcription is not set up. The owner can install Nodbot with the extra `voice`, "
        "or name an endpoint under [speech] in config.toml."
    ),
)
OCR = Extra(
    "ocr",
    "models.local.ocr",
    ("rapidocr", "onnxruntime"),
    3,
    mark("I cannot read pictures. The owner can install Nodbot with the extra `ocr`, or set up a model that sees."),
)


def work(*jobs: Callable[..., str]) -> None:
    """The other end of `Extra.run`."""
    job = next(job for job in jobs if job.__name__ == sys.argv[1])
    try:
        print(json.dumps({"text": job(sys.stdin.buffer.read(), *sys.argv[2:])}))
    except Refusal as refusal:
        print(json.dumps({"refusal": refusal.message, "values": refusal.values}, default=str))
