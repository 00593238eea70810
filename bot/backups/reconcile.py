"""Making a restored database safe to run: the world went on after the backup, and nothing may be done to it twice.

`carry_over` reads what the replaced database knows of the time since. That one may be damaged, or of another format, so
this is plain SQL on a few lasting columns, and each statement may fail by itself. Each only takes a right away or marks
something as done, so it is safe whichever database is the later one. `settle` then does the rest through the program's
own code.
"""

import json
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from sqlmodel import col, delete, select

from agent import outcomes, turns
from agent.forget import erase
from agent.forget.erase import Tombstone
from agent.forget.search import SourceGraph
from agent.team import runner
from agent.team.tasks import Task, TaskState
from agent.turns import Turn, TurnLease, TurnState
from confirmations import actions, approvals, audit, transitions
from confirmations.actions import Action, ActionState, ReaskReason
from confirmations.approvals import Approval
from confirmations.audit import AuditKind
from core import dates as times
from core import inbox, outbox, people, schedules, transcript
from core.clock import now, stamp
from core.db.database import Transaction
from core.i18n import Refusal, clip
from core.invitations import Invitation, Link
from core.messages import Outgoing
from core.people import Account, Person, PersonState
from core.schedules import Schedule, ScheduleState
from core.sign_ins import ConsoleSignIn
from handlers import admission, forget, group_memory, link

GAP = 100_000  # ids, and one more for each second of the backup's age


def _take(table: str, columns: str, which: str) -> str:
    changes = ", ".join(f"{name} = later.{name}" for name in columns.split())
    return f"UPDATE main.{table} AS here SET {changes} FROM old.{table} AS later WHERE {which}"


def _add(table: str, columns: str, which: str = "true") -> str:
    names = ", ".join(columns.split())
    return f"INSERT OR IGNORE INTO main.{table} ({names}) SELECT {names} FROM old.{table} WHERE {which}"


def _drop(table: str) -> str:
    return f"""DELETE FROM main.{table} WHERE id NOT IN (SELECT id FROM old.{table})
        AND id <= (SELECT seq FROM old.sqlite_sequence WHERE name = '{table}')"""


_KNOWN = "IN (SELECT id FROM main.person)"
# The newest entry of each of the backup's chains is in the later log.
_SAME_CHAINS = """(SELECT min((id, hash) IN (SELECT id, hash FROM old.audit)) FROM main.audit
    WHERE id IN (SELECT max(id) FROM main.audit GROUP BY chain))"""
_ENTRY = "id, chain, position, at, person_id, kind, tool, payload, salt, digest, previous, hash, signature"
_KNOWN_KINDS = f"NOT EXISTS (SELECT 1 FROM old.audit WHERE kind NOT IN {tuple(kind.value for kind in AuditKind)})"
_CARRIED = (
    _take("event", "handled payload", "(later.channel, later.event) = (here.channel, here.event) AND later.handled"),
    _add("event", "channel event lane handled at", "handled"),
    _take(
        "letter",
        "stage payload shown message parts_sent",
        "later.id = here.id AND later.key = here.key AND later.stage IN ('sent', 'failed')",
    ),
    _take(
        "schedule",
        "status due rule nudges nudge_at",
        """later.key = here.key AND here.status IN ('active', 'fired') AND (later.due > here.due
        OR later.status IN ('ended', 'refused') OR later.due = here.due AND later.status = 'fired')""",
    ),
    _take("grants", "revoked area", "later.id = here.id AND later.revoked"),
    _add("ban", "person_id app data", f"person_id {_KNOWN}"),
    _add("mute", "person_id other_id what", f"person_id {_KNOWN} AND other_id {_KNOWN}"),
    _take("mark", "private", "(later.person_id, later.subject) = (here.person_id, here.subject) AND later.private"),
    _add("mark", "person_id subject private", f"private AND person_id {_KNOWN}"),
    _take("turn", "released", "later.id = here.id AND here.released AND NOT later.released"),
    _take("chat", "admitted", "later.id = here.id AND NOT later.admitted"),
    _take("chat", "keeps_days", "later.id = here.id AND later.keeps_days < here.keeps_days"),
    "UPDATE main.mcp_tool SET effect = NULL WHERE (name, effect) NOT IN"
    " (SELECT name, effect FROM old.mcp_tool WHERE effect IS NOT NULL)",
    _take("person", "in_household", "later.id = here.id AND NOT later.in_household AND here.standing != 'owner'"),
    _drop("group_member"),
    _drop("roster_entry"),
    _drop("meeting_entry"),
    _take("meeting_entry", "state starts ends event_id copy_key alert_at expires", "later.id = here.id"),
    _drop("share"),
    _drop("connection"),
    _take("synced", "fate digest", "later.name = here.name AND later.fate = 'forgotten'"),
    _add("synced", "name item digest version fate", "fate = 'forgotten'"),
    "UPDATE main.sqlite_sequence AS here SET seq = later.seq FROM old.sqlite_sequence AS later"
    " WHERE later.name = here.name AND later.seq > here.seq",
)
_LOG = (
    _take("audit", "payload salt", "later.id = here.id AND later.payload IS NULL"),
    # Formats before 0011 lack two columns. Where a table has them, SQLite takes the first column of each name.
    f"""INSERT OR IGNORE INTO main.audit ({_ENTRY})
    SELECT {_ENTRY} FROM (SELECT *, 0 AS chain, id AS position FROM old.audit)""",
)
_WITH_PRIVATE = """SELECT tables.name FROM main.sqlite_master AS tables
    JOIN pragma_table_info(tables.name, 'main') AS columns
    WHERE tables.type = 'table' AND tables.name != 'mark' AND columns.name = 'private'"""
