"""A narrator, two players and a spectator, each at the end of a real connection."""

from tests.fights import english
from tests.serve.ssh.guests import PARTS, serving, until
from ultenor_tui.runner import seats
from ultenor_tui.runner.opening import open_save
from ultenor_tui.serve import seating
from ultenor_tui.store.invitations import read_book
from ultenor_tui.store.save import Save
from ultenor_tui.ui.hosting import Address, table_status


async def test_a_fight(server):
    narrator, ana, bia, wall = [await server.join(name) for name in PARTS]
    await narrator.sees("4 guests")
    await ana.sees("Your turn: Mago")
    await bia.send("n").sees("It is not your turn.")

    narrator.type("set Mago agilidade=9").type("set Orc agilidade=3")
    await until(lambda: server.sheet("Orc")["agilidade"] == 3)
    ana.send("a", "o", "enter")
    await wall.sees("Waiting for the narrator")
    await until(lambda: b"\a" in narrator.received)
    while server.runner.pending:
        question = server.runner.pending[0].question
        narrator.send("y", "enter")
        await until(lambda asked=question: all(each.question is not asked for each in server.runner.pending))
    await wall.sees("Mago hits Orc")

    assert b"\a" not in bia.received
    ana.send("n", "enter")
    await bia.sees("Your turn: Lia")
    assert b"\a" in bia.received
    bia.send("n", "enter")
    await wall.sees("Turn: Orc")

    narrator.type("attack Lia dice=4,4 wounds=1")
    await ana.sees("Waiting for Bia")
    narrator.type("say Quick!")
    await wall.sees("Quick!")
    await bia.send("enter").sees("Orc hits Lia: 1 wound")

    narrator.type("test heroes vigor vs 7")
    await wall.sees("Waiting for Ana, Bia")
    bia.send("enter")
    await wall.sees("Lia tests Vigor")
    narrator.send("y", "12", "enter")
    await ana.sees("Mago tests Vigor")
    await ana.stops_seeing("the app rolls")
    assert server.roll["total"] == 12


async def test_a_player_who_is_looking_elsewhere_is_called_back(server):
    bia = await server.join("Bia")
    await bia.send("v").stops_seeing("Bia · ")
    server.do("next")
    await bia.sees("Your turn: Lia")
    await bia.send("q", ":say hm").sees("say hm")
    rings = bia.received.count(b"\a")
    server.runner.submit("test Lia vigor vs 7", asking=True)
    await bia.sees("The table is waiting for your answer.")
    assert bia.received.count(b"\a") == rings + 1
    await bia.send("enter").sees("the app rolls")


async def test_a_dropped_guest_comes_back_to_the_present_and_their_question(server):
    ana = await server.join("Ana")
    server.runner.submit("test Mago vigor vs 7", asking=True)
    await ana.sees("the app rolls")
    ana.connection.abort()
    await until(lambda: not server.runner.seats)
    server.do("say While you were out")
    ana = await server.join("Ana")
    await ana.sees("While you were out")
    await ana.send("enter").sees(" vs 7+")
    await until(lambda: not server.runner.pending)


async def test_new_questions_wait_for_one_who_dropped_but_not_for_one_who_quit(server, monkeypatch):
    narrator, ana, bia = [await server.join(name) for name in ("Mestre", "Ana", "Bia")]
    ana.connection.abort()
    await narrator.sees("Ana has lost the connection.")
    bia.send("q", "enter")
    await narrator.sees("Bia has left.")
    server.runner.submit("test heroes vigor vs 7", asking=True)
    assert server.roll["who"] == "Lia"
    ana = await server.join("Ana")
    await ana.sees("the app rolls")

    monkeypatch.setattr(seating, "AWAY_SECONDS", 0)
    ana.connection.abort()
    await until(lambda: not server.runner.player_of(server.who("Mago")))


async def test_a_call_comes_through_a_blank_line_and_goes_once_it_is_answered(server):
    bia = await server.join("Bia")
    await bia.send("enter").sees("›")
    pending = server.runner.submit("test Lia vigor vs 7", asking=True)
    await bia.sees("the app rolls")
    await bia.send("backspace").sees("The table is waiting for your answer.")
    server.runner.answer(pending, None)
    await bia.stops_seeing("The table is waiting")


async def test_a_players_screen_is_about_their_own_combatant(server):
    bia = await server.join("Bia")
    await bia.sees("─ Lia ─")
    server.do("group Mago,Lia")
    await until(lambda: server.controller_of("Bia").actors(as_group=True) == [server.who("Lia")])
    bia.send("x", "enter")
    await until(lambda: server["Lia"]["actions_used"] == 1)
    assert server["Mago"]["actions_used"] == 0


async def test_a_player_keeps_a_combatant_who_is_renamed(server):
    ana = await server.join("Ana")
    server.do("set Mago name=Merlin")
    await ana.sees("Your turn: Merlin")
    server.do("undo")
    await ana.sees("Your turn: Mago")
    assert read_book().require("Ana").plays == ("Mago",)


