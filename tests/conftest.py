"""Test options, the R fixtures and the hypothesis profiles."""

import os
import sys

import pytest
from hypothesis import HealthCheck, settings

import rstyle
from rstyle.values.generics import fresh_methods
from rstyle.values.settings import SETTINGS
from tests.oracle import PACKAGES_RSCRIPT, RSCRIPT, LiveR, RecordedR

pytest.register_assert_rewrite("tests.twins")
os.environ.setdefault("MPLBACKEND", "Agg")

# No deadlines: a compilation would trip them.
settings.register_profile(
    "quick", max_examples=30, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=1000, derandomize=False)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--record", action="store_true", help="record R's answers afresh (run whole files)")
    parser.addoption("--live-r", action="store_true", help="check the recordings, and more, against live R")
    parser.addoption("--every-kernel", action="store_true", help="compile every kernel, which takes minutes")


@pytest.fixture(autouse=True)
def default_settings():
    """No test leaves a plot, a generator, a thread count, an option or a method behind."""
    options = SETTINGS.copy()
    with fresh_methods():
        yield
    SETTINGS.update(options)
    if "matplotlib.pyplot" in sys.modules:
        sys.modules["matplotlib.pyplot"].close("all")
    rstyle.graphics_off()
    rstyle.set_seed(1, "default", sample_kind="default")
    rstyle.set_threads(None)


@pytest.fixture(scope="session")
def r_process(request):
    if not (request.config.getoption("--record") or request.config.getoption("--live-r")):
        yield None
        return
    if not RSCRIPT:
        pytest.exit("R is needed: put Rscript on PATH, or name it in RSCRIPT", returncode=2)
    process = LiveR()
    yield process
    process.close()


@pytest.fixture(scope="session")
def live_r(r_process):
    """A running R, for inputs that cannot be recorded. The test is skipped without --live-r."""
    return r_process or pytest.skip("needs --live-r")


def recorded_answers(request, name, process):
    recording = request.config.getoption("--record")
    recorded = RecordedR(name, process, recording)
    yield recorded
    if recording:
        recorded.save()


@pytest.fixture(scope="module")
def r(request, r_process):
    """R's recorded answers: `r.value("qnorm(0.9)")` and `r.text("t.test(1:9)")`."""
    yield from recorded_answers(request, request.module.__name__.removeprefix("tests."), r_process)


@pytest.fixture(scope="session")
def packages_process(request):
    if request.config.getoption("--record") and not PACKAGES_RSCRIPT:
        pytest.exit("name an Rscript that has the packages in PACKAGES_RSCRIPT", returncode=2)
    is_wanted = request.config.getoption("--record") or request.config.getoption("--live-r")
    process = LiveR(PACKAGES_RSCRIPT) if is_wanted and PACKAGES_RSCRIPT else None
    yield process
    if process:
        process.close()


@pytest.fixture(scope="session")
def live_packages_r(packages_process):
    """Like `live_r`, for the R that has the packages."""
    return packages_process or pytest.skip("needs --live-r and PACKAGES_RSCRIPT")


@pytest.fixture(scope="module")
def packages_r(request, packages_process):
    """Like `r`, for the R that has the packages. Each request starts with none of them attached."""
    name = request.module.__name__.removeprefix("tests.") + ".packages"
    yield from recorded_answers(request, name, packages_process)
