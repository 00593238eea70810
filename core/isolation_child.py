"""The child process of `core.isolation`. It reads one call from its input, and writes frames of progress and result."""

import gc
import os
import pickle
import sys
import threading
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from core.confinement import Rights, confine
from core.i18n import Quoted, Refusal

_answers: BinaryIO | None = None


def report(progress: object) -> None:
    """Tell the caller how far the work has got. Outside such a process it does nothing."""
    _send("progress", progress)


def main() -> None:
    """Run the call that the parent sends, within the memory that the first argument names."""
    global _answers
    gc.set_threshold(20_000, 20, 20)  # most of a job is imports, among which a search for cycles finds nothing
    _answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # libraries print
    _limit(int(sys.argv[1]))
    _confine(*pickle.load(sys.stdin.buffer))
    try:
        function, args, kwargs = pickle.load(sys.stdin.buffer)
        threading.Thread(target=_follow_parent, daemon=True).start()
        _send("result", function(*args, **kwargs))
    except Refusal as refusal:
        values = {
            name: each if isinstance(each, int | float | Quoted) else str(each) for name, each in refusal.values.items()
        }
        _send("refusal", (refusal.message, values))
    except MemoryError:
        _send("memory", None)


def _send(kind: str, value: object) -> None:
    if _answers:
        frame = pickle.dumps((kind, value))
        _answers.write(len(frame).to_bytes(8) + frame)
        _answers.flush()


def _limit(memory_mb: int) -> None:
    if sys.platform != "win32":
        os.nice(5)
    if sys.platform == "linux" and memory_mb:
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (memory_mb << 20, memory_mb << 20))


def _confine(rights: Rights | None, home: Path, scratch: str) -> None:
    """Keep only these rights, and a folder for temporary files that the parent removes."""
    if rights:
        os.environ["TMPDIR"] = scratch
        if tempfile := sys.modules.get("tempfile"):
            vars(tempfile)["tempdir"] = scratch  # it may have chosen a folder already
        confine(rights._replace(writes=[*rights.writes, Path(scratch)]), home)


def _follow_parent() -> None:
    """End this process when the bot dies, however it dies, since its pipe closes then."""
    os.read(0, 1)
    os._exit(2)


if __name__ == "__main__":
    # The function imports this module anew, and its `report` must reach the pipe that `main` opens.
    import_module("core.isolation_child").main()
