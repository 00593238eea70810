"""Members whom the config lists are admitted in bulk."""

from confirmations import audit
from core import people
from core.i18n import Translator
from handlers import admission
from tests.standins.telegram import BOB


def rows_of(tx, address):
    """What is stored of an account, less what differs between any two."""
    person, account = people.find(tx, "telegram", address)
    chat = people.find_chat(tx, "telegram", address)
    assert person.chat_id == account.chat_id == chat.id
    own = {"id", "name", "since", "chat_id", "person_id", "address", "username", "name_asked"}
    entries = [entry for entry in audit.everything(tx) if entry.facts.get("person") == person.id]
    logged = sorted((entry.person_id == person.id, entry.kind, entry.facts["via"], *entry.facts) for entry in entries)
    return [row.model_dump(exclude=own) for row in (person, account, chat)], logged


async def test_a_listed_member_is_stored_like_one_who_is_admitted_alone(chat):
    await chat.bot.db.run(lambda tx: admission.admit(tx, people.ensure(tx, "telegram", "77")[0], "config"))
    assert await chat.bot.db.run(rows_of, str(BOB)) == await chat.bot.db.run(rows_of, "77")


async def test_accounts_are_admitted_once_in_their_order_and_the_log_verifies(chat):
    await chat.restart(members=[f"telegram:{number}" for number in (BOB, 79, 77, 78, 77)])
    await chat.restart()
    joined = "SELECT address FROM account JOIN person ON person.id = person_id WHERE standing = 'member'"
    assert chat.sql(f"{joined} ORDER BY person.id") == [(str(BOB),), ("79",), ("77",), ("78",)]
    count, faults = await chat.bot.db.run(lambda tx: audit.verify(tx.home, tx.keys, audit.everything(tx), Translator()))
    assert count == 1 + 2 * 4
    assert not faults
