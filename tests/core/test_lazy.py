"""What is loaded on first use."""

import inspect
import re
import sys
from importlib import import_module

import pytest

from bot import deferred
from core import lazy

REGISTERS = re.compile(r"^class .*table=True|^@(?:\w+\.lifecycle|event|compiles|command|press)\b", re.MULTILINE)


@pytest.fixture
def garden(tmp_path, monkeypatch):
    (tmp_path / "garden").mkdir()
    (tmp_path / "garden/__init__.py").write_text("")
    (tmp_path / "garden/hose.py").write_text("LENGTH = 20")
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("garden", None)
    sys.modules.pop("garden.hose", None)


def test_a_deferred_module_is_imported_when_a_name_of_it_is_read(garden):
    lazy.defer("garden.hose")
    from garden import hose

    assert "garden.hose" not in sys.modules
    assert hose.LENGTH == 20
    assert "garden.hose" in sys.modules


def test_a_pattern_is_compiled_with_its_flags_when_it_is_first_used():
    broken = lazy.pattern("(")
    with pytest.raises(re.error):
        broken.search("")
    assert lazy.pattern("tea", re.IGNORECASE).sub("茶", "Tea?") == "茶?"


def test_every_deferred_module_loads_and_registers_nothing():
    for name in deferred.MODULES:
        assert not REGISTERS.findall(inspect.getsource(import_module(name))), name
