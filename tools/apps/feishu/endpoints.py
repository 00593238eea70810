"""The Feishu APIs that are called in a person's name, each with the scope that it needs."""

from dataclasses import dataclass
from enum import Enum
from urllib.parse import quote

# What a Bitable's cell takes. It is here because the tools' schemas need it before `bitable` is loaded.
CellValue = str | float | bool | list[str] | None


class Again(Enum):
    """What it means to send a request twice."""

    HARMLESS = "it only reads"
    SAME = "it carries a key, or sets values"
    TWICE = "it takes effect twice"


@dataclass(frozen=True)
class Endpoint:
    verb: str
    path: str
    scope: str
    again: Again = Again.HARMLESS

    def at(self, *ids: str) -> str:
        return "/open-apis/" + self.path.format(*(quote(each, safe="") for each in ids))


_DOCS, _TABLES, _EVENTS = "docx/v1/documents", "bitable/v1/apps/{}/tables", "calendar/v4/calendars/{}/events"

WHO = Endpoint("GET", "authen/v1/user_info", "offline_access")
SEARCH = Endpoint("POST", "search/v2/doc_wiki/search", "search:docs:read")

DOCUMENT = Endpoint("GET", _DOCS + "/{}", "docx:document:readonly")
BLOCKS = Endpoint("GET", _DOCS + "/{}/blocks", "docx:document:readonly")
CONVERT = Endpoint("POST", _DOCS + "/blocks/convert", "docx:document.block:convert")
NEW_DOCUMENT = Endpoint("POST", _DOCS, "docx:document:create", Again.TWICE)
NEW_BLOCKS = Endpoint("POST", _DOCS + "/{}/blocks/{}/descendant", "docx:document:write_only", Again.SAME)

SPACES = Endpoint("GET", "wiki/v2/spaces", "wiki:space:retrieve")
NODE = Endpoint("GET", "wiki/v2/spaces/get_node", "wiki:node:read")
NODES = Endpoint("GET", "wiki/v2/spaces/{}/nodes", "wiki:node:retrieve")
NEW_NODE = Endpoint("POST", "wiki/v2/spaces/{}/nodes", "wiki:node:create", Again.TWICE)

BASE = Endpoint("GET", "bitable/v1/apps/{}", "base:app:read")
TABLES = Endpoint("GET", _TABLES, "base:table:read")
FIELDS = Endpoint("GET", _TABLES + "/{}/fields", "base:field:read")
RECORDS = Endpoint("POST", _TABLES + "/{}/records/search", "base:record:retrieve")
RECORD = Endpoint("POST", _TABLES + "/{}/records/batch_get", "base:record:read")
NEW_RECORD = Endpoint("POST", _TABLES + "/{}/records", "base:record:create", Again.SAME)
SET_RECORD = Endpoint("PUT", _TABLES + "/{}/records/{}", "base:record:update", Again.SAME)

EXPORT = Endpoint("POST", "drive/v1/export_tasks", "docs:document:export")
EXPORTED = Endpoint("GET", "drive/v1/export_tasks/{}", "docs:document:export")
EXPORTED_FILE = Endpoint("GET", "drive/v1/export_tasks/file/{}/download", "docs:document:export")

MY_TASKS = Endpoint("GET", "task/v2/tasks", "task:task:read")

CALENDARS = Endpoint("GET", "calendar/v4/calendars", "calendar:calendar:read")
AGENDA = Endpoint("GET", _EVENTS + "/instance_view", "calendar:calendar.event:read")
EVENT = Endpoint("GET", _EVENTS + "/{}", "calendar:calendar.event:read")
OCCURRENCES = Endpoint("GET", _EVENTS + "/{}/instances", "calendar:calendar.event:read")
NEW_EVENT = Endpoint("POST", _EVENTS, "calendar:calendar.event:create", Again.SAME)
SET_EVENT = Endpoint("PATCH", _EVENTS + "/{}", "calendar:calendar.event:update", Again.SAME)
INVITE = Endpoint("POST", _EVENTS + "/{}/attendees", "calendar:calendar.event:update", Again.TWICE)
DELETE_EVENT = Endpoint("DELETE", _EVENTS + "/{}", "calendar:calendar.event:delete", Again.SAME)

SCOPES = tuple(dict.fromkeys(each.scope for each in list(globals().values()) if isinstance(each, Endpoint)))
