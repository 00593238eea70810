"""What was recalled for a turn: the part that a cloud model may see, and the memory that an answer draws on."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from agent.context import Post
from agent.personas import Persona
from agent.turns import Recalled
from core.labels import ids_in
from memory.episodes import Episode
from memory.facts import Fact
from memory.lessons import Lesson, Severity
from memory.recall import RecalledItem
from memory.search import terms


@dataclass(frozen=True)
class Recollection:
    """What goes into each request of a turn, beside the conversation."""

    agent: Persona
    principles: Persona
    needed: Collection[str]  # tools that this kind of turn calls for, whatever its words
    skills: Sequence[str]  # that may fit, each with its description
    withheld: Collection[str]  # tools that it may not call
    is_small: bool  # the first model runs on a machine of the owner's, and so is likely to be
    unconnected: Collection[str] = ()  # tools that are not offered, for want of an account
    everyday_here: Collection[str] = ()  # tools that a large window always gets in this kind of chat
    to_connect: Sequence[str] = ()  # how to connect those of them that the request seems to call for
    large_room: int | None = None  # a request with this many tokens of room goes to a large window; None if none does
    product: Sequence[str] = ()  # what a large window is told of Nodbot
    group: str = ""  # who is in this group, which is all of that for a small window
    limits: Sequence[str] = ()  # what the person has blocked or keeps private; a change starts the request afresh
    warnings: Sequence[Episode] = ()  # allergies, medicines and the like
    said_lately: Sequence[Episode] = ()  # more warnings, which a request holds as history unless it has to be cut
    history_room: int = 0  # the tokens of history that a request is taken to hold
    unseen: Sequence[int] = ()  # the numbers of the warnings that are left out
    is_at_stake: bool = False  # the request is plainly about food or medicine
    profile: Sequence[Fact] = ()
    lessons: Sequence[Lesson] = ()
    items: Sequence[RecalledItem] = ()
    withholds: bool = False  # private facts are left out of the profile
    posts: Sequence[Post] = ()  # the rest of a group topic's history

    @property
    def recalls_private(self) -> bool:
        """Whether the persona, the principles, a recalled item or a warning that is at stake is private."""
        if self.is_at_stake and any(note.private for note in self.warnings):
            return True
        return self.agent.private or self.principles.private or any(item.label.private for item in self.items)

    def for_cloud(self) -> "Recollection":
        """Return it without its private parts. Else one private fact would keep every request from the cloud."""
        profile = [fact for fact in self.profile if not fact.private]
        items = [item for item in self.items if not item.label.private]
        has_grave_lesson = any(lesson.private and lesson.severity == Severity.HIGH for lesson in self.lessons)
        return replace(
            self,
            agent=_without_private_words(self.agent),
            principles=_without_private_words(self.principles),
            warnings=[note for note in self.warnings if not note.private],
            unseen=[*(note.id for note in self.warnings if note.private), *self.unseen],
            profile=profile,
            lessons=[lesson for lesson in self.lessons if not lesson.private],
            items=items,
            withholds=len(profile) < len(self.profile) or len(items) < len(self.items) or has_grave_lesson,
        )

    def within(self, room: int) -> "Recollection":
        """Return it for a request of so many tokens. One that is cut after a refusal may lose a warning's turn."""
        if room >= 2 * self.history_room:
            return self
        return replace(self, warnings=[*self.warnings, *self.said_lately])

    def shows_in(self, answer: str) -> bool:
        """Return whether an answer may give away something private of this."""
        secrets = [fact.object for fact in self.profile if fact.private]
        secrets += [lesson.text for lesson in self.lessons if lesson.private]
        secrets += [note.text for note in self.warnings if note.private]
        said = set(terms.of_text(answer)) if secrets else set()
        return self.recalls_private or any(not said.isdisjoint(terms.of_query(secret)) for secret in secrets)

    @property
    def record(self) -> list[Recalled]:
        """Which items were recalled and why, as a step stores it. A space's warnings may be a member's words."""
        items = [Recalled(sources=list(item.label.sources), why=list(item.why)) for item in self.items]
        shared = [note for note in self.warnings if not ids_in([note.scope], "person")]
        return items + [Recalled(sources=list(note.label.sources), why=[]) for note in shared]

    @property
    def sources(self) -> dict[str, bool]:
        """The keys of all the memory in it, and whether each is private."""
        sources = {source: item.label.private for item in self.items for source in item.label.sources}
        sources |= {f"episode:{note.id}": note.private for note in self.warnings}
        sources |= {fact.key: fact.private for fact in self.profile}
        sources |= {f"lesson:{lesson.id}": lesson.private for lesson in self.lessons}
        return sources

    def sources_of(self, answer: str) -> tuple[str, ...]:
        """Return the keys of the memory that an answer draws on.

        The profile is in every request, so a fact of it counts only where the answer repeats it. So does a warning.
        """
        said = set(terms.of_text(answer)) if self.warnings else set()
        echoed = (note for note in self.warnings if len(said.intersection(terms.of_query(note.text))) > 1)
        warned = (f"episode:{note.id}" for note in echoed)
        repeated = (fact.key for fact in self.profile if fact.object.casefold() in answer.casefold())
        recalled = (source for item in self.items for source in item.label.sources)
        return (*warned, *repeated, *recalled, *self._posts_repeated_in(answer))

    def _posts_repeated_in(self, answer: str) -> list[str]:
        """Return the keys of the posts that share a telling word with an answer, which is forgotten with them."""
        said = set(terms.of_query(answer)) if self.posts else set()
        telling = {term for term in said if len(term) > 1} - terms.EVERYDAY - terms.PLEASANTRIES
        repeated = [post for post in self.posts if telling.intersection(terms.of_text(post.words))]
        return [source for post in repeated for source in post.label.sources]


def _without_private_words(persona: Persona) -> Persona:
    return replace(persona, persona="", private=False) if persona.private else persona
