"""The settings of the sandbox."""

from core.settings.kinds import Section


class CodeSettings(Section):
    pass
