"""Scripting what a model answers to upkeep, and letting its time come."""

import json
from datetime import timedelta

from tests.standins.telegram import ALICE

SUMMARY = "Task: plan a trip\nState: Lisbon is chosen\nOpen items: book the train"
INSIGHT = {"intent": "Plan a trip", "decisions": ["Lisbon"], "lessons": [], "patterns": [], "open_items": ["train"]}
JOBS = {"facts": "List the lasting", "summary": "Update the summary", "insight": "Condense", "week": "These calls"}


def job_of(request):
    return next(job for job, start in JOBS.items() if request["messages"][0]["content"].startswith(start))


def answers(chat, **by_job):
    """Each job gets the same answer every time, or else an empty one."""
    given = {"facts": {"facts": []}, "summary": SUMMARY, "insight": INSIGHT, "week": {"lessons": []}} | by_job

    def answer(request):
        step = given[job_of(request)]
        return json.dumps(step) if isinstance(step, dict) else step(request) if callable(step) else step

    chat.upkeep.default = answer


def asked(chat, job):
    return [request["messages"][1]["content"] for request in chat.upkeep.requests if job_of(request) == job]


def fact(relation, thing, quote="", **more):
    return {"message": 1, "subject": "me", "relation": relation, "object": thing, "quote": quote} | more


async def later(chat, clock, **span):
    await chat.tick()
    clock.shift(timedelta(**span))
    return await chat.tick()


async def tell(chat, clock, words, *facts, user=ALICE, **how):
    """Say something, and have the model propose these facts in the pause after it."""
    answers(chat, facts={"facts": list(facts)})
    await chat.say(words, user, **how)
    await later(chat, clock, minutes=4)
    answers(chat)


def held(chat, column="confidence"):
    return {thing: tuple(rest) for thing, *rest in chat.sql(f"SELECT object, hold, {column} FROM fact")}
