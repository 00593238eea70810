"""Typed answers to a collection, from members and from colleagues who have never used the bot.

Words count at once only where they can mean nothing else: in the collection's own topic, or in reply to its question
or to a draft. Any other message of a member's goes to their agent, and anyone else is asked what theirs was for.
"""

import re

from sqlmodel import col, select

from agent import turns
from agent.team import collection, questions, results, runner, tasks
from agent.team.task_tools import ASKS_PROGRESS
from agent.team.tasks import UNDER_WAY, Stage, Task
from agent.team.types import LONGEST_ANSWER
from confirmations.actions import Action
from core import lazy, outbox, people
from core.db.database import Transaction
from core.i18n import Refusal, clip
from core.messages import Incoming, Outgoing, button, code
from core.people import Chat, Person, PersonState, Place
from handlers.stop_words import says_stop
from memory.search import terms
from memory.search.terms import PLEASANTRIES

SEND = "send_answer"  # the verb of the button for someone who is no member
TAKE_BACK = "take_back"
_ENOUGH = lazy.pattern(
    r"(?:(?:ok|please|(?:don'?t|do not) wait(?: any (?:longer|more))?|stop waiting|that'?s enough|"
    r"(?:close|finish)(?: it| the collection)?(?: now)?|wrap (?:it )?up(?: now)?|go with what (?:we|you) have|"
    r"好了?|(?:先|就)?(?:不用?|别)再?等[^\s,，。]{0,6}了|就这些|就这样|够了|到此为止|"
    r"(?:现在|直接|提前|可以|先|就)*(?:结束|截止|汇总|出结果|出周报)(?:收集|一下)?)[了吧啊]?[\s,.!，。！]*)+",
    re.IGNORECASE,
)
_OF_WAITING = lazy.pattern("wait|collection|等|收集", re.IGNORECASE)
_ONLY_OK = lazy.pattern(r"(?:ok|please|好了?)\W*", re.IGNORECASE)
_ACKNOWLEDGES = lazy.pattern(
    r"(?:好的?[,， ]*)?(?:收到|谢谢|稍等|马上|知道了|thanks|thank you|noted|got it|on it)\W*", re.IGNORECASE
)
_FOR_SOMEONE_ELSE = lazy.pattern(
    r"请?大家|各位|@all|@所有人|帮我[查看找写算]|提醒我|(?:everyone,|remind me\b)", re.IGNORECASE
)
_CHANGES_DRAFT = lazy.pattern(
    r"(?:please )?(?:add|change|remove|drop|delete|shorten|rewrite|replace|make it|send it|approve)\b|"
    r"(?:请|帮我|再)?(?:把|改|删|去掉|加上|加一|补充|重写|批准|同意|确认$|可以\W*$|发吧)|.{0,20}(?:改成|删掉|去掉)",
    re.IGNORECASE,
)


def take(tx: Transaction, incoming: Incoming) -> bool:
    """Handle an event if it answers a collection, closes one, or asks how a task is going. Returns whether it did."""
    if not incoming.sender or incoming.edited or incoming.attachments or incoming.text.startswith(("/", "／")):
        return False
    chat = people.find_chat(tx, incoming.channel, incoming.address.chat)
    if not chat:
        return False
    if incoming.press and incoming.press.payload.verb == TAKE_BACK:
        return _take_back(tx, incoming, Place(chat.id, incoming.address.topic, group=chat.is_group))
    if chat.is_group:
        return bool(incoming.text) and _take_in_group(tx, incoming, chat)
    found = people.find(tx, incoming.channel, incoming.sender.account)
    if not found or found[0].standing == PersonState.REMOVED:
        return False
    person, _ = found
    place = Place(chat.id, incoming.address.topic)
    if incoming.press:
        return incoming.press.payload.verb == SEND and _send_offered(tx, incoming, person, place)
    return bool(incoming.text) and _take_in_direct_chat(tx, incoming, person, place)


def _replied_to(tx: Transaction, incoming: Incoming, chat_id: int) -> str:
    """Return what the message that was replied to is about. On Feishu, a thread has the id of its first message."""
    return outbox.subject_of(tx, chat_id, incoming.reply_to or incoming.address.topic) or ""


