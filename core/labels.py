"""Whose a piece of data is and where it came from. What is derived from it inherits that."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field

from core.database import Row


@dataclass(frozen=True)
class Label:
    scope: str
    outside: bool = False
    private: bool = False
    sources: tuple[str, ...] = ()

    def joined(self, *others: "Label") -> "Label":
        labels = (self, *others)
        return Label(
            self.scope,
            any(label.outside for label in labels),
            any(label.private for label in labels),
            tuple(dict.fromkeys(source for label in labels for source in label.sources)),
        )

    def columns(self) -> dict[str, Any]:
        return {"scope": self.scope, "outside": self.outside, "private": self.private, "sources": list(self.sources)}


class Labelled(Row):
    scope: str
    outside: bool = False
    private: bool = False
    sources: list[str] = Field(default_factory=list, sa_type=JSON)

    @property
    def label(self) -> Label:
        """The label for whatever is derived from this row."""
        return Label(self.scope, self.outside, self.private, (f"{self.__tablename__}:{self.id}",))

    def inherit(self, label: Label) -> None:
        own = Label(self.scope, self.outside, self.private, tuple(self.sources))
        self.sqlmodel_update(own.joined(label).columns())
