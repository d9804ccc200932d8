"""`ultenor invite`, and the same from inside the app."""

import errno
import socket

import pytest

from tests.fights import Fight
from tests.runner.seated import SKIRMISH
from tests.serve.ssh.guests import key_of, public
from tests.viewers import see_table
from ultenor_tui.cli.main import main
from ultenor_tui.serve.hosting import TableHosting
from ultenor_tui.serve.passphrases import matches
from ultenor_tui.serve.ssh.keys import host_key, written
from ultenor_tui.store.invitations import Invitation, book_file, editing_book, read_book
from ultenor_tui.ui.hosting import Address

LINE = public("Ana")


def test_it_prints_the_line_the_passphrase_and_the_fingerprint(capsys):
    assert main(["invite", "João D'Ávila", "--role", "player", "--plays", "Mago", "--plays", "Lobo 1"]) == 0
    told = dict(line.split(": ", 1) for line in capsys.readouterr().out.splitlines())
    assert told["Invited"] == "João D'Ávila, plays Mago, Lobo 1"
    assert told["Join with"] == "ssh -p 2222 joaodavila@127.0.0.1"
    assert told["Fingerprint"] == host_key().get_fingerprint()
    assert matches(told["Passphrase"], read_book().require("joaodavila").passphrase_hash)
    assert book_file().stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("address", "line"),
    [("example.org:22", "ssh ana@example.org"), ("[2001:db8::1]:4000", "ssh -p 4000 ana@2001:db8::1")],
)
def test_the_line_may_name_a_tunnel(address, line, capsys):
    main(["invite", "Ana", "--public", address])
    assert f"Join with: {line}\n" in capsys.readouterr().out


@pytest.mark.parametrize(
    "content",
    [
        LINE.encode(),
        ("\ufeff" + LINE.replace("\n", "\r\n")).encode(),
        LINE.encode("utf-16"),
        f"Here is my key:\n\n  {LINE[:50]}\n{LINE[50:]}\nSee you".encode(),
        f'no-pty,from="10.0.0.1" {LINE}'.encode(),
        key_of("Ana").export_public_key("rfc4716"),
    ],
    ids=["plain", "notepad", "powershell", "e-mail", "authorized_keys", "putty"],
)
def test_a_key_is_read_however_it_was_saved(content, tmp_path, capsys):
    (tmp_path / "ana.pub").write_bytes(content)
    assert main(["invite", "Ana", "--key", str(tmp_path / "ana.pub")]) == 0
    assert read_book().require("Ana").keys == (written(key_of("Ana")),)
    assert "Passphrase" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["../up"], "will not do as a guest's name"),
        (["a" * 25], "will not do as a guest's name"),
        (["Ana", "--role", "spectator", "--plays", "Mago"], "Only a player"),
        (["Ana", "--key", "private"], "private: That is a private key"),
        (["Ana", "--key", "cut.pub"], "cut.pub: That is no public key"),
        (["Ana", "--key", "missing.pub"], "There is no file"),
        (["Ana", "--public", "a b"], "is not an address"),
        (["Ana", "--revoke"], "Nobody called “Ana” is invited."),
    ],
)
def test_a_mistake_is_named_and_invites_nobody(words, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "private").write_bytes(key_of("Ana").export_private_key())
    (tmp_path / "cut.pub").write_text(LINE[:40])
    assert main(["invite", *words]) == 1
    assert cause in capsys.readouterr().err and not read_book().guests


@pytest.mark.parametrize("words", [[], ["--revoke"], ["Ana", "--list"]])
def test_it_takes_either_a_name_or_a_request_for_the_list(words, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["invite", *words])
    assert "either NAME or --list" in capsys.readouterr().err and not read_book().guests


def test_listing_and_revoking(capsys):
    main(["invite", "Ana", "--plays", "Mago"])
    main(["invite", "Bia", "--plays", "mago", "--trusted"])
    main(["invite", "Eva", "--role", "narrador"])
    main(["invite", "eva", "--revoke"])
    capsys.readouterr()
    main(["invite", "--list"])
    assert capsys.readouterr().out.splitlines() == [
        "Ana · plays nobody yet · by passphrase",
        "Bia · plays mago, types their own dice · by passphrase",
    ]


def test_inside_the_app_it_shows_the_same_and_opens_nothing():
    narrator = see_table(SKIRMISH, hosting=TableHosting())
    narrator.type("invite Ana plays=mag,Wolf")
    assert read_book().require("Ana").plays == ("Mago", "Wolf")
    for words in ("ssh -p 2222 ana@127.0.0.1", host_key().get_fingerprint(), "Not in this encounter: Wolf."):
        assert words in narrator.text
    assert "The table is closed." in narrator.text
    narrator.press("escape").type(f'invite Bia key="{LINE.strip()}"')
    assert read_book().require("Bia").keys == (written(key_of("Ana")),)


def test_an_invitation_made_before_the_table_opens_may_name_its_port(capsys):
    main(["invite", "Ana", "--port", "2300"])
    assert "Join with: ssh -p 2300 ana@127.0.0.1\n" in capsys.readouterr().out


async def test_an_open_table_invites_to_its_own_port():
    hosting = TableHosting()
    hosting.open(Fight().runner, Address(port=0))
    try:
        with editing_book() as book:
            book.port = 2222
        assert f"-p {hosting.address.port} " in hosting.invite(Invitation("Ana", "player"), LINE).ssh_line
    finally:
        hosting.close()
        await hosting.wait_closed()


@pytest.mark.parametrize("number", [errno.EADDRINUSE, 10048, 10013])
def test_a_port_that_is_not_free_is_told_in_the_systems_own_words(number, monkeypatch, capsys):
    def refuse(place, **_options):
        raise OSError(number, f"It is taken. (while attempting to bind on address {place!r})")

    monkeypatch.setattr(socket, "create_server", refuse)
    assert main(["serve", "new"]) == 1
    assert "127.0.0.1:2222: It is taken. Choose another port." in capsys.readouterr().err
