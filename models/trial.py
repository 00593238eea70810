"""Testing a model before there is a database or a person: fixed words go out, and nothing is recorded."""

from dataclasses import dataclass

from core.settings import Settings
from models.failures import Cause, ModelFailed
from models.model import Attempt, Model, Request
from models.previews import Previews
from models.types import Prompt

# Each turn offers tools, so a server that refuses them should fail here.
TOOL = {"name": "wait", "description": "Not needed now.", "parameters": {"type": "object", "properties": {}}}
PROMPT = Prompt([{"role": "user", "content": "Say OK."}], [{"type": "function", "function": TOOL}])


@dataclass(frozen=True)
class Trial:
    seconds: float
    thinks: bool  # its reasoning had no opening tag


async def try_out(name: str, settings: Settings) -> Trial:
    """Raises ModelFailed."""
    model = Model(name, settings)
    attempts: list[Attempt] = []

    async def record(attempt: Attempt) -> None:
        attempts.append(attempt)

    async def ask(prompt: Prompt) -> None:
        await model.ask(Request(lambda _: prompt, Previews(lambda _: None), (), record))

    try:
        await ask(PROMPT)
    except ModelFailed as failed:
        if failed.cause != Cause.EMPTY:
            raise
        # A small model may garble a needless call, which its server then drops.
        await ask(Prompt(PROMPT.messages))
    finally:
        await model.close()
    return Trial(attempts[-1].ms / 1000, model.omits_opening_tag)
