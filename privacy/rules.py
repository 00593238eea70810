"""What a person keeps private. Read afresh each time. A row stays until they change it."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from sqlmodel import Field, UniqueConstraint, bindparam, delete, select

import privacy
from core import outbox
from core.db.database import Row, Transaction
from core.db.lifecycle import Lifecycle
from core.db.prepared import Prepared
from core.i18n import Translator, translatable
from core.labels import Label, ids_in
from core.messages import Outgoing, button
from core.people import Person, direct

HEALTH, PHOTOS, PHONE = "health", "photos", "app:phone"
APP, FOLDER = "app:", "folder:"  # and its name
CONVERSATION, SECRET, EARLIER = "conversation", "secret", "earlier"  # reasons that are no mark of the person's
AT_FIRST = HEALTH, PHOTOS, PHONE
PICTURES = ".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".avif", ".bmp", ".gif", ".tif", ".tiff"
_ELSEWHERE = "mounts/", "shared/"  # not among a person's own files
_DIGEST = re.compile(r"#[0-9a-f]{24}")  # in place of a folder's name that was forgotten
_NAMES = {
    HEALTH: translatable("what is about health"),
    PHOTOS: translatable("photos"),
    PHONE: translatable("phone notifications"),
    CONVERSATION: translatable("this conversation"),
    SECRET: translatable("an identity number, a card or a key"),
    EARLIER: translatable("something that was private when it was stored"),
}


class PrivacyRule(Row, table=True):
    __tablename__ = "mark"
    __table_args__ = (UniqueConstraint("person_id", "subject"),)
    lifecycle = Lifecycle(
        kept="until its person changes it",
        on_link="keep",  # /link moves them with the folders that they name
        on_forget="keep",
    )

    person_id: int = Field(foreign_key="person.id")
    subject: str
    private: bool


_OF_PERSON = Prepared(select(PrivacyRule).where(PrivacyRule.person_id == bindparam("person")))


def of_person(tx: Transaction, person_id: int) -> set[str]:
    chosen = {row.subject: row.private for row in _OF_PERSON.all(tx, person=person_id)}
    return {subject for subject, private in (dict.fromkeys(AT_FIRST, True) | chosen).items() if private}


def unmarked(tx: Transaction, person_id: int) -> list[PrivacyRule]:
    """Return the rules by which a person lets a kind go to the cloud that was private before."""
    return [row for row in _OF_PERSON.all(tx, person=person_id) if not row.private]


def choose(tx: Transaction, person_id: int, subject: str, private: bool) -> None:
    if subject != nameless(subject):  # the new rule replaces one whose folder's name was forgotten
        tx.exec(delete(PrivacyRule).filter_by(person_id=person_id, subject=nameless(subject)))
    row = tx.exec(select(PrivacyRule).filter_by(person_id=person_id, subject=subject)).first()
    tx.add(
        row.sqlmodel_update({"private": private})
        if row
        else PrivacyRule(person_id=person_id, subject=subject, private=private)
    )


def nameless(subject: str) -> str:
    """Return a subject that covers the same files, with digests in place of its folders' names."""
    if not subject.startswith(FOLDER):
        return subject
    return FOLDER + _digests(subject.removeprefix(FOLDER))


def _digests(path: str) -> str:
    def digest(name: str) -> str:
        if not name or f"{name}/" in _ELSEWHERE or _DIGEST.fullmatch(name):
            return name
        return "#" + hashlib.sha256(name.encode(errors="replace")).hexdigest()[:24]

    return "/".join(map(digest, _plain(path).split("/")))


def folder_of(subject: str) -> str:
    """Return the folder that a subject names, as a person reads it."""
    return _DIGEST.sub("…", subject.removeprefix(FOLDER))


def is_own_folder(subject: str) -> bool:
    return subject.startswith(FOLDER) and not subject.removeprefix(FOLDER).startswith(_ELSEWHERE)


@PrivacyRule.lifecycle.when_account_deleted
def _drop_folder_rules(tx: Transaction, person: Person) -> None:
    """Delete the rules for a person's own folders. The others hold no words of theirs, and still guard something."""
    for row in tx.exec(select(PrivacyRule).filter_by(person_id=person.id)).all():
        if is_own_folder(row.subject):
            tx.delete(row)


@dataclass(frozen=True)
class Paths:
    """Which files a person's rules cover. Case is ignored, as some disks ignore it."""

    marked: frozenset[str]

    @classmethod
    def of(cls, tx: Transaction, person_id: int) -> "Paths":
        return cls(frozenset(each for each in of_person(tx, person_id) if each == PHOTOS or each.startswith(FOLDER)))

    def folders(self, path: str) -> list[str]:
        if not (marked := sorted(self.marked - {PHOTOS})):
            return []
        path = _digests(path) + "/"
        named = ((each, _digests(each.removeprefix(FOLDER))) for each in marked)
        return [
            each for each, top in named if (not path.startswith(_ELSEWHERE) if top == "/" else path.startswith(top))
        ]

    def reasons(self, path: str) -> list[str]:
        return self.folders(path) + [PHOTOS] * (PHOTOS in self.marked and path.lower().endswith(PICTURES))


def _plain(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()


def subjects_in(text: str, *, secrets: bool) -> list[str]:
    """Return the private subjects that a text touches.

    A secret needs its label only where a model here can take it. Else a placeholder stands for it.
    """
    subjects = [HEALTH] if privacy.is_about_health(text) else []
    if secrets and any(found.kind.is_secret for found in privacy.find(text)):
        subjects.append(SECRET)
    return subjects


def reasons(tx: Transaction, person_id: int, subjects: Iterable[str]) -> list[str]:
    """Those of these that make something private."""
    if not (subjects := list(subjects)):
        return []
    marked = of_person(tx, person_id) | {CONVERSATION, SECRET, EARLIER}
    return [subject for subject in subjects if subject in marked]


def judged(tx: Transaction, label: Label, text: str, *subjects: str) -> Label:
    """The label for a text that is being stored. In a group, its speaker's rules hold."""
    if label.private:
        return label
    found = [*subjects, *subjects_in(text, secrets=bool(tx.settings.local_models))]
    person_id = next(iter(ids_in([label.scope, *label.sources], "person")), 0)
    return label.joined(Label(label.scope, private=bool(reasons(tx, person_id, found))))


def explain(tx: Transaction, person: Person, why: Iterable[str]) -> None:
    """The first time that something is kept from the cloud unasked, say so, with the button that changes it."""
    if len(tx.settings.usable_models) == len(tx.settings.local_models) or tx.settings.is_cloud_only:
        return
    t, known = person.t, {row.subject for row in _OF_PERSON.all(tx, person=person.id)}
    for subject in (each for each in why if each in AT_FIRST and each not in known):
        choose(tx, person.id, subject, True)
        told = t(
            "🔒 I keep {what} private, so a local model answers in this conversation until /new.", what=name(subject, t)
        )
        change = button(t("Not private: {what}", what=name(subject, t)), "unmark", detail=subject)
        outbox.send(
            tx, person, direct(person), Outgoing.of(told, buttons=[[change]]).model_copy(update={"quiet": True})
        )


def name(subject: str, t: Translator) -> str:
    if subject in _NAMES:
        return t.known(_NAMES[subject])
    kind, _, which = subject.partition(":")
    if f"{kind}:" == FOLDER:
        return t("the folder {name}", name=folder_of(subject))
    # This layer knows no app's title, but most are the name with a capital.
    title = t.known(which.capitalize())
    return t("the app {name}", name=which if title.isascii() else title)