_TOMBSTONES = "SELECT person_id, key, rows FROM old.tombstone WHERE key NOT IN (SELECT key FROM main.tombstone)"
_GONE = """SELECT id, later.standing FROM main.person AS here JOIN old.person AS later USING (id)
    WHERE later.since > here.since AND here.standing = 'member' AND later.standing IN ('removed', 'stranger')
    AND later.merged_into IS NULL"""
# An account that is now another person's, though its own was not merged into that one, and has unlinked one since.
_UNLINKED = """SELECT here.id, coalesce(holder.merged_into, holder.id) AS heir
    FROM main.account AS here JOIN old.account AS later USING (id)
    JOIN old.person AS holder ON holder.id = here.person_id
    WHERE later.person_id != heir AND here.channel NOT IN ('terminal', 'console')
    AND EXISTS (SELECT 1 FROM old.audit
    WHERE kind = 'unlinked' AND person_id IN (holder.id, heir) AND id NOT IN (SELECT id FROM main.audit))"""
_ACCOUNTS = "SELECT person_id, channel, address FROM old.account WHERE channel NOT IN ('terminal', 'console')"
_ANSWERED = """SELECT id, later.outcome FROM main.approval AS here JOIN old.approval AS later USING (id, expires)
    WHERE here.is_open AND NOT later.is_open"""
_STILL_OPEN = "SELECT id FROM main.approval JOIN old.approval AS later USING (id, expires) WHERE later.is_open"


STATEMENTS = *_CARRIED, *_LOG, _TOMBSTONES, _GONE, _UNLINKED, _ACCOUNTS, _ANSWERED, _STILL_OPEN
# The tables that no statement above reads, under the reason. A test requires each table to be in one or the other.
NOT_CARRIED = {
    "It is what was said and saved, which a restore is meant to turn back. Tombstones erase what was forgotten.": (
        "conversation step summary briefing episode fact lesson list_item agent skill memo artefact long_result"
        " job_memory transcript"
    ),
    "It follows a file or an episode, which is restored too.": "document scan origin shelf posting embedding",
    "`settle` stops what was under way, and asks before anything is done again.": "action task stage",
    "`settle` deletes every code.": "invitation link sign_in",
    "It goes back to what the person had set at the backup.": "quiet_hours credentials",
    "It says whom the restored consent was given to.": "cloud_company",
    "It is of use for only a few minutes.": "waiting_file",
    "It is learned again from the next refusal.": "repair",
    "The platform keeps the task, and says afresh whose it is.": "assigned_task",
    "It only counts, or says what is due.": "modelcall quota chore",
}


