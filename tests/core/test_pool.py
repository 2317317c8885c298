import os

import psutil
import pytest

from docgen.runtime.forked import map_batches
from docgen.runtime.pool import Pool
from docgen.runtime.services import WorkerError
from tests.support import faults


@pytest.mark.parametrize(
    ("job", "limits", "message"),
    [
        (faults.crash, {}, "crashed"),
        (faults.sleep, {"seconds": 0.3}, "max_unit_seconds"),
        (faults.spin, {"seconds": 0.3}, "max_unit_seconds"),
        (faults.swell, {"megabytes": 100}, "max_worker_megabytes"),
    ],
)
def test_a_failing_worker_is_replaced(job, limits, message):
    with Pool(1, **limits) as pool:
        with pytest.raises(WorkerError, match=message):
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


def test_a_crash_in_a_batch_costs_only_its_item():
    def double(numbers):
        return [os._exit(3) if number == 70 else 2 * number for number in numbers]

    with Pool(2, forked=True) as pool:
        outcomes = list(map_batches(pool, double, range(200)))
    assert [list(batch) for batch, outcome in outcomes if isinstance(outcome, WorkerError)] == [[70]]
    doubled = sorted(number for _, outcome in outcomes if isinstance(outcome, list) for number in outcome)
    assert doubled == [2 * number for number in range(200) if number != 70]
