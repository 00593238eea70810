"""The fault run of `benchmarks/faults.py`, made short."""

import sys

import pytest

from benchmarks import faults


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.timeout(600)
@pytest.mark.parametrize("commands", [["run"], ["run", "run"]], ids=["sqlite", "postgres"])
async def test_kills_and_outages_lose_nothing_and_repeat_nothing(commands):
    found = await faults.run(commands, size=18, kills=3, outages=1, longest=1.0)
    assert {promise: found[promise] for promise in faults.PROMISES} == dict.fromkeys(faults.PROMISES, 0)
    assert found["approved"] > 0 and found["messages sent"] >= 4 * 18