@dataclass
class Since:
    """What takes more than a statement to carry over."""

    tombstones: list[tuple[int, str, list[str]]] = field(default_factory=list)
    gone: dict[int, str] = field(default_factory=dict)  # people, with their standing now
    unlinked: dict[int, list[tuple[str, str]]] = field(default_factory=dict)  # accounts, with those that were kept
    answered: dict[int, str] = field(default_factory=dict)  # cards, with their outcomes
    still_open: set[int] = field(default_factory=set)
    is_known: bool = False  # the installation's later database was there, and all of it could be read


def carry_over(restored: Path, replaced: Path, same_keys: bool, age: timedelta) -> Since:
    """Bring into the restored file what was revoked or done since the backup, and return what `settle` must see to."""
    since = Since()
    with closing(sqlite3.connect(restored, isolation_level=None)) as db:
        db.execute("PRAGMA secure_delete=ON")
        db.execute(
            """INSERT INTO sqlite_sequence SELECT name, 0 FROM sqlite_master
            WHERE sql LIKE '%AUTOINCREMENT%' AND name NOT IN (SELECT name FROM sqlite_sequence)"""
        )
        # The chats hold buttons that name rows made since the backup. None may come to name a new row.
        gap = GAP + max(int(age.total_seconds()), 0)
        db.execute("UPDATE sqlite_sequence SET seq = seq + ? WHERE name != 'audit'", (gap,))
        if replaced.exists():
            with suppress(sqlite3.DatabaseError):
                db.execute("ATTACH ? AS old", (str(replaced),))
                if same_keys or db.execute("SELECT 1 FROM main.audit JOIN old.audit USING (id, hash)").fetchone():
                    _read(db, since)
    return since


def _read(db: sqlite3.Connection, since: Since) -> None:
    def rows(*statements: str) -> list[Any]:
        """All of the statements or none."""
        try:
            db.execute("BEGIN")
            with db:
                return [row for statement in statements for row in db.execute(statement)]
        except sqlite3.DatabaseError:
            since.is_known = False
            return []

    since.is_known = True
    since.tombstones = [(person, key, json.loads(names)) for person, key, names in rows(_TOMBSTONES)]
    since.gone = dict(rows(_GONE))
    accounts = rows(_ACCOUNTS)
    for number, heir in rows(_UNLINKED):
        since.unlinked[number] = [(channel, address) for holder, channel, address in accounts if holder == heir]
    since.answered = dict(rows(_ANSWERED))
    since.still_open = {number for (number,) in rows(_STILL_OPEN)}
    for statement in _CARRIED:
        rows(statement)
    for (table,) in rows(_WITH_PRIVATE):
        rows(_take(table, "private", "later.id = here.id AND later.private AND NOT here.private"))
    if rows(f"SELECT 1 WHERE {_SAME_CHAINS} AND {_KNOWN_KINDS}"):
        rows(*_LOG)


def settle(tx: Transaction, made: datetime, since: Since) -> None:
    """Repeat the removals and the forgetting since the backup, stop what was under way, and tell everyone."""
    _unlink_again(tx, since)
    for number, standing in since.gone.items():
        admission.remove_member(tx, tx.fetch(Person, number), PersonState(standing))
    for person in people.admitted(tx):
        _tell(tx, person, made, since.is_known)
    for codes in Invitation, Link, ConsoleSignIn:  # each may have been used or ended since
        tx.exec(delete(codes))
    _drop_presses(tx)
    _settle_cards(tx, since)
    _forget_again(tx, since)
    group_memory.expire(tx)
    _doubt_actions(tx)
    _halt_work(tx)
    _skip_jobs(tx)
    if owner := people.owner(tx):
        audit.record(tx, owner.id, AuditKind.RESTORED, target=stamp(made, owner.tz))


def _unlink_again(tx: Transaction, since: Since) -> None:
    for number, kept in since.unlinked.items():
        account = tx.fetch(Account, number)
        person = tx.fetch(Person, account.person_id)
        if admission.chat_accounts(tx, person) == [account]:  # they go on with one that they have linked since
            for channel, address in kept:
                _, later = people.ensure(tx, channel, address, person)
                later.person_id = person.id
        if len(admission.chat_accounts(tx, person)) > 1:
            link.take_away(tx, person, account)


