import random
from contextlib import suppress

import pytest

from ultenor_tui.api.dice import parse_dice, roll_dice
from ultenor_tui.api.formulas import Formula, FormulaError
from ultenor_tui.core.rules.questions import Throw

SCOPE = {
    "might": 2,
    "dex": 15,
    "força": 3,
    "unset": None,
    "type": "fire",
    "target.ac": 13,
    "target.resistant": ["cold", "fire"],
    "damage": parse_dice("1d8+1"),
    "mod": lambda score: 0 if isinstance(score, (str, list, tuple)) else (score - 10) // 2,
}
NAMES = set(SCOPE) - {"mod"}


def formula(text):
    return Formula(text, NAMES, {"mod": 1})


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + might * 3 - -força", 10),
        ("dex / 2", 7.5),
        ("ceil(dex / 2) + floor(-0.5) + round(2.5) + dex % 4 + dex // 4", 16),
        ("floor(1 / 49 * 49)", 1),
        ("clamp(dex, 1, 10) + abs(-2) + min(3, might) + max(unset, -1)", 14),
        ("mod(dex) + count(target.resistant)", 4),
        ("type in target.resistant and not type in ['acid']", True),
        ("type not in unset", True),
        ("type in 'wildfire, cold'", False),
        ("'hit' if dex >= target.ac else 'miss'", "hit"),
        ("if(unset, 1 / unset, 7)", 7),
        ("unset or might", 2),
        ("(might = 2) + true", 2),
    ],
)
def test_a_formula_is_worked_out(text, value):
    assert formula(text).value(SCOPE) == value


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("(might+força)d6>=5", "5d6>=5"),
        ("2d(might*4)kh(might-1) + dex", "2d8kh1+15"),
        ("3d20>=target.ac", "3d20>=13"),
        ("2d6 >= 7", "2d6 >= 7"),
        ("damage + mod(dex)", "1d8+3"),
        ("(might-5)d6 + 1", "1"),
        ("d12 if might > 1 else d4", "1d12"),
    ],
)
def test_names_are_filled_in_before_dice_are_rolled(text, dice):
    assert str(formula(text).dice(SCOPE)) == dice


def test_a_comparison_that_touches_the_dice_counts_them():
    assert formula("2d6>=6").dice(SCOPE).odds().mean == pytest.approx(1 / 3)
    assert formula("2d6 >= 6").dice(SCOPE).odds().mean == pytest.approx(26 / 36)
    assert formula("2d6 if d4 == 4 else 0").dice(SCOPE).odds().mean == pytest.approx(7 / 4)


def test_the_ends_of_a_roll_are_rounded_only_at_the_last():
    assert formula("ceil(1 / d4)").dice(SCOPE).least == 1


def test_terms_are_listed_for_the_working():
    whole = formula("mod(dex) - might*2 + 1")
    terms = [(term.label, term.number(SCOPE)) for term in whole.terms]
    assert terms == [("mod(dex)", 2), ("might*2", -4), ("", 1)]
    assert whole.names == {"mod", "dex", "might"}


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("1 + taget.ac", 5, "Did you mean “target.ac”?"),
        ("flor(dex)", 1, "Did you mean “floor”?"),
        ("clamp(dex, 1)", 1, "clamp(…, …, …)"),
        ("dex && might", 5, "Did you mean “and”?"),
        ("might d6", 7, "(level+1)d6"),
        ("1 < dex < 3", 9, "Join two comparisons"),
        ("(dex + 1", 9, "“)” is missing"),
        ("1 if dex", 9, "“else” is missing"),
        ("dex +", 6, "A number is missing"),
        ("__import__('os')", 1, "There is no function"),
        ("9" * 20, 1, "may not pass"),
        ("not " * 30 + "1", 85, "deep"),
        ("dex" + "*1" * 150, 1, "too many parts"),
        ("1+" * 600 + "1", 1, "1000 characters"),
    ],
)
def test_a_mistake_is_named_with_its_column(text, column, message):
    with pytest.raises(FormulaError) as refusal:
        formula(text)
    assert message in str(refusal.value)
    assert refusal.value.column == column


@pytest.mark.parametrize(
    "text", ["type * 999999", "dex / unset", "dex * 99999 * 99999", "(dex * 99)d6", "damage", "mod(d6)"]
)
def test_what_has_no_number_is_refused_in_play(text):
    with pytest.raises(FormulaError):
        formula(text).number(SCOPE)


def test_dice_cannot_grow_without_end_through_names():
    twice, scope = Formula("damage * damage"), dict(SCOPE)
    with pytest.raises(FormulaError, match="too many parts"):
        for _step in range(10):
            scope["damage"] = twice.value(scope)


ATOMS = [
    *sorted(NAMES),
    *[
        "0",
        "1",
        "2",
        "7",
        "0.5",
        "999999999",
        "'a'",
        "[1,2]",
        "true",
        "d4",
        "2d6",
        "d4",
        "2dF",
        "3d4kh2",
        "d3!",
        "2d4r1",
        "3d6>=5",
        "2d3!=3",
    ],
]
SHAPES = [
    *(f"{{}} {operator} {{}}" for operator in "+ - + - * / // % < >= == in and or".split()),  # noqa: SIM905
    *"({}) -{} ({})d4 2d({}) 3d4kl({}) 2d3!({}) d4rr<({}) dF!({}) 2d4<({})".split(),  # noqa: SIM905
    *("min({},{})", "abs({})", "ceil({})"),
    *("not {}", "if({},{},{})", "clamp({},{},{})", "mod({})", "[{},{}]", "count({})", "max({},{})"),
]


def random_text(chance, depth=3):
    if not depth or chance.random() < 0.25:
        return chance.choice(ATOMS)
    text = chance.choice(SHAPES).format(*(random_text(chance, depth - 1) for _part in range(3)))
    if chance.random() < 0.08:
        at = chance.randrange(len(text))
        text = text[:at] + chance.choice(["", *"()[]!<=d%'.,k٣²\0 "]) + text[at + chance.randrange(2) :]
    return text


def thrown(expression, chance):
    rule, answer = roll_dice(None, expression, ""), None
    try:
        while roll := rule.send(answer):
            faces = tuple(chance.randint(1, roll.sides) for _die in range(roll.count))
            answer = Throw(faces, sum(faces))
    except StopIteration as end:
        return end.value.total


def fuzz(seed, times):
    """A text is refused, or its tidy form, odds, ends and throws agree. Counts the rolls checked."""
    chance, checked = random.Random(seed), 0
    for _time in range(times):
        text = random_text(chance)
        try:
            typed = parse_dice(text)
        except FormulaError:
            pass
        else:
            assert str(parse_dice(str(typed))) == str(typed), text
        with suppress(FormulaError):
            dice = formula(text).dice(SCOPE)
            odds, total = dice.odds(), thrown(dice, chance)
            assert sum(odds.chances.values()) == pytest.approx(1), text
            assert odds.exactly(total) > 0, text
            assert dice.least <= min(odds.chances) <= max(odds.chances) <= dice.most, text
            assert Formula(str(dice)).dice({}).odds().mean == pytest.approx(odds.mean, abs=1e-6), text
            checked += bool(dice.dice)
    return checked


def test_random_formulas_are_refused_or_agree_with_themselves():
    assert fuzz(seed=1, times=400) > 50
