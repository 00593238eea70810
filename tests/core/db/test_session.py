from contextlib import suppress

import pytest
from sqlmodel import bindparam, col, select

from core.db.among import among
from core.db.prepared import Prepared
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


async def test_a_row_is_one_object_however_it_is_read(chat):
    def read(tx):
        fetched = tx.fetch(Person, 2)
        return [fetched is other for other in (tx.exec(select(Person).filter_by(id=2)).one(), tx.fetch(Person, 2))]

    assert await chat.bot.db.run(read) == [True, True]


async def test_a_row_of_an_earlier_transaction_is_changed_only_where_it_is_added(chat):
    run = chat.bot.db.run
    person = await run(lambda tx: tx.fetch(Person, 2))
    await run(lambda tx: setattr(person, "name", "Later"))
    assert chat.sql("SELECT id FROM person WHERE name = 'Later'") == []
    await run(lambda tx: tx.add(person))
    assert chat.sql("SELECT id FROM person WHERE name = 'Later'") == [(2,)]


async def test_a_row_that_was_just_inserted_can_be_changed_or_deleted(chat):
    def work(tx):
        tx.insert(Person(name="one")).name = "changed"
        tx.delete(tx.insert(Person(name="two")))

    await chat.bot.db.run(work)
    assert chat.sql("SELECT name FROM person WHERE id > 2") == [("changed",)]


async def test_a_savepoint_takes_back_only_its_own_rows(chat):
    def work(tx):
        before = tx.fetch(Person, 2)
        with suppress(ZeroDivisionError), tx.begin_nested():
            tx.insert(Person(name="lost"))
            raise ZeroDivisionError
        tx.insert(Person(name="new")).name = "kept"
        before.name = "before"

    await chat.bot.db.run(work)
    assert chat.sql("SELECT name FROM person WHERE id > 1 ORDER BY id") == [("before",), ("kept",)]


async def test_a_row_that_was_first_read_in_a_failed_savepoint_can_still_be_changed(chat):
    def work(tx):
        with suppress(ZeroDivisionError), tx.begin_nested():
            person = tx.fetch(Person, 2)
            tx.change(person, home_town="lost")
            raise ZeroDivisionError
        person.name = "kept"
        return person.home_town

    assert await chat.bot.db.run(work) == ""
    assert chat.sql("SELECT name FROM person WHERE id = 2") == [("kept",)]


async def test_a_row_that_was_rolled_back_does_not_stand_for_the_next_with_its_id(chat):
    def work(tx):
        with suppress(ZeroDivisionError), tx.begin_nested():
            lost = tx.insert(Person(name="lost"))
            raise ZeroDivisionError
        new = tx.insert(Person(name="new"))
        lost.name = "still lost"
        new.name = "kept"

    await chat.bot.db.run(work)
    assert chat.sql("SELECT name FROM person WHERE id > 2") == [("kept",)]
