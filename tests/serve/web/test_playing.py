"""What a browser is shown and offered, and what comes of its taps."""

import re

import pytest

from tests.fights import Fight
from tests.runner.seated import SKIRMISH
from tests.serve.web.browsers import serving
from ultenor_tui.exchange.games.finding import chosen_game
from ultenor_tui.exchange.games.making import new_game
from ultenor_tui.runner.deliberation import Deliberation
from ultenor_tui.runner.opening import origin_of
from ultenor_tui.runner.runner import NARRATOR, Runner
from ultenor_tui.serve.web import display
from ultenor_tui.store.invitations import editing_book
from ultenor_tui.store.save import Save
from ultenor_tui.systems import BUILT_IN


async def test_each_player_is_told_whose_turn_it_is_in_their_own_language(site):
    ana, bia = await site.join("Ana"), await site.join("Bia", language="fr-CA")
    assert ana.shown["turn"] == {"mine": True, "before": None, "text": "Your turn: Mago"}
    assert (bia.shown["turn"]["before"], bia.shown["seat"]["language"]) == (0, "fr")
    assert [each["name"] for key, each in ana.shown.items() if key.startswith("sheet")] == ["Mago"]
    assert "attack" not in ana.shown["barred"]
    assert {"attack", "move", "next"} <= set(bia.shown["barred"])
    assert await ana.do("next") is None
    assert (ana.shown["turn"]["before"], ana.shown["barred"]["attack"]) == (1, "It is not your turn.")
    assert (await bia.catch_up())["turn"]["mine"]


async def test_a_command_that_is_set_aside_is_answered_all_the_same(site, monkeypatch):
    monkeypatch.setattr(Deliberation, "ends_quickly", lambda self: False)
    ana = await site.join("Ana")
    assert await ana.do("next") is None
    assert site.fight.state.current.name != "Mago"


async def test_a_reach_that_is_set_aside_is_shaded_all_the_same(site, monkeypatch):
    quick = iter([False, True])
    monkeypatch.setattr(Deliberation, "ends_quickly", lambda self: next(quick))
    ana = await site.join("Ana")
    assert (await ana.draft("move"))["map"]["shades"]
    assert next(quick, None) is None


async def test_the_television_is_offered_nothing_and_can_do_nothing(site):
    television = await site.join("TV")
    assert not {"actions", "own", "turn", "questions"} & set(television.shown)
    assert await television.do("say hello") == "A spectator only watches."
    assert (await television.draft("attack"))["refusal"]


async def test_an_attack_shows_its_chances_and_spends_nothing_until_it_is_confirmed(site):
    site.fight.do("add Troll at=40,20")
    ana, before = await site.join("Ana"), site.fight.state
    empty = await ana.draft("attack")
    targets = {each["value"]: each for each in empty["blanks"]["target"]["choices"]}
    assert (empty["line"], list(targets)) == (None, ["Orc", "Troll", "Lia"])
    assert targets["Orc"]["note"].endswith("%") and targets["Troll"]["barred"]
    assert (await ana.draft("attack", target=["Troll"]))["refusal"] == targets["Troll"]["barred"]
    draft = await ana.draft("attack", target=["Orc"])
    assert "needs" in draft["preview"][0] and draft["map"]["marked"] == [targets["Orc"]["who"]]
    assert site.fight.state is before
    assert await ana.do(draft["line"]) is None
    assert site.fight.state is not before or site.runner.pending


async def test_a_move_shows_its_reach_and_its_way(site):
    ana = await site.join("Ana")
    reach = (await ana.draft("move"))["map"]["shades"][-1]
    assert any(y == 5 and first <= 10 <= last for y, first, last in reach["spans"])
    draft = await ana.draft("move", goals=["10,5"])
    assert (draft["line"], draft["map"]["path"]) == ("move 10,5", [[10, 10], [10, 5]])
    assert "leaves the reach of Orc" in draft["preview"]
    assert "off the table" in (await ana.draft("move", goals=["900,5"]))["refusal"]


async def test_an_area_is_aimed_on_the_map_and_shows_nobody_who_is_hidden(site):
    ana = await site.join("Ana")
    assert "use" not in [each["id"] for each in ana.shown["actions"]]
    site.fight.do("power Mago Blaze area=circle size=3 range=30 damage=1 cost=1")
    assert "use" in [each["id"] for each in (await ana.catch_up())["actions"]]
    assert list((await ana.draft("use"))["blanks"]["power"]["choices"][0].values())[:2] == ["Blaze", "Blaze"]
    blanks = (await ana.draft("use", power=["Blaze"]))["blanks"]
    assert [name for name, each in blanks.items() if each["needed"]] == ["power", "at"]
    draft = await ana.draft("use", power=["Blaze"], at=["13,15"])
    assert draft["map"]["shades"][0]["ink"] == "area" and "In the area: Orc" in draft["preview"]
    assert await ana.do(draft["line"]) is None


