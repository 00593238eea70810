"""Scripting several agents at once, whose requests come in no fixed order."""

import re

from tests.standins.model import call
from tests.standins.telegram import ALICE, GROUP


def agent_of(request):
    found = re.search("agent “(.*?)”", request["messages"][0]["content"])
    return found[1] if found else "main"


def words_of(request):
    """The first user message of the turn, and what has come since."""
    last = max(
        n
        for n, m in enumerate(request["messages"])
        if m["role"] == "user" and re.search(r"^\[\w{3} \d{4}", m["content"], re.M)
    )
    return [message["content"] or "" for message in request["messages"][last:]]


def script(chat, steps):
    """For each cue that a turn's words may end with or hold, that turn's answers in order."""

    def answer(request):
        first = words_of(request)[0]
        cue = next((cue for cue in steps if first.endswith(cue)), None) or next(
            (cue for cue in steps if cue in first), None
        )
        made = sum(message["role"] == "assistant" for message in request["messages"][-len(words_of(request)) :])
        plays = steps.get(cue, ["ok"])
        step = plays[min(made, len(plays) - 1)]
        return step(request) if callable(step) else step

    chat.model.default = answer


def requests(chat, cue):
    return [request for request in chat.model.requests if cue in words_of(request)[0]]


def ask(agent, question="", **more):
    return call("ask_agent", agent=agent, question=question, **more)


def work(gist, full="", **outputs):
    lines = [f"Conclusions: {gist}", "Key data: none", "Constraints: none", *(f"{k}: {v}" for k, v in outputs.items())]
    return "\n".join([*lines, f"Full text: {full or gist}"])


def last(chat, where, text="", button=None):
    found = [m for m in chat.tg.messages if m.chat == where and text in m.text and (not button or m.button(button))]
    return found[-1] if found else None


async def run(chat, yaml, words="", /, **where):
    """Save a workflow, run it, and approve that."""
    (chat.folder() / "flow.yaml").write_text(yaml, encoding="utf-8")
    reply = await chat.say(f"/run flow {words}".strip(), **where)
    # A group's card goes to the direct chat, and two chats' messages are sent in no certain order.
    card = next((message for message in chat.new if message.button("Approve")), None)
    if card:
        await chat.press(card, "Approve")
    return last(chat, GROUP if where else ALICE, "Task ") or card or reply


async def command(chat, words, user=ALICE):
    await chat.press(card := await chat.say(words, user), "Approve", user)
    return card