def _take_in_group(tx: Transaction, incoming: Incoming, chat: Chat) -> bool:
    assert incoming.sender
    if not incoming.address.topic and not incoming.reply_to:
        return _closes_from_main_chat(tx, incoming, chat)
    place = Place(chat.id, incoming.address.topic, group=True)
    about = _replied_to(tx, incoming, chat.id)
    running = tasks.under_way(tx, Task.chat_id == chat.id)
    replied = next((task for task in running if f"{about}:".startswith(f"{task.about}:")), None)
    task = replied or next((task for task in running if task.own_topic and task.place == place), None)
    if not task:
        return False
    lead = tx.fetch(Person, task.person_id)
    if _asks_progress(incoming.text):
        outbox.send(tx, lead, place, runner.progress(tx, task, lead))
        return True
    gatherings = collection.open_in(tx, task)
    is_to_colleague = not replied and bool(incoming.reply_to or incoming.mentions) and not incoming.addressed
    if not gatherings or is_to_colleague:
        return False
    person, _ = people.ensure(tx, incoming.channel, incoming.sender.account)
    person.name = clip(incoming.sender.name, 64) or person.name
    if person.id == lead.id and _closes(tx, task, incoming.text, place):
        return True
    is_instruction = person.id == lead.id and incoming.addressed and not replied
    if is_instruction or person.standing == PersonState.REMOVED:
        return False
    parts = [part for asked_in, part in collection.asked_of(tx, person) if asked_in is task]
    parts.sort(key=lambda part: (about != collection.about(task, part.parent_id), part.is_over))
    if not _is_answer(incoming.text, parts[0] if parts else gatherings[0]):
        return False
    if not parts and collection.unseen(gatherings[0]):
        parts = [collection.add_newcomer(tx, task, gatherings[0], person)]
    if parts:
        record(tx, task, parts[0], incoming.text, place)
    return bool(parts)


def _asks_progress(text: str) -> bool:
    return len(text) < 40 and bool(re.search(ASKS_PROGRESS, terms.fold(text)))


def _closes(tx: Transaction, task: Task, text: str, place: Place) -> bool:
    """Close a collection if its lead's words say nothing but that. Their agent understands other wordings."""
    if len(text) > 60 or not _ENOUGH.fullmatch(text.strip()) or _ONLY_OK.fullmatch(text.strip()):
        return False
    collection.close(tx, task)
    lead = tx.fetch(Person, task.person_id)
    outbox.send(tx, lead, place, lead.t("No more waiting. I am going on with the answers that are in."))
    return True


def _closes_from_main_chat(tx: Transaction, incoming: Incoming, chat: Chat) -> bool:
    """Close the sender's one open collection. Out here, "that's enough" or "汇总一下" could be about anything."""
    assert incoming.sender
    if not incoming.addressed or not _OF_WAITING.search(incoming.text):
        return False
    found = people.find(tx, incoming.channel, incoming.sender.account)
    if not found or not found[0].admitted:
        return False
    own = tasks.under_way(tx, (col(Task.chat_id) == chat.id) & (col(Task.person_id) == found[0].id))
    waiting = [task for task in own if collection.open_in(tx, task)]
    return len(waiting) == 1 and _closes(tx, waiting[0], incoming.text, Place(chat.id, "", group=True))


def _is_answer(text: str, stage: Stage) -> bool:
    """Return whether words can be an answer. "Yes" can say who is coming, but is nobody's report."""
    words = text.strip()
    is_question = len(words) < 40 and words.endswith(("?", "？"))
    if is_question or says_stop(words) or _ACKNOWLEDGES.fullmatch(words) or _FOR_SOMEONE_ELSE.match(words):
        return False
    return not (stage.spec.draft and terms.says_only(terms.fold(words), PLEASANTRIES))


def _take_in_direct_chat(tx: Transaction, incoming: Incoming, person: Person, place: Place) -> bool:
    if person.claimed or (person.admitted and not incoming.reply_to and not incoming.address.topic):
        return False
    asked = collection.asked_of(tx, person)
    about = _replied_to(tx, incoming, place.chat_id)
    for task, part in asked:
        is_under_draft = bool(part.action_id) and about == _card_of(tx, part)
        if not is_under_draft and about != collection.about(task, part.parent_id):
            continue
        if task.person_id == person.id and _closes(tx, task, incoming.text, place):
            return True
        if _is_answer(incoming.text, part) and not (is_under_draft and _CHANGES_DRAFT.match(incoming.text)):
            record(tx, task, part, incoming.text, place)
            return True
    if person.admitted or not asked:
        return False
    for task, part in asked:
        _offer(tx, task, part, incoming.text, place)
    return True


