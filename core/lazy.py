"""Modules and patterns that are loaded on first use, so that a start pays only for what it needs."""

import re
import sys
from functools import cached_property
from importlib import import_module
from typing import Any, cast


class _LazyModule:
    """Stands for a module, and imports it when one of its names is read.

    importlib's LazyLoader is not used, because before Python 3.11.9 it can give a second thread half a module.
    """

    def __init__(self, module: str) -> None:
        self.__name__ = module

    def __getattr__(self, name: str) -> Any:
        return getattr(import_module(self.__name__), name)


class _LazyPattern:
    """Stands for a regular expression, and compiles it when one of its methods is called."""

    def __init__(self, source: str, flags: int) -> None:
        self.pattern = source
        self._flags = flags

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, self._flags)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._compiled, name)


def defer(module: str) -> None:
    """Have `from package import module` give a stand-in, so that the module is imported when it is first used.

    `from package.module import name` still imports it at once.
    """
    if module not in sys.modules:
        package, _, name = module.rpartition(".")
        setattr(import_module(package), name, _LazyModule(module))


def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Return a pattern that is compiled on first use. A long one, or one with Chinese, takes milliseconds to compile.

    Call its own methods, since the functions of `re` do not take it.
    """
    return cast(re.Pattern[str], _LazyPattern(source, flags))