async def test_a_player_plays_the_character_that_they_brought(server):
    ana = await server.join("Ana")
    await ana.send("/", "6", '\x1b[200~name = "Zed"\rvigor = 4\x1b[201~').sees("Ana brings a character: Zed")
    server.do("admit Zed")
    await ana.sees("You play Mago, Zed.")
    assert read_book().require("Ana").plays == ("Mago", "Zed")


async def test_a_player_cannot_flood_the_save_even_by_joining_again(server, monkeypatch):
    monkeypatch.setattr(seats, "BURST", 2)
    monkeypatch.setattr(seats, "monotonic", lambda: 0.0)
    steps, ana = server.state.step, await server.join("Ana")
    await ana.type("say one").type("say two").type("say three").sees("too much at once")
    ana.connection.abort()
    await (await server.join("Ana")).type("roll 1d6").sees("too much at once")
    assert server.state.step == steps + 2


async def test_a_players_own_command_survives_their_line(server):
    server.do("set Mago agilidade=9 | set Orc agilidade=3")
    ana = (await server.join("Ana")).type("attack orc")
    await until(lambda: server.runner.pending)
    ana.connection.abort()
    ana = await server.join("Ana")
    await ana.send("n", "enter").sees("Your last command is still waiting")


async def test_guests_come_along_to_the_next_encounter(tmp_path):
    runner = open_save(tmp_path / "first.jsonl")
    async with serving("add Mago side=heroes | add Orc", runner=runner) as server:
        narrator, ana = await server.join("Mestre"), await server.join("Ana")
        narrator.type("encounter title=Cellar")
        await ana.sees("Cellar")
        ana.type("say I am still here")
        await narrator.sees("Ana: “I am still here”")
    runner.save.close()
    assert Save.read(runner.save.path).timeline.steps[-1].by == "Ana" and runner.save.path.stem != "first"


async def test_standing_answers_are_kept_from_one_evening_to_the_next(server):
    ana = await server.join("Ana")
    await ana.type("always react=dodge").sees("When I am attacked: ")
    await ana.send("I").sees("Standing answers")
    ana.send(b"\x1b[F", "enter")
    await until(lambda: read_book().require("Ana").standing == {"react": "dodge", "roll": "yes"})
    ana.send("q").type("always react=")
    await until(lambda: server.runner.seats[0].standing == {"roll": "yes"})


async def test_the_narrator_reassigns_pauses_and_removes(server):
    narrator, ana, bia = [await server.join(name) for name in ("Mestre", "Ana", "Bia")]
    await ana.sees("You play Mago. I: standing answers")
    narrator.type("assign bi plays=mag,lia,Ghost")
    await bia.sees("You play Mago, Lia.")
    await ana.sees("You play nobody here.")
    await bia.sees("Your turn: Mago")
    await ana.stops_seeing("Your turn")
    await narrator.send("I").sees("plays nobody yet")
    assert "Not in this encounter" in narrator.text
    assert narrator.text.count("● connected") == 3 and "○ away" in narrator.text
    narrator.send("l")
    await bia.sees("paused")
    await bia.send("n").sees("The narrator has paused")
    narrator.send("down", "x", "x")
    assert await ana.is_seen_off() == "The narrator has withdrawn your invitation."
    assert read_book().find("Ana") is None


async def test_the_narrator_cancels_an_open_question_from_the_panel(server):
    server.do("set Mago agilidade=9 | set Orc agilidade=3")
    narrator, ana = await server.join("Mestre"), await server.join("Ana")
    ana.type("attack orc")
    await narrator.send("I").sees("Open questions")
    narrator.send(b"\x1b[H", "x")
    await ana.sees("The narrator cancelled it.")


async def test_a_remote_narrator_cannot_shut_themselves_out(server):
    narrator = await server.join("Mestre")
    for line in ("revoke mestre", "assign mestre role=spectator", "invite Mestre"):
        await narrator.type(line).sees("can only be changed by someone else")
        await narrator.send(b"\x15", "backspace").stops_seeing("someone else")
    await narrator.type("host off").sees("Only the narrator at the server")


async def test_a_table_behind_a_tunnel_is_not_said_to_be_for_this_machine_only(server):
    server.hosting.close()
    server.hosting.open(server.runner, Address(port=0), "relay.example.org:2200")
    assert english(table_status(server.hosting)).endswith("for guests at relay.example.org:2200.")


async def test_a_spectator_has_the_harmless_verbs_only(server):
    wall = await server.join("Wall")
    await wall.type("next").sees("A spectator only watches.")
    await wall.send(b"\x15", "backspace", "?").sees("Help")
    await wall.send("backspace").type("language fr").sees("aide")
    assert await wall.send("q").is_seen_off() == "" and wall.status == 0


async def test_a_players_command_waits_again_after_the_server_is_stopped(server, tmp_path):
    async with serving(runner=open_save(tmp_path / "fight", seed=1)) as first:
        first.do("option real_dice=all | set Mago agilidade=9")
        (await first.join("Ana")).type("attack Orc")
        await until(lambda: first.runner.pending)
        asked = first.runner.pending[0].question
        first.hosting.stop()
    first.runner.save.close()
    async with serving("", runner=open_save(tmp_path / "fight")) as second:
        await second.join("Ana")
        [pending] = second.runner.pending
        assert (pending.question, pending.seat) == (asked, second.controller_of("Ana").seat)
