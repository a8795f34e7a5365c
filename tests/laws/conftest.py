import pytest

from rstyle.engine.tiers import forced


@pytest.fixture(autouse=True, scope="module")
def interpreted():
    """The laws hold in either tier, as `test_tiers` shows, and this one needs no compiling."""
    with forced("interpreted"):
        yield
