"""The shapes in which a model proposes facts and lessons."""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, WrapValidator
from pydantic_core import PydanticUseDefault

from core.database import Transaction
from core.labels import Label
from core.people import Person
from core.texts import storable
from memory import lessons
from memory.facts.graph import ME, Fact, Priority, Span
from memory.lessons import Severity, Use

T = TypeVar("T")


def _one_line(value: Any) -> Any:
    return " ".join(storable(value).split()) if isinstance(value, str) else value


def _or_default(value: Any, validate: Any) -> Any:
    try:
        return validate(value)
    except ValidationError:
        raise PydanticUseDefault from None


Detail = Annotated[T, WrapValidator(_or_default)]  # one that is wrong is as good as left out
Name = Annotated[str, Field(min_length=1, max_length=60), BeforeValidator(_one_line)]
Line = Annotated[str, Field(min_length=1, max_length=lessons.LONGEST), BeforeValidator(_one_line)]


class ProposedFact(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    subject: Name = ME
    relation: Name
    object: Line
    message: Detail[int] = 0
    quote: Detail[Line] = ""
    span: Detail[Span] = Span.MANY
    priority: Detail[Priority] = Priority.USEFUL
    confidence: Detail[Annotated[float, Field(ge=0, le=1)]] = 0.7
    ended: Detail[bool] = False

    def fact(self, person: Person) -> Fact:
        subject = ME if self.subject.casefold() == person.name.casefold() else self.subject
        return Fact(scope=person.scope, subject=subject, **self.model_dump(exclude={"subject", "message", "ended"}))


class ProposedLesson(BaseModel):
    text: Line
    about: Name
    message: Detail[int] = 0
    severity: Detail[Severity] = Severity.NORMAL

    def offer(self, tx: Transaction, person: Person, label: Label, category: str) -> None:
        lesson = lessons.draft(person, label, self.text, self.about, category, self.severity)
        lesson.use = Use.PROPOSED
        lessons.keep(tx, lesson)
