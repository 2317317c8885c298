"""Seeds the property tests, and runs a test once on each instruction set."""

import subprocess
import sys
from pathlib import Path

import pytest
import refkernels
from hypothesis import HealthCheck, configuration, settings

configuration.set_hypothesis_home_dir(Path(__file__).parents[2] / "build" / "hypothesis")
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=30, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", params=refkernels.available_isas())
def context(request):
    return refkernels.Context(threads=3, isa=request.param)


@pytest.fixture
def run_python():
    """Runs a new interpreter, for what happens only once in a process."""

    def run(*arguments):
        return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=120, check=False)

    return run
