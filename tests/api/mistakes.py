"""What mypy must infer, and refuse, across the border. An ignore that is not needed is an error too."""

from typing import assert_type

from ultenor_tui.api.kinds import NAME, Member, OneOf, Several, Whole
from ultenor_tui.api.rules import Play, Rule
from ultenor_tui.api.sheets import Field, Fields, field, set_field
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import Command, WhomArgs, flag, many, pair, word


class Sheet(Fields):
    hearts = field("Hearts", Whole(0, 9), 3)
    motto = field("Motto", NAME)
    stance = field("Stance", OneOf("low", Member("high", "High")), "low")
    wrong = field("Wrong", Whole(0, 9), "three")  # type: ignore[misc]


class ShoveArgs(WhomArgs):
    far = word(Whole(1, 9))
    times = word(Whole(1, 9), default=1)
    why = word(NAME, default=None)
    steps = many(Whole(1, 9))
    with_ = pair(Several(NAME))
    hard = flag()


def shove(play: Play[ShoveArgs], who: Combatant) -> Rule[None]:
    args = play.args
    assert_type(args.who, list[Combatant])
    assert_type((args.far, args.times, args.why), tuple[int, int, str | None])
    assert_type((args.steps, args.with_, args.hard), tuple[list[int], list[str] | None, bool])
    assert_type((Sheet(who).hearts, Sheet(who).motto, Sheet(who).stance), tuple[int, str | None, str])
    assert_type(Sheet.hearts, Field[int])
    yield from anyone(play)
    yield from set_field(play, who, Sheet.hearts, args.far)

    print(args.whom)  # type: ignore[attr-defined]
    print(args.why.upper())  # type: ignore[union-attr]
    print(Sheet(who).heart)  # type: ignore[attr-defined]
    print(Sheet(who).hearts + "1")  # type: ignore[operator]
    print(Command("shove", Sheet(who)))  # type: ignore[arg-type]
    yield from set_field(play, who, Sheet.hearts, "none")  # type: ignore[misc]


def anyone(play: Play[WhomArgs]) -> Rule[None]:
    yield from shove(play, play.args.who[0])  # type: ignore[arg-type]


def hook(play: Play) -> None:
    assert_type(ShoveArgs(play.args).hard, bool)
    print(play.args.who)  # type: ignore[attr-defined]
