import pytest

from tests.serve.guests import serving


@pytest.fixture
async def server(home):
    async with serving() as open_table:
        yield open_table
    assert not (home / "crashes").exists(), [path.read_text() for path in (home / "crashes").iterdir()]
