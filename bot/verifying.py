"""`nodbot audit verify`."""

from contextlib import closing

import click
from sqlalchemy.exc import DatabaseError

from confirmations import audit
from core import config, migrations
from core.database import Database, Transaction
from core.home import Home
from core.settings import Settings
from core.texts import Refusal, Translator


def verify_audit(home: Home, t: Translator) -> bool:
    on_server = home.config.exists() and not home.database.exists()
    settings = config.load(home.config, t, only="database") if on_server else Settings()
    if not (settings.database or home.database.exists()):
        raise Refusal("There is no database in {path} yet.", path=home.path)
    try:
        with closing(Database(home, settings, read_only=True)) as db:
            if not migrations.is_current(db):
                raise Refusal("The database is from an older Nodbot. Run `nodbot` once to bring it up to date.")
            with Transaction(db) as tx:
                count, faults = audit.verify(home, db.keys, audit.everything(tx), t)
    except (DatabaseError, ValueError, TypeError) as error:
        raise Refusal("The audit log cannot be read: {reason}", reason=getattr(error, "orig", error)) from None
    click.echo("\n".join(faults) or t("The audit log is intact: {count} entries.", count=count), err=bool(faults))
    return not faults
