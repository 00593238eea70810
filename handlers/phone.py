"""POST /webhooks/phone: a notification becomes an episode, and may set off its person's rules."""

import hashlib
import json
from datetime import timedelta

from cachetools import TTLCache

from agent import jobs
from core.channel import Post, Receipt
from core.clock import now
from core.db import locks
from core.db.database import Database, Transaction
from core.i18n import Refusal
from core.labels import Label
from core.people import Person
from memory import episodes
from privacy import rules
from tools import access
from tools.apps import phone
from tools.apps.phone import Notification

LONGEST_BODY, IN_A_MINUTE = 65_536, 120
AGAIN_WITHIN = timedelta(minutes=10)  # forwarders stamp a retry anew, and Android posts a notification again


class Forwarded:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._counts: TTLCache[tuple[int, int], int] = TTLCache(100_000, 120)

    async def __call__(self, post: Post) -> Receipt:
        token = post.headers.get("authorization", "").rpartition(" ")[2]
        if not (found := await self._db.look(phone.bearer, token)):
            return _receipt(401, "Send your token as Authorization: Bearer TOKEN.")
        (person, allowed), minute = found, (found[0].id, int(now().timestamp()) // 60)
        self._counts[minute] = count = self._counts.get(minute, 0) + 1
        if count > IN_A_MINUTE:
            return _receipt(429, f"The limit is {IN_A_MINUTE} in a minute.")
        if len(post.body) > LONGEST_BODY:
            return _receipt(413, f"The limit is {LONGEST_BODY} bytes.")
        try:
            notification = phone.read(post.body, person.tz)
        except Refusal as refusal:
            return _receipt(400, refusal.told(person.t))
        # What is dropped on purpose is answered with 200, or the forwarder would send it again.
        if not {phone.ANY, notification.app} & set(allowed.apps):
            return _receipt(200, f"dropped: {notification.app} is not among your apps")
        if notification.holds_a_code:
            return _receipt(200, "dropped: a one-time code")
        if not self._db.home.has_room():
            return _receipt(507, "The disk is full. Send it again later.")
        with locks.taking(locks.of_person(person.id)):
            return _receipt(200, await self._db.run(_keep, person, notification))


def _keep(tx: Transaction, person: Person, notification: Notification) -> str:
    if phone.NAME in access.blocked_apps(tx, person.id):
        return "dropped: blocked in /permissions"
    text, speaker = f"[{notification.place}] {notification.text}", notification.speaker
    digest = hashlib.sha256(f"{speaker}\n{text}".encode()).hexdigest()[:24]
    minute, span = int(notification.at.timestamp()) // 60, AGAIN_WITHIN.seconds // 60
    if any(
        episodes.holds(tx, person.scope, f"phone:{digest}:{near}") for near in range(minute - span, minute + span + 1)
    ):
        return "duplicate"
    key, label = f"phone:{digest}:{minute}", rules.judged(tx, Label(person.scope, outside=True), text, rules.PHONE)
    thread, tags = f"phone:{notification.app}:{notification.title}", [notification.app]
    episodes.add(tx, label, key, speaker, text, app=phone.NAME, at=notification.at, tags=tags, thread=thread)
    if kept := episodes.by_key(tx, person.scope, key):
        jobs.on_notification(tx, person, notification, kept.label)
    return "kept"


def _receipt(status: int, words: str) -> Receipt:
    return Receipt(status, json.dumps({"result" if status == 200 else "error": words}).encode())
