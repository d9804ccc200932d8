"""Nobody gets in uninvited, and those who do get nothing but the table."""

import asyncio
import stat

import asyncssh
import pytest

from tests.serve.ssh.guests import key_of, public, until
from ultenor_tui.serve import server as limits
from ultenor_tui.serve.ssh import login
from ultenor_tui.serve.ssh.keys import host_key
from ultenor_tui.store.invitations import Invitation, book_file, hosting_folder, revoke


async def is_let_in(server, name, **how):
    try:
        (await server.connect(name, **how)).close()
    except asyncssh.PermissionDenied:
        return False
    return True


def by_passphrase(passphrase):
    return {"client_keys": None, "password": passphrase}


async def test_a_key_lets_in_its_own_name_only(server):
    assert await is_let_in(server, "ANA", client_keys=[key_of("Ana")])
    assert not await is_let_in(server, "Mestre", client_keys=[key_of("Ana")])
    assert not await is_let_in(server, "Eva")
    assert not await is_let_in(server, "Ana", client_keys=None)
    assert not await is_let_in(server, "Ana", **by_passphrase(""))


async def test_a_passphrase_is_kept_hashed_and_forgives_case_and_hyphens(server):
    passphrase = server.hosting.invite(Invitation("João", "spectator"), None).passphrase
    assert not any(word in book_file().read_text() for word in (passphrase, passphrase.replace("-", "")))
    assert await is_let_in(server, "joao", **by_passphrase(passphrase.upper().replace("-", " ")))
    assert not await is_let_in(server, "joao", **by_passphrase(passphrase[:-1]))
    assert server.reports == ["Wrong passphrase for “joao” from 127.0.0.1."]


async def test_revoking_from_outside_disconnects_and_so_does_a_new_invitation(server):
    ana, bia = await server.join("Ana"), await server.join("Bia")
    revoke("ana")
    server.hosting.invite(Invitation("Bia", "player"), public("new laptop"))
    for guest in (ana, bia):
        assert "withdrawn" in await guest.is_seen_off()
    assert not await is_let_in(server, "Ana") and not await is_let_in(server, "Bia")


async def test_a_login_made_before_a_revocation_opens_no_screen(server):
    connection = await server.connect("Ana")
    revoke("Ana")
    result = await connection.run(term_type="xterm")
    assert (result.exit_status, result.stdout.strip()) == (1, "The narrator has withdrawn your invitation.")


async def test_a_damaged_book_lets_nobody_in_and_throws_nobody_out(server):
    ana = await server.join("Ana")
    book_file().write_text("{")
    assert not await is_let_in(server, "Bia")
    assert "guests.json" in server.reports[-1]
    await ana.type("say Still here").sees("Ana: “Still here”")


async def test_guessing_is_cut_short_for_that_name_only_and_not_for_good(server, monkeypatch):
    monkeypatch.setattr(login, "MOST_FAILURES", 2)
    eva, ivo = (
        server.hosting.invite(Invitation(name, "spectator"), None).passphrase for name in ("Eva", "Ivo")
    )
    for _guess in range(2):
        assert not await is_let_in(server, "Eva", **by_passphrase("wrong"))
    assert not await is_let_in(server, "Eva", **by_passphrase(eva))
    assert await is_let_in(server, "Ivo", **by_passphrase(ivo))
    monkeypatch.setattr(login, "FAILURE_SECONDS", 0)
    assert await is_let_in(server, "Eva", **by_passphrase(eva))


async def test_one_connection_has_only_so_many_tries(server):
    class Forgetful(asyncssh.SSHClient):
        tries = 0

        def password_auth_requested(self):
            Forgetful.tries += 1
            return "wrong" if Forgetful.tries < 10 else None

    assert not await is_let_in(server, "Ana", client_keys=None, client_factory=Forgetful)
    assert Forgetful.tries == login.MOST_PASSPHRASES
    others = [key_of(f"other {number}") for number in range(login.MOST_KEYS)]
    assert not await is_let_in(server, "Ana", client_keys=[*others, key_of("Ana")])


async def test_idle_connections_make_way_for_a_guest(server, monkeypatch):
    monkeypatch.setattr(login, "MOST_WAITING", 2)
    ana = await server.join("Ana")
    idle = [await asyncio.open_connection("127.0.0.1", server.port) for _each in range(2)]
    await server.join("Bia")
    await until(lambda: len(server.ssh._logins.callers) == 3)
    assert not ana.has_gone
    for _reader, writer in idle:
        writer.close()


async def test_screens_are_limited_for_each_guest_and_for_the_table(server, monkeypatch):
    monkeypatch.setattr(limits, "MOST_VISITS", limits.MOST_SCREENS)
    first, *_later = [await server.join("Wall") for _each in range(limits.MOST_SCREENS + 1)]
    assert await first.is_seen_off() == "You have joined from somewhere else."
    assert await (await server.open("Ana")).is_seen_off() == "The table is full."


async def test_there_is_no_command_no_sftp_and_no_forwarding(server, tmp_path):
    attempts = (
        lambda connection: connection.run("true"),
        lambda connection: connection.start_sftp_client(),
        lambda connection: connection.open_connection("127.0.0.1", server.port),
        lambda connection: connection.open_unix_connection(str(tmp_path / "socket")),
        lambda connection: connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", server.port),
        lambda connection: connection.forward_remote_path(str(tmp_path / "a"), str(tmp_path / "b")),
    )
    for attempt in attempts:
        with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
            await attempt(await server.connect("Mestre"))
    assert not (tmp_path / "a").exists()


async def test_a_connection_has_one_screen_and_it_needs_a_terminal(server):
    ana = await server.join("Ana")
    with pytest.raises(asyncssh.ChannelOpenError):
        await ana.connection.create_process(term_type="xterm")
    assert "ssh -t" in await (await server.open("Bia", term=None)).is_seen_off()


def test_the_host_key_is_made_once_and_is_its_owners_alone():
    first, path = host_key(), hosting_folder() / "host_key"
    assert [stat.S_IMODE(each.stat().st_mode) for each in (path, path.parent)] == [0o600, 0o700]
    path.chmod(0o644)
    assert host_key().get_fingerprint() == first.get_fingerprint()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
