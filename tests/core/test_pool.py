import os
import time

import psutil
import pytest

from docgen.runtime.pool import Pool
from docgen.runtime.services import WorkerCrashError, WorkerMemoryError, WorkerTimeoutError
from tests.support import faults
from tests.support.programs import wait_for


@pytest.mark.parametrize(
    ("job", "limits", "kind", "message"),
    [
        (faults.crash, {}, WorkerCrashError, "crashed"),
        (faults.sleep, {"seconds": 0.3}, WorkerTimeoutError, "max_unit_seconds"),
        (faults.spin, {"seconds": 0.3}, WorkerTimeoutError, "max_unit_seconds"),
        (faults.swell, {"megabytes": 100}, WorkerMemoryError, "max_worker_megabytes"),
    ],
)
def test_a_failing_worker_is_replaced(job, limits, kind, message):
    with Pool(1, **limits) as pool:
        with pytest.raises(kind, match=message):
            pool.submit(job).result()
        pool.limits = Pool(1).limits
        assert pool.submit(pow, 2, 3).result() == 8
        assert pool.failures == 1


def test_a_heartbeat_restarts_the_clock():
    with Pool(1) as pool:
        pool.submit(faults.heartbeat).result()
        pool.limits = 1.2, 4096
        assert pool.submit(faults.many_short_units).result() == "done"


def test_an_exception_comes_back_and_the_worker_stays():
    with Pool(1) as pool:
        worker = pool.submit(os.getpid).result()
        with pytest.raises(ZeroDivisionError):
            pool.submit(divmod, 1, 0).result()
        assert pool.submit(os.getpid).result() == worker


def test_shutdown_ends_a_busy_worker():
    with Pool(1) as pool:
        worker = pool.submit(os.getpid).result()
        pool.submit(faults.sleep)
    assert not psutil.pid_exists(worker)


def test_a_worker_imports_nothing_from_the_working_folder(write_tree, monkeypatch):
    monkeypatch.chdir(write_tree({"threading.py": "raise SystemExit(9)", "traceback.py": "raise SystemExit(9)"}))
    with Pool(1) as pool:
        assert pool.submit(abs, -1).result() == 1


def test_a_fork_is_not_charged_for_the_heap_of_its_parent():
    heap = b"x" * (150 << 20)
    with Pool(1, megabytes=100, forked=True) as pool:
        assert pool.submit(time.sleep, 0.3).result() is None
        with pytest.raises(WorkerMemoryError):
            pool.submit(faults.swell).result()
    del heap


def test_a_job_is_not_charged_for_what_others_have_left():
    with Pool(1, megabytes=100) as pool:
        first = pool.submit(faults.keep, 150, shared=True).result()
        workers = [pool.submit(faults.keep, 60).result() for _ in range(3)]
        assert pool.failures == 0
    assert workers[:2] == [first, first]
    assert workers[2] != first


def test_a_worker_that_died_while_idle_costs_no_job():
    with Pool(1) as pool:
        worker = psutil.Process(pool.submit(os.getpid).result())
        worker.kill()
        wait_for(lambda: worker.status() == psutil.STATUS_ZOMBIE)
        assert pool.submit(abs, -1).result() == 1


def test_an_idle_worker_ends_and_the_next_job_gets_another():
    with Pool(1) as pool:
        pool.idle_seconds = 0.05
        first = psutil.Process(pool.submit(os.getpid).result())
        wait_for(lambda: not first.is_running())
        assert (pool.submit(os.getpid).result() != first.pid, pool.failures) == (True, 0)
