import pytest

from tests.serve.web.browsers import serving


@pytest.fixture(autouse=True)
def _no_crash(home):
    yield
    assert not (home / "crashes").exists(), [path.read_text() for path in (home / "crashes").iterdir()]


@pytest.fixture
async def site(home):
    async with serving() as running:
        yield running