def _forget_again(tx: Transaction, since: Since) -> None:
    graphs: dict[int, SourceGraph] = {}
    for number, key, rows in since.tombstones:
        if not (person := tx.get(Person, number)):
            # They came after the backup. A later one that holds them may yet be restored.
            tx.add(Tombstone(person_id=tx.exec(select(Person.id).limit(1)).one(), key=key, rows=rows))
        elif key.startswith(forget.ACCOUNT):
            forget.erase_account(tx, person, key)
        else:
            graphs[number] = graphs.get(number) or SourceGraph(person).read(tx)
            erase.forget(tx, person, key, graphs[number].of_rows(rows, set()))
            transcript.remove(tx, person.id)  # a tombstone keeps no words by which to find the messages that held them


def _tell(tx: Transaction, person: Person, made: datetime, is_known: bool) -> None:
    t = person.t
    told = t("I was restored from a backup of {at}, and lack what was said and saved since.", at=stamp(made, person.tz))
    unknown = t("If you have revoked a permission or had me forget something since, do that again.")
    outbox.send(tx, person, people.direct(person), Outgoing.of(told, "" if is_known else unknown))


def _drop_presses(tx: Transaction) -> None:
    for lane in inbox.lanes(tx):
        for arrival in inbox.waiting(tx, lane):
            if arrival.incoming.press:
                inbox.finish(tx, arrival)


def _settle_cards(tx: Transaction, since: Since) -> None:
    for approval in tx.exec(select(Approval).where(Approval.is_open)).all():
        if approval.id in since.answered:
            approvals.close_silently(approval, since.answered[approval.id])
            for action in actions.unfinished(tx, Action.approval_id == approval.id):
                _give_up(tx, action, "Its card was answered after the backup. It was not run again.")
        elif approval.is_open and approval.id not in since.still_open:
            if approvals.card_of(tx, approval).confirmation:  # it may have been answered, and is easily asked again
                approvals.close_silently(approval, approvals.WITHDRAWN)
            else:
                approvals.mark_from_backup(tx, approval)


def _give_up(tx: Transaction, action: Action, why: str) -> None:
    if action.is_open:
        actions.close(tx, action, ActionState.UNKNOWN, why)
    if action.turn_id:
        outcomes.stop(tx, tx.fetch(Turn, action.turn_id))
    elif not action.undoes:
        approvals.withdraw(tx, actions.unfinished(tx, Action.batch == action.batch))


def _doubt_actions(tx: Transaction) -> None:
    """What was approved is put before its person again, as after a crash that hid its outcome."""
    for action in actions.unfinished(
        tx, col(Action.state).in_((ActionState.PROPOSED, ActionState.APPROVED, ActionState.RUNNING))
    ):
        if action.undoes or action.doubt == ReaskReason.STOPPED:
            _give_up(tx, action, "It was under way at a backup, and its outcome is unknown.")
        elif action.is_open and (
            action.is_change or action.authority != "policy" or action.state == ActionState.PROPOSED
        ):
            transitions.reconsider(tx, action.id, ActionState.PROPOSED, ReaskReason.UNKNOWN)


def _halt_work(tx: Transaction) -> None:
    """Left to go on, it could repeat by a standing permission what it went on to do the first time."""
    for task in tx.exec(select(Task).where(Task.course == TaskState.RUNNING)).all():
        runner.pause(tx, task)
        lead = tx.fetch(Person, task.person_id)
        told = lead.t("I paused task {number}, which may have gone on after the backup. See /tasks.", number=task.id)
        outbox.send(tx, lead, task.place, told)
    reason = Refusal("This was under way at the backup, and may have been done since.")
    for turn in turns.live(tx, Turn.phase != TurnState.HELD, col(Turn.root_id).is_(None)):
        if not actions.unfinished(tx, Action.turn_id == turn.id):
            outcomes.fail(tx, TurnLease(turn.id, turn.epoch), reason)


def _skip_jobs(tx: Transaction) -> None:
    """A reminder that comes twice does less harm than one that is lost. With a job it is the other way round."""
    for job in tx.exec(select(Schedule).where(Schedule.status == ScheduleState.ACTIVE, Schedule.due <= now())).all():
        if not job.job:
            continue
        if job.rule and (later := times.following(job.rule, job.due, now(), ZoneInfo(job.zone))):
            job.due = later
        else:
            schedules.end(job)
        person = tx.fetch(Person, job.person_id)
        told = person.t(
            "I skipped a run of “{job}”, as it may have been made after the backup.", job=clip(job.text, 200)
        )
        outbox.send(tx, person, job.place, told)
