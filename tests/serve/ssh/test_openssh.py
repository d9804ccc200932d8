"""The product as it is run: its own process, and guests with nothing but OpenSSH."""

import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.fights import Fight
from tests.runner.seated import SKIRMISH
from tests.serve.ssh.guests import PARTS, key_of, public
from tests.terminals import ULTENOR, Terminal
from ultenor_tui.cli.main import main
from ultenor_tui.runner.opening import open_save
from ultenor_tui.serve.ssh.inviting import invite
from ultenor_tui.serve.ssh.keys import host_key, written
from ultenor_tui.serve.ssh.terminal import RESTORE
from ultenor_tui.store.invitations import Invitation
from ultenor_tui.store.paths import save_path
from ultenor_tui.store.save import Save

needs_ssh = pytest.mark.skipif(not shutil.which("ssh"), reason="the OpenSSH client is not installed")


@pytest.fixture
def stack():
    runner = open_save(save_path("fight"), seed=1)
    Fight(SKIRMISH, runner=runner)
    runner.save.close()
    with ExitStack() as opened:
        yield opened


@pytest.fixture
def ssh(stack, tmp_path):
    """It reads nothing of the user's own, and insists on the host key that the invitation names."""

    def start(name, port, passphrase=""):
        known, key, asker = (tmp_path / f"{name}.{kind}" for kind in ("known", "key", "ask"))
        known.write_text(f"[127.0.0.1]:{port} {written(host_key())}\n")
        key.write_bytes(key_of(name).export_private_key())
        key.chmod(0o600)
        asker.write_text(f"#!/bin/sh\necho {passphrase}\n")
        asker.chmod(0o700)
        options = (
            f"UserKnownHostsFile={known}",
            "StrictHostKeyChecking=yes",
            "IdentitiesOnly=yes",
            "IdentityAgent=none",
        )
        command = (
            "ssh",
            "-F",
            "none",
            "-i",
            key,
            *(f"-o{each}" for each in options),
            "-p",
            port,
            f"{name}@127.0.0.1",
        )
        return stack.enter_context(
            Terminal(*command, size=(80, 24), SSH_ASKPASS=str(asker), SSH_ASKPASS_REQUIRE="force")
        )

    return start


def port_in(terminal):
    return re.search(r"open on 127\.0\.0\.1:(\d+)", terminal.wait_for("to this machine only").text)[1]


def assert_seen_off(guest):
    assert guest.wait_for_exit() == 0
    assert b"The table has closed" in guest.received.partition(RESTORE.encode())[2]


@needs_ssh
def test_a_served_fight_until_the_service_is_stopped(stack, ssh):
    passphrases = {
        name: invite(Invitation(name, *part), None if name == "Bia" else public(name)).passphrase
        for name, part in PARTS.items()
    }
    server = stack.enter_context(Terminal(*ULTENOR, "serve", "fight", "--port", "0"))
    port = port_in(server)
    assert f"ssh -p {port} ana@127.0.0.1" in server.text
    narrator, ana, bia, wall = guests = [ssh(name.lower(), port, passphrases[name]) for name in PARTS]
    narrator.wait_for("4 guests")
    ana.wait_for("Your turn: Mago").send("n", "enter")
    bia.wait_for("Your turn: Lia").send("n", "enter")
    narrator.wait_for("Turn: Orc").send(":attack Mago dice=4,4 wounds=2", "enter")
    wall.wait_for("Waiting for Ana")
    ana.wait_for("Desvio").send("enter")
    wall.wait_for("Orc hits Mago: 2 wounds")
    narrator.send(":encounter title=Cellar", "enter")
    wall.wait_for("Cellar")
    server.process.send_signal(signal.SIGTERM)
    for guest in guests:
        assert_seen_off(guest)
    assert server.wait_for_exit() == 0 and b"Warning" not in server.received
    assert [b"Lurker" in guest.received for guest in guests] == [True, False, False, False]
    assert Save.read(save_path("fight")).timeline.steps[-1].by == "Mestre"
    restarted = stack.enter_context(Terminal(*ULTENOR, "serve", "fight", "--port", "0", "--latest"))
    ssh("wall", port_in(restarted)).wait_for("Cellar")


@needs_ssh
@pytest.mark.parametrize("ending", ["quit", "signal"])
def test_a_local_narrator_opens_the_table_without_leaving_the_app(stack, ssh, ending):
    narrator = stack.enter_context(Terminal(*ULTENOR, "play", "fight", size=(80, 24)))
    port = port_in(narrator.wait_for("Round 1").send(":host port=0", "enter"))
    narrator.send(":invite Ana plays=Mago", "enter").wait_for(f"ssh -p {port} ana@127.0.0.1")
    ana = ssh("ana", port, re.search(r"Passphrase\s+(\S+)", narrator.wait_for("SHA256").text)[1])
    ana.wait_for("Your turn: Mago").send("n", "enter")
    narrator.send("q").wait_for("Turn: Lia")
    if ending == "quit":
        narrator.send("\x11")  # Ctrl+Q
    else:
        narrator.process.send_signal(signal.SIGTERM)
    assert_seen_off(ana)
    narrator.wait_for_exit()
    assert b"Traceback" not in narrator.received and b"Task was" not in narrator.received


def test_a_port_in_use_is_one_message_and_leaves_no_save(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "new", "--port", str(taken.getsockname()[1])]) == 1
    assert "Choose another port." in capsys.readouterr().err and not save_path("new").exists()


def test_the_app_imports_no_servers_library_until_it_hosts():
    modules = "sys, ultenor_tui.serve.hosting, ultenor_tui.ui.screens.encounter"
    libraries = {"asyncssh", "websockets", "segno", "ifaddr"}
    code = f"import {modules}; sys.exit(bool({libraries} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
