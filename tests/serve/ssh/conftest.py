import hashlib

import pytest

from tests.serve.ssh.guests import serving


@pytest.fixture
async def server(home, monkeypatch):
    # Hashing is slow on purpose. The tests with OpenSSH pay its full price.
    monkeypatch.setattr(
        hashlib, "scrypt", lambda *args, real=hashlib.scrypt, **how: real(*args, **how | {"n": 2})
    )
    async with serving() as running:
        yield running
    assert not (home / "crashes").exists(), [path.read_text() for path in (home / "crashes").iterdir()]
