"""How a run of the tests is set up. The fixtures are in `fixtures.py`."""

import gc
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from tests import caches

MOST_WORKERS = 8
MEMORY_DISK = Path("/dev/shm")
ROOM_NEEDED = 2 * 2**30  # bytes

# As in the program. Else a fifth of the time goes on looking for garbage among the libraries. It is set here because
# a named folder's own conftest.py imports them before any hook runs.
gc.set_threshold(50_000, 20, 20)


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="run the behavioural tests alone, on PostgreSQL")


def pytest_xdist_auto_num_workers(config):
    """One more than the cores, since tests also wait. For a single file, starting workers costs more than it saves."""
    paths = {argument.partition("::")[0] for argument in config.args}
    if len(paths) == 1 and paths.pop().endswith(".py"):
        return 0
    return min((os.cpu_count() or 1) + 1, MOST_WORKERS)


def pytest_configure(config):
    caches.share_compiled_sql()
    caches.write_bytecode(config.rootpath)
    # The workers keep every core busy, and a numeric library's spare threads would spin while they wait for one.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    if sys.platform == "linux":
        # A thread that is woken waits for a core. Else each transaction takes one from a worker, and spoils its caches.
        with suppress(OSError):  # some sandboxes have no other policy
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    if has_memory_disk():  # each commit waits for the disk, which no test can tell from memory
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(MEMORY_DISK))


def has_memory_disk():
    """Whether `tmp_path` can be in memory. A container's is often small, or lets no program run from it."""
    if sys.platform != "linux" or not os.access(MEMORY_DISK, os.W_OK):
        return False
    runs_programs = not os.statvfs(MEMORY_DISK).f_flag & os.ST_NOEXEC
    return runs_programs and shutil.disk_usage(MEMORY_DISK).free > ROOM_NEEDED


def pytest_sessionstart(session):
    """Load the fixtures, except in xdist's controller. It runs no test, and the workers would wait for its imports."""
    plugins = session.config.pluginmanager
    if not plugins.has_plugin("dsession"):
        plugins.import_plugin("tests.fixtures")


def pytest_collection_modifyitems(config, items):
    gc.freeze()
    # Those with a longer time limit go first, so that no worker is left with one when the others have finished.
    items.sort(key=lambda item: not item.get_closest_marker("timeout"))
    if config.option.postgres:
        others = {item for item in items if "database" not in item.fixturenames or item.get_closest_marker("sqlite")}
        config.hook.pytest_deselected(items=list(others))
        items[:] = [item for item in items if item not in others]