async def test_an_item_is_used_on_oneself_unless_told_otherwise_and_is_given_to_someone(site):
    site.fight.do("item Mago Potion heal=1")
    ana = await site.join("Ana")
    assert (await ana.draft("use", power=["Potion"]))["line"] == "use Potion Mago"
    assert (await ana.draft("give", item=["Potion"]))["blanks"]["to"]["needed"]
    assert await ana.do((await ana.draft("give", item=["Potion"], to=["Lia"]))["line"]) is None


async def test_one_who_plays_two_says_which_it_is_outside_a_fight(site):
    site.fight.do("end")
    both = await site.join("Duo", ("player", ("Mago", "Lia")))
    draft = await both.draft("move", by=["Lia"], goals=["13,6"])
    assert [each["value"] for each in draft["blanks"]["by"]["choices"]] == ["Mago", "Lia"]
    assert await both.do(draft["line"]) is None
    assert both.shown[f"at{both.shown['own'][1]}"] == [13, 6]


@pytest.mark.parametrize("system", BUILT_IN)
async def test_every_form_of_every_game_gives_a_line_that_the_rules_take_or_says_why_not(system):
    async with serving(Fight(SKIRMISH, system)) as site:
        ana, lines = await site.join("Ana"), {}
        for action in ana.shown["actions"]:
            needed = (each for each in (await ana.draft(action["id"]))["blanks"].values() if each["needed"])
            values = {
                each["name"]: [each["choices"][0]["value"] if each["choices"] else str(each["least"] or 1)]
                for each in needed
            }
            draft = await ana.draft(action["id"], **values)
            assert bool(draft["line"]) != bool(draft["refusal"]), draft
            lines[action["id"]] = draft["line"]
        assert lines["attack"] == "attack Orc"
        for line in filter(None, lines.values()):
            site.runner.preview(line, site.runner.seats[0])


async def test_talk_arrives_as_it_was_typed(site):
    ana, television = await site.join("Ana"), await site.join("TV")
    said = '<b>"hi"</b> by=Orc # é'
    assert await ana.do((await ana.draft("say", text=[said]))["line"]) is None
    await television.catch_up()
    assert said in television.log[-1]


async def test_a_question_goes_to_its_player_and_a_second_tap_answers_nothing(site):
    ana, bia = await site.join("Ana"), await site.join("Bia")
    site.fight.do("turn Orc")
    site.runner.submit("attack Mago dice=4,4", NARRATOR, asking=True)
    (question,) = (await ana.catch_up())["questions"]
    assert "questions" not in await bia.catch_up() and bia.shown["awaited"] == "Waiting for Ana"
    assert await bia.ask("answer", question=question["id"], answer="dodge")
    assert await ana.ask("answer", question=question["id"], answer="fly") == "Choose one of the answers."
    assert await ana.ask("answer", question=question["id"], answer="dodge") is None
    assert (
        await ana.ask("answer", question=question["id"], answer="dodge") == "That question is no longer open."
    )


async def test_only_a_trusted_player_types_their_dice(site):
    ana = await site.join("Ana")
    site.runner.submit("test Mago vigor vs 7", NARRATOR, asking=True)
    (question,) = (await ana.catch_up())["questions"]
    assert (question["dice"], question["typed"]) == ("2d6", False)
    assert "The app rolls your dice" in await ana.ask("answer", question=question["id"], answer="6 6")
    with editing_book() as book:
        book.require("Ana").trusted = True
    site.hosting.sync()
    (question,) = (await ana.catch_up())["questions"]
    assert await ana.ask("answer", question=question["id"], answer="6 5") is None
    assert any("6+5" in line for line in ana.log)


async def test_one_who_comes_back_has_the_whole_view_and_their_question(site):
    ana = await site.join("Ana")
    await ana.socket.close()
    site.runner.submit("test Mago vigor vs 7", NARRATOR, asking=True)
    again = await site.join("Ana")
    assert again.shown["questions"] and again.log == ana.log
    assert "Ana has lost the connection." in site.reports


async def test_changes_add_up_to_the_whole_view_and_each_is_small(site, monkeypatch):
    monkeypatch.setattr(display, "RECENT_STEPS", 3)
    ana = await site.join("Ana")
    script = "say one | next | move 13,5 | undo | undo | redo | damage Lia 1 | say two | say three | retract"
    for line in script.split(" | "):
        site.fight.do(f"retract {site.fight.state.step - 2}" if line == "retract" else line)
        await ana.catch_up()
    assert max(len(frame.encode()) for frame in ana.frames[1:]) < 4000
    assert re.findall(r"\b(?:one|two|three)\b", " ".join(ana.log)) == ["one", "two", "three"]
    assert not any("moves" in line for line in ana.log)
    fresh = await site.join("Ana")
    assert (await ana.catch_up(), ana.steps[-2:]) == (fresh.shown, fresh.steps[-2:])


