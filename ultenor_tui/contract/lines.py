"""Random command lines, made from the verbs' own declarations."""

from contextlib import suppress
from random import Random

from ultenor_tui.commands.params import all_params
from ultenor_tui.commands.parse import read_value
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.kinds import Kind, Whole
from ultenor_tui.core.verbs import Context, Lookup, Param, Verb, quote

_GUESSES = ("1", "2", "3", "6", "9", "14", "1d6", "2d4+1", "12,12", "15,12", "20,16", "60,40", "thing")
_DICE_PARAMS = ("dice", "total", "result")


def random_line(verb: Verb, context: Context, random: Random) -> str:
    """One that is likely, though not sure, to be understood."""
    context.args = {param.name: param.default for param in all_params(verb)}
    words = [verb.name]
    for param in sorted(all_params(verb), key=lambda param: param.form in ("pair", "flag")):
        if random.random() < _chance_of(param):
            words += _words_for(param, context, random)
    fields = list(verb.fields(context)) if verb.fields else []
    for field in random.sample(fields, min(len(fields), random.randint(1, 3))):
        value = random.choice([*_candidates(field.kind, context, random), ""])
        words.append(f"{quote(field.id)}={quote(value)}")
    return " ".join(words)


def _chance_of(param: Param) -> float:
    if param.form in ("word", "rest"):
        return 0.6 if param.optional else 1
    return 0.05 if param.name in _DICE_PARAMS else 0.2


def _words_for(param: Param, context: Context, random: Random) -> list[str]:
    if param.form == "flag":
        return [param.name]
    value = quote(_readable_value(param, context, random))
    return [f"{param.name}={value}"] if param.form == "pair" else [*param.after[:1], value]


def _readable_value(param: Param, context: Context, random: Random) -> str:
    candidates = _candidates(param.kind, context, random)
    for text in random.sample(candidates, len(candidates)):
        with suppress(Refusal):
            context.args[param.name] = read_value(param, text, context)
            return text
    return candidates[0]


def _candidates(kind: Kind, context: Context, random: Random) -> list[str]:
    if isinstance(kind, Whole):
        small = [min(max(number, kind.least), kind.most) for number in (0, 1, 1, 2, 3, 5)]
        return [str(number) for number in (*small, kind.least, min(kind.most, 12))]
    offered = [
        each.text for each in (kind.offer(context) if isinstance(kind, Lookup) else kind.suggestions())
    ]
    recent_step = str(context.state.step - random.randrange(6))
    return (
        offered + random.sample([*_GUESSES, recent_step], 3) if offered else [*_GUESSES, *[recent_step] * 9]
    )
