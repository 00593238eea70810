"""Choosing what to run, and printing each score as it comes."""

from collections.abc import Sequence
from contextlib import aclosing

import click

from bot.evaluation import running
from bot.evaluation.judging import Task
from bot.evaluation.scores import Score
from bot.evaluation.tasks import TASKS
from core.settings import Settings
from core.texts import Refusal, Translator, clip


def chosen_models(settings: Settings, name: str | None, aids: bool | None) -> Settings:
    if not settings.models:
        raise Refusal("No model is set up. Add one to config.toml; commands such as /remind work without it.")
    if name is not None and name not in settings.models:
        raise Refusal("config.toml has no model {name}. It has: {names}", name=name, names=", ".join(settings.models))
    update = {} if aids is None else {"aids": aids}
    models = {each: model.model_copy(update=update) for each, model in settings.models.items() if name in (None, each)}
    return settings.model_copy(update={"models": models})


def chosen_tasks(words: Sequence[str]) -> list[Task]:
    """A word is a task's name, its language or its kind."""
    known = {task.name: {task.name, *task.name.split("-")} for task in TASKS}
    for word in words:
        if not any(word in names for names in known.values()):
            raise Refusal("There is no task {word}. There are: {names}", word=word, names=", ".join(known))
    return [task for task in TASKS if not words or not known[task.name].isdisjoint(words)]


async def report(settings: Settings, tasks: Sequence[Task], t: Translator, *, verbose: bool) -> None:
    names = ", ".join(model.model for model in settings.models.values())
    click.echo(t("{count} task(s) on {models}", count=len(tasks), models=names))
    scores = []
    async with aclosing(running.run(settings, tasks)) as coming:
        async for score in coming:
            scores.append(score)
            click.echo(_line(score, t))
            for line in score.trace if verbose else ():
                click.echo("    " + "".join(filter(str.isprintable, clip(line, 300))))
    click.echo("\n" + "\n".join(_totals(scores, settings, t)))


def _line(score: Score, t: Translator) -> str:
    cost = t("{steps:>2} steps {tokens:>6} tokens {seconds:>6.1f} s", **vars(score))
    why = ", ".join(filter(None, [*map(t.known, score.faults), score.failure]))
    return f"{'✗' if score.faults else '✓'} {score.task:<11} {cost}  {why}".rstrip()


def _totals(scores: Sequence[Score], settings: Settings, t: Translator) -> list[str]:
    def total(what: str) -> int:
        return round(sum(getattr(score, what) for score in scores))

    def done(language: str = "") -> str:
        among = [score for score in scores if score.task.startswith(language)]
        return _share(sum(not score.faults for score in among), len(among))

    lines = [
        t(
            "Tasks done: {all}. English: {english}. Chinese: {chinese}.",
            all=done(),
            english=done("en"),
            chinese=done("zh"),
        ),
        t(
            "Steps: {steps}. Tokens: {tokens}. Time: {seconds} s.",
            **{n: total(n) for n in ("steps", "tokens", "seconds")},
        ),
        t("Calls unusable after repair: {share}", share=_share(total("unusable"), total("calls"))),
    ]
    if len({model.easy for model in settings.models.values()}) > 1:
        lines.append(t("Tokens kept off the large model: {share}", share=_share(total("easy_tokens"), total("tokens"))))
    if any(score.failure and not score.tokens for score in scores):
        lines.append(t("A model did not answer. `nodbot doctor` says why."))
    return lines


def _share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.1%})" if whole else "0/0"