async def test_a_new_role_starts_afresh(site):
    ana = await site.join("Ana")
    with editing_book() as book:
        guest = book.require("Ana")
        guest.role, guest.plays = "spectator", ()
    site.hosting.sync()
    assert (await ana.catch_up())["seat"]["role"] == "spectator"
    assert "actions" not in ana.shown


async def test_a_pause_bars_everything(site):
    ana = await site.join("Ana")
    site.runner.players_locked = True
    site.runner.announce()
    shown = await ana.catch_up()
    assert set(shown["barred"]) >= {each["id"] for each in shown["actions"]}
    assert await ana.do("next") == shown["seat"]["paused"]


async def test_a_phone_is_offered_the_verbs_of_an_edited_pack():
    path = new_game("mine")
    runner = Runner(Save.in_memory(origin_of(chosen_game("mine")), 1))
    async with serving(Fight("add Lia side=heroes | add Orc | start", runner=runner)) as site:
        bia = await site.join("Bia")
        path.write_text(path.read_text("utf-8") + '[verbs.duck]\nsummary = "Duck"\ndo = []\n', "utf-8")
        site.fight.do("reload-game")
        assert "duck" in [each["id"] for each in (await bia.catch_up())["actions"]]


async def test_only_the_usual_actions_get_large_buttons():
    async with serving(Fight("add Lia side=heroes at=5,5 | add Orc at=40,5 | start", "5e")) as site:
        bia = await site.join("Bia")
        large = [each["label"] for each in bia.shown["actions"] if each["group"] == "main"]
        assert large == ["Attack", "Move", "Dodge", "Ask for a test", "End this turn"]
        assert bia.shown["ruler"] == [6, "10 ft"]


async def test_a_form_whose_every_target_is_barred_says_why(site):
    site.fight.do("place Mago 40,25")
    draft = await (await site.join("Ana")).draft("attack")
    assert draft["refusal"] == draft["blanks"]["target"]["choices"][0]["barred"] != ""


async def test_a_request_for_a_test_names_what_is_rolled_and_waits_on_that_phone_alone(site):
    ana, bia, tried = await site.join("Ana"), await site.join("Bia"), 'I jump 6" with=ease'
    draft = await bia.draft("ask", text=[tried])
    assert (list(draft["blanks"]), draft["line"]) == (["text", "with"], None)
    assert await bia.do((await bia.draft("ask", text=[tried], **{"with": ["agilidade"]}))["line"]) is None
    assert bia.shown["requests"] == [f"Waiting for the narrator: {tried}"]
    assert "requests" not in await ana.catch_up()
    site.fight.do("decline Lia")
    assert "requests" not in await bia.catch_up()


async def test_a_door_has_a_button_only_while_it_is_within_reach(site):
    ana = await site.join("Ana")
    for ground, is_offered in (
        ("door 30,7 31,7", False),
        ("secret 7,10 7,11", False),
        ("door 10,7 11,7", True),
    ):
        site.fight.do(f"terrain {ground}")
        assert ("door" in [each["id"] for each in (await ana.catch_up())["actions"]]) == is_offered
    assert await ana.do((await ana.draft("door"))["line"]) is None
    assert ana.log[-1] == "The door at 10,7 opens"


async def test_a_character_that_cannot_be_read_is_refused_before_it_is_sent(site):
    cid, television = await site.join("Cid", ("player", ())), await site.join("TV")
    assert [each["id"] for each in cid.shown["actions"] if each["group"] != "talk"] == ["bring"]
    draft = await cid.draft("bring", file=['name = "Zed'])
    assert draft["line"] is None and "not valid TOML" in draft["refusal"]
    assert "Only a player" in await television.ask("do", line="bring", file='name = "Zed"')


async def test_the_sheet_has_powers_and_items_and_a_wound_does_not_send_them_again(site):
    site.fight.do("power Mago Blaze damage=1 uses=2 | item Mago Rope count=3")
    ana = await site.join("Ana")
    held = [ana.shown[f"part{ana.shown['own'][0]} {title}"][0][0] for title in ("Powers", "Items")]
    assert held == ["Blaze · 2/2", "Rope · ×3"]
    site.fight.do("damage Mago 1")
    await ana.until("view")
    assert "sheet" in ana.frames[-1] and "Blaze" not in ana.frames[-1]
