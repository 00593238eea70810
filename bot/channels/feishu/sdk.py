"""Importing only the part of lark-oapi that is used."""

import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from typing import Any

HEAVY_PACKAGES = ["lark_oapi", "lark_oapi.ws", "lark_oapi.core", "lark_oapi.core.utils"]


def load_from_sdk(module: str, name: str) -> Any:
    """Return a name from one module of lark-oapi, without running the `__init__` of the packages above it.

    Those import every API of Feishu, which takes seconds and 140 MB. Empty packages stand in for them during the
    import, and are then removed, so that a plug-in can still import the whole SDK.
    """
    stand_ins = [] if "lark_oapi" in sys.modules else HEAVY_PACKAGES
    try:
        for package in stand_ins:
            spec = find_spec(package)
            assert spec, f"{package} is not installed"
            sys.modules[package] = module_from_spec(spec)
        return getattr(import_module(f"lark_oapi.{module}"), name)
    finally:
        for package in stand_ins:
            sys.modules.pop(package, None)