def _card_of(tx: Transaction, part: Stage) -> str:
    return f"approval:{tx.exec(select(Action.approval_id).filter_by(id=part.action_id)).first()}"


def record(tx: Transaction, task: Task, part: Stage, words: str, place: Place) -> None:
    """Take typed words as an answer, and tell their author, with a button to take them back.

    A group's main chat is spared that message, if the author's direct chat is known to take one.
    """
    person = tx.fetch(Person, part.person_id)
    t = person.t
    is_private = person.admitted and turns.conversation_at(tx, person, place).private
    try:
        piece = collection.record(tx, task, part, words, private=is_private)
    except Refusal as refusal:
        outbox.send(tx, person, place, refusal.told(t))
        return
    if place.group and not place.topic and outbox.is_known_to_arrive(tx, people.direct(person)):
        place = people.direct(person)
    told = Outgoing.of(
        t("✓ {name}, I have your answer: “{words}”", name=person.name, words=clip(" ".join(words.split()), 40)),
        buttons=[[button(t("Take it back"), TAKE_BACK, part.id, piece)]],
    )
    outbox.send(tx, person, place, told.model_copy(update={"quiet": True}), _receipt(task, piece))


def _receipt(task: Task, piece: str) -> str:
    return f"{task.about}:answer:{piece}"


def _take_back(tx: Transaction, incoming: Incoming, place: Place) -> bool:
    """Drop words from an answer at their author's press. They need not be a member."""
    assert incoming.sender and incoming.press
    payload = incoming.press.payload
    found = people.find(tx, incoming.channel, incoming.sender.account)
    if not found:
        return True
    person, _ = found
    for task, part in collection.asked_of(tx, person):
        if part.id == payload.ref and payload.detail in part.snapshot.parts:
            collection.take_back(tx, task, part, payload.detail)
            outbox.conclude(tx, _receipt(task, payload.detail), person.t("Taken back. You can write another answer."))
            return True
    late = tx.get(Stage, payload.ref)
    if late and late.person_id == person.id and payload.detail in late.snapshot.parts:
        _disown(tx, late, payload.detail)
    else:
        outbox.send(tx, person, place, person.t("Only its author can take an answer back."))
    return True


def _disown(tx: Transaction, part: Stage, piece: str) -> None:
    """Take back words that were handed on already. A model may have merged them, so the result gets a warning."""
    task = tx.fetch(Task, part.task_id)
    person = tx.fetch(Person, part.person_id)
    if task.course not in UNDER_WAY and not results.exists(task):
        outbox.conclude(tx, _receipt(task, piece), person.t("That button no longer works."))
        return
    t = tx.fetch(Person, task.person_id).t
    gap = t("{name} takes back “{words}”.", name=person.name, words=clip(part.snapshot.parts[piece], 40))
    results.add_gap(tx, task, tx.fetch(Stage, part.parent_id), gap)
    told = person.t("The collection has ended, so its result says that you take this back.")
    outbox.conclude(tx, _receipt(task, piece), told)


def _offer(tx: Transaction, task: Task, part: Stage, words: str, place: Place) -> None:
    """Ask someone who has no agent whether their message is an answer. The outbox's copy keeps the words."""
    person = tx.fetch(Person, part.person_id)
    t = person.t
    question = t(
        "Is this your answer for “{title}”? It would go to {name}. To use me for anything else, send /start.",
        title=task.title,
        name=questions.audience(tx, task, person),
    )
    shown = code(words[: LONGEST_ANSWER + 1])
    message = Outgoing.of(question, shown, buttons=[[button(t("Send as my answer"), SEND, part.id)]])
    outbox.send(tx, person, place, message, f"{task.about}:offer:{part.id}")


def _send_offered(tx: Transaction, incoming: Incoming, person: Person, place: Place) -> bool:
    assert incoming.press
    for task, part in collection.asked_of(tx, person):
        about = f"{task.about}:offer:{part.id}"
        for copy in outbox.open_copies(tx, about):
            if part.id == incoming.press.payload.ref and copy.message == incoming.message:
                _question, words = outbox.unseal(tx, copy.shown).blocks
                outbox.conclude(tx, about)
                record(tx, task, part, words.text, place)
                return True
    outbox.send(tx, person, place, person.t("That button no longer works."))
    return True
