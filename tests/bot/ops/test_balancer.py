"""How many shards each process should have."""

import pytest

from bot.ops.balancer import Helpers
from core.db.shards import SHARDS


@pytest.mark.parametrize("count", [0, 1, 3, 10, SHARDS + 1])
def test_every_shard_is_for_one_process(count):
    leaders = Helpers(count, rank=None).quota(leads=True)
    shares = [Helpers(count, rank).quota(leads=False) for rank in range(count)]
    assert leaders == (0 if count else SHARDS)
    assert leaders + sum(shares) == SHARDS
    assert max(shares, default=0) - min(shares, default=0) <= 1
    assert Helpers(count, rank=None).quota(leads=False) == 0
