import pytest
from sqlmodel import bindparam, col, select

from core.db.among import among
from core.db.session import Prepared
from core.people import Account, Person, PersonState
from tests.standins.telegram import ALICE, BOB

ADDRESSES = Prepared(select(Account.address).where(among(Account.address, "wanted")).order_by(col(Account.id)))
IDS = Prepared(select(Person.id).where(among(Person.id, "wanted")).order_by(col(Person.id)))


async def test_one_statement_takes_lists_of_any_length(chat):
    run = chat.bot.db.run
    assert await run(IDS.all, wanted=[]) == []
    assert await run(IDS.all, wanted=[2, 2**40]) == [2]
    assert await run(ADDRESSES.all, wanted={str(ALICE), str(BOB), 'a,"b}'}) == [str(ALICE), str(BOB)]


async def test_a_list_that_would_change_the_statement_is_refused(chat):
    expanding = Prepared(select(Person.id).where(col(Person.id).in_(bindparam("wanted"))))
    with pytest.raises(TypeError, match="among"):
        await chat.bot.db.run(expanding.all, wanted=[1])


async def test_a_change_is_seen_at_once_and_stored_beside_a_field_that_was_set(chat):
    def change(tx):
        person = tx.fetch(Person, 2)
        person.name = "Set"
        tx.change(person, standing=PersonState.REMOVED, settings_changes=[{"before": {}}])
        return person.standing

    assert await chat.bot.db.run(change) == PersonState.REMOVED
    stored = await chat.bot.db.run(lambda tx: tx.get(Person, 2))
    assert (stored.name, stored.standing, stored.settings_changes) == ("Set", PersonState.REMOVED, [{"before": {}}])
