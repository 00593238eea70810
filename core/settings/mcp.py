"""The settings of an MCP server."""

from core.settings.kinds import Section


class McpSettings(Section):
    pass
