"""Every registered tool, finding one by what it does, and loading the plug-ins."""

import logging
import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from importlib.metadata import EntryPoint, entry_points

from core.i18n import LANGUAGES, Refusal, Translator
from memory.search import terms
from models.types import Json
from tools.types import App, DeclarationError, Tool

PLUG_INS = "nodbot.apps"  # the group of their entry points
MOST_FOUND = 6
WEAKEST_FOUND = 0.3  # as a share of the best score
log = logging.getLogger(__name__)


class ToolRegistry:
    """The apps of this installation, and their tools by name."""

    def __init__(self, apps: Iterable[App] = ()) -> None:
        self.apps: list[App] = []
        self._tools: dict[str, tuple[Tool, App]] = {}
        self.for_models: list[str] = []  # the names of the tools that a model may call, and not only code
        self.everyday: list[str] = []  # the names of the tools that are in every request to a large window
        for app in apps:
            self.add(app)

    def __iter__(self) -> Iterator[Tool]:
        return iter([tool for tool, _ in self._tools.values()])

    @property
    def names(self) -> list[str]:
        """The names of all tools."""
        return list(self._tools)

    def add(self, app: App) -> None:
        """Add an app. Raises Refusal if its name, a tool's or a service's is taken."""
        self._replace_all(self.apps, app)

    def put(self, app: App) -> None:
        """Add an app in place of the one of its name, for an app whose tools change."""
        self._replace_all([other for other in self.apps if other.name != app.name], app)

    def add_plug_ins(self, apps: Iterable[App]) -> None:
        """Add each app whose names are free, and log the others. One plug-in must not keep the bot from starting."""
        for app in apps:
            try:
                self.add(app)
            except Refusal as refusal:
                log.error("the plug-in %s is not loaded: %s", app.name, refusal)

    def _replace_all(self, others: list[App], app: App) -> None:
        """Hold these apps from now on. Nothing is changed in place, since the database's thread may be reading it."""
        taken = next(_taken_names(app, others), None)
        if taken:
            raise Refusal("The app {app} uses a name that is taken: {name}.", app=app.name, name=taken)
        apps = [*others, app]
        self._tools = {tool.name: (tool, each) for each in apps for tool in each.tools}
        self.for_models = [tool.name for tool in self if not tool.offer.internal]
        self.everyday = [tool.name for tool in self if tool.offer.always or tool.offer.everyday]
        self.apps = apps

    def get(self, name: str) -> tuple[Tool, App]:
        """Return a tool and its app, or raise a Refusal that names the nearest tools."""
        if name not in self._tools:
            near = self.search(name) or [tool for tool in self if tool.offer.always]
            names = ", ".join(tool.name for tool in near)
            raise Refusal("There is no tool called {name}. Try one of these: {near}.", name=name, near=names)
        return self._tools[name]

    def schemas(self, names: Iterable[str]) -> list[Json]:
        """Return these tools as a model is offered them, less any of an MCP server's that have gone."""
        tools = self._tools
        return [tools[name][0].schema for name in names if name in tools]

    def title_of(self, name: str) -> str:
        """Return the plain words for a tool or an app, still to be translated. For any other name there are none."""
        if name in self._tools:
            return self._tools[name][0].title
        return next((app.title for app in self.apps if app.name == name), "")

    def app_named(self, name: str) -> App:
        """Return an app. A stored action may name one that is gone, which counts as an app that declares nothing."""
        return next((app for app in self.apps if app.name == name), None) or App(name, name, [])

    def search(self, query: str, resources: Collection[str] = ()) -> list[Tool]:
        """Return the tools that fit a query, best first, of the apps that everyone has and those of these resources.

        A word counts for less the more tools have it. A tool's cue counts as a word that only it has.
        """
        vocabularies = {
            tool: _vocabulary(tool, app)
            for tool, app in self._tools.values()
            if not tool.offer.internal and app.resource in ("", *resources)
        }
        scores: defaultdict[Tool, float] = defaultdict(float)
        for word in sorted(_stems(query)):
            having = [tool for tool, vocabulary in vocabularies.items() if word in vocabulary]
            for tool in having:
                scores[tool] += vocabularies[tool][word] * math.log(1 + len(vocabularies) / len(having))
        folded = terms.fold(query)
        for tool in vocabularies:
            if tool.offer.is_cued_by(folded):
                scores[tool] += math.log(1 + len(vocabularies))
        least = max(scores.values(), default=0) * WEAKEST_FOUND
        fitting = [tool for tool, score in scores.items() if score >= least]
        return sorted(fitting, key=lambda tool: -scores[tool])[:MOST_FOUND]


def _taken_names(app: App, others: Sequence[App]) -> Iterator[str]:
    """Yield the names of an app's that others have. Two apps may share a service, but two services not a name."""
    tools = {tool.name for other in others for tool in other.tools}
    services = {service.name: service for other in others for service in other.needs}
    yield from (tool.name for tool in app.tools if tool.name in tools)
    yield from (other.name for other in others if other.name == app.name)
    yield from (service.name for service in app.needs if services.get(service.name, service) != service)


def _vocabulary(tool: Tool, app: App) -> dict[str, int]:
    """Return the stems of a tool's words with their weights. Those of its name, title and keywords count double.

    Titles are taken in every language, since a model may search in another than the person's.
    """
    named = f"{tool.name} {_in_every_language(tool.title)} {tool.offer.keywords}"
    described = f"{tool.description} {app.name} {_in_every_language(app.title, *app.entities)}"
    return dict.fromkeys(_stems(described), 1) | dict.fromkeys(_stems(named), 2)


def _in_every_language(*messages: str) -> str:
    return " ".join(Translator(language).known(message) for language in LANGUAGES for message in messages)


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s")[:5] for word in terms.of_text(text)}


def plug_ins() -> Iterator[App]:
    """Yield the app of each installed plug-in. A faulty one is left out, and the log says why."""
    for entry in entry_points(group=PLUG_INS):
        try:
            app = _load(entry)
        except Exception as error:
            reason = str(error)  # the log drops an exception's own words, which here name the fault
            log.exception("the plug-in %s is not loaded: %s", entry.name, reason)
        else:
            yield app


def _load(entry: EntryPoint) -> App:
    app = entry.load()
    if not isinstance(app, App):
        raise DeclarationError(f"{entry.value} is no nodbot.App")
    for tool in app.tools:
        try:
            _ = tool.schema  # it is made on first use, which would else be in the middle of a turn
        except Exception as error:
            raise DeclarationError(f"{tool.name}: its arguments give no schema: {error}") from error
        try:
            re.compile(tool.offer.cue)  # likewise
        except re.error as error:
            raise DeclarationError(f"{tool.name}: cue={tool.offer.cue!r} is no regular expression: {error}") from None
    return app
