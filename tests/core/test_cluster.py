"""Builds on a real Dask cluster on this machine."""

import os
import signal

import pytest
from distributed import Client, LocalCluster

from docgen.config import Settings
from docgen.project.locate import CACHE_VARIABLE, Project
from docgen.runtime.run import RunOptions, open_pool
from docgen.runtime.services import WorkerCrashError
from docgen.site.driver import build_site
from tests.support import faults
from tests.support.sample import SHAPES
from tests.support.trees import differences


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_a_crash_costs_the_job_and_no_dask_worker(client):
    workers = client.run(os.getpid)
    with open_pool(Settings(), RunOptions(scheduler=client.scheduler.address)) as pool:
        with pytest.raises(WorkerCrashError):
            pool.submit(faults.crash).result()
        assert pool.submit(os.getppid).result() in workers.values()
    assert client.run(os.getpid) == workers


def test_the_site_is_the_same_even_if_workers_are_killed(client, write_tree, pool, tmp_path, monkeypatch):
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "cache"))
    project, spared = Project(write_tree(SHAPES), Settings(), "Shapes"), list(client.run(os.getpid).values())
    stages = {"Parsing", "Rendering"}

    def kill_one_in_each_stage(stage, done, total):
        if stage in stages:
            stages.remove(stage)
            os.kill(spared.pop(), signal.SIGKILL)

    options = RunOptions(progress=kill_one_in_each_stage, scheduler=client.scheduler.address)
    remote = build_site(project, tmp_path / "remote", options)
    local = build_site(project, tmp_path / "local", RunOptions(cache=False), pool)
    assert spared == []
    assert differences(remote.output, local.output) == []
    assert remote.diagnostics == local.diagnostics


def test_a_cluster_needs_the_cache(write_tree, command):
    done = command(write_tree({"a.py": ""}), "build", "--scheduler", "tcp://127.0.0.1:1", "--no-cache")
    assert (done.status, "leave out --no-cache" in done.err) == (2, True)
