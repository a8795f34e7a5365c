import pytest

from rstyle.parallel import plan


@pytest.fixture(autouse=True)
def default_plan():
    former = plan()
    yield
    plan(former)
