"""How many shards each process should have."""

import pytest

from bot.ops.balancer import Census
from core.db.shards import SHARDS, Work


@pytest.mark.parametrize("work", Work)
@pytest.mark.parametrize("are_chats_offered", [True, False])
@pytest.mark.parametrize("helpers", [0, 1, 3, 10, SHARDS + 1])
def test_every_shard_is_for_one_process(helpers, are_chats_offered, work):
    def quota(rank):
        return Census(helpers, rank, are_chats_offered, taken=()).quota(work, leads=rank is None)

    shares = [quota(rank) for rank in range(helpers)]
    stays_with_leader = not helpers or (work == Work.CHATS and not are_chats_offered)
    assert quota(None) == (SHARDS if stays_with_leader else 0)
    assert quota(None) + sum(shares) == SHARDS
    assert max(shares, default=0) - min(shares, default=0) <= 1
