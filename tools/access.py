"""What keeps a person from an app: their own block, an account that they lack, or the owner's not sharing it.

Blocks and shares are read afresh each time, never cached, so a change holds at once.
"""

from collections.abc import Sequence
from typing import Literal, get_args

from sqlmodel import Field, UniqueConstraint, bindparam, col, delete, select

from core.db.database import Row, Transaction
from core.db.lifecycle import Lifecycle
from core.db.prepared import Prepared
from core.http import offline
from core.i18n import Refusal, Translator
from core.people import Person
from core.settings import Settings
from tools import accounts
from tools.types import App, Tool

Kind = Literal["mounts", "databases", "mcp"]  # their tables in config.toml


class AppBlock(Row, table=True):
    """An app, or one kind of its data, that a person has blocked. A row goes when the block is lifted."""

    __tablename__ = "ban"
    __table_args__ = (UniqueConstraint("person_id", "app", "data"),)
    lifecycle = Lifecycle(kept="until its person lifts it", on_link="keep", on_forget="keep")

    person_id: int = Field(foreign_key="person.id")
    app: str
    data: str = Field(default="", description="one kind of the app's data, or empty for all of it")


_OF_PERSON = Prepared(select(AppBlock).where(AppBlock.person_id == bindparam("person")))


def blocks_of(tx: Transaction, person_id: int) -> Sequence[AppBlock]:
    """Return all that a person has blocked."""
    return _OF_PERSON.all(tx, person=person_id)


def blocked_apps(tx: Transaction, person_id: int) -> set[str]:
    """Return the apps of which a person has blocked any part.

    None of their episodes is recalled, since an episode does not say which kind of its app's data it holds.
    """
    return {block.app for block in blocks_of(tx, person_id)}


def is_blocked(blocks: Sequence[AppBlock], app: App, tool: Tool) -> bool:
    """Return whether one of these blocks covers a tool."""
    return any(block.app == app.name and block.data in ("", tool.data) for block in blocks)


def block_refusal(app: App, t: Translator) -> Refusal:
    """Return the refusal that says where an app's block is lifted."""
    return Refusal("That is blocked under “{app}” in /permissions.", app=t.known(app.title))


class Share(Row, table=True):
    """The owner's leave for one person to use a folder, a database or a server of the config."""

    __tablename__ = "share"
    __table_args__ = (UniqueConstraint("person_id", "resource"),)
    lifecycle = Lifecycle(kept="until it is withdrawn", on_link="keep", on_removal="delete")

    person_id: int = Field(foreign_key="person.id")
    resource: str = Field(description="such as mounts.photos")


def configured_resources(settings: Settings) -> list[str]:
    """Return every resource in config.toml, such as mounts.photos."""
    return [f"{kind}.{name}" for kind in get_args(Kind) for name in getattr(settings, kind)]


def resources_open_to(tx: Transaction, person: Person) -> list[str]:
    """Return the resources that a person may use: all for the owner, else those shared with them."""
    resources = configured_resources(tx.settings)
    if not resources or person.is_owner:
        return resources
    shared = set(tx.exec(select(Share.resource).filter_by(person_id=person.id)))
    return [resource for resource in resources if resource in shared]


def resource_names(tx: Transaction, person: Person, kind: Kind) -> list[str]:
    """Return the names of the resources of one kind that a person may use. They are not told even of the others."""
    prefix = f"{kind}."
    return [each.removeprefix(prefix) for each in resources_open_to(tx, person) if each.startswith(prefix)]


def every_share(tx: Transaction) -> Sequence[Share]:
    """Return all shares, ordered by resource."""
    return tx.exec(select(Share).order_by(col(Share.resource), col(Share.id))).all()


@Share.lifecycle.when_linked
def _move_shares(tx: Transaction, gone: Person, kept: Person) -> None:
    if not gone.is_owner:
        for resource in set(resources_open_to(tx, gone)) - set(resources_open_to(tx, kept)):
            tx.add(Share(person_id=kept.id, resource=resource))
    tx.exec(delete(Share).filter_by(person_id=gone.id))


def obstacle(tx: Transaction, person: Person, blocks: Sequence[AppBlock], app: App, tool: Tool) -> Refusal | None:
    """Return why a person cannot call a tool now, or None if they can."""
    if not sees(tx, person, app):
        return Refusal("There is no tool called {name}.", name=tool.name)
    if app.online and tx.settings.offline:
        return offline()
    if is_blocked(blocks, app, tool):
        return block_refusal(app, person.t)
    if not is_connected(tx, person, app):
        return accounts.unconnected(app.needs)
    return None


def sees(tx: Transaction, person: Person, app: App) -> bool:
    """Return whether a person may know that an app exists."""
    return not app.resource or app.resource in resources_open_to(tx, person)


def is_connected(tx: Transaction, person: Person, app: App) -> bool:
    """Return whether a person has an account that an app can use, if it needs one."""
    if not app.needs or any(service.all(tx, person.id) for service in app.needs):
        return True
    return app.works_unconnected(tx, person)


def secrets(tx: Transaction, person: Person, app: App) -> list[str]:
    """Return the passwords and tokens of a person's accounts for an app, to blank them in what it says."""
    logins = [login for service in app.needs for login in service.all(tx, person.id)]
    return [secret for login in logins for secret in login.secrets()]
