"""Shares out a line's words among a verb's parameters, so that names and text seldom need quotes."""

import re
from collections.abc import Iterator
from itertools import takewhile

from ultenor_tui.commands.commented_dice import CommentedDice, starts_comment
from ultenor_tui.commands.params import named, positional
from ultenor_tui.commands.tokens import Token, is_quoted
from ultenor_tui.core.dice import is_roll
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.verbs import Context, Lookup, Verb
from ultenor_tui.core.text.spelling import fold_key
from ultenor_tui.core.text.words import Phrase
from ultenor_tui.core.values.arguments import Param
from ultenor_tui.core.values.fields import find_field
from ultenor_tui.core.values.kinds import DiceExpression, Kind, Whole
from ultenor_tui.core.values.power import Amount

READ_AS = Phrase("typed.read-as", "“{typed}” is taken as {meant}")

_LINKING_WORDS = ("of", "the", "de", "do", "da", "du", "la", "le")
_LONGEST_NAME_IN_WORDS = 12


def with_whole_values(verb: Verb, tokens: list[Token], context: Context) -> Iterator[Token]:
    """The tokens, with a pair taking in the words that finish its value, as in `by=Orc 1` or `at=12 cm`."""
    follows_a_word = False
    while tokens:
        first, count = tokens[0], 1
        run = [first, *takewhile(lambda token: token.key is None, tokens[1:_LONGEST_NAME_IN_WORDS])]
        if first.key and not first.quoted and len(run) > 1:
            kind = kind_of_pair(verb, first.key, context)
            if isinstance(kind, Lookup) and not kind.is_whole(first.text, context):
                count = _long_name(kind, run, context) or 1
            elif follows_a_word and (count := _thousands(kind, run)) > 1:
                typed = text_of(run[:count])
                context.remarks.append(READ_AS(typed=typed, meant=kind.read(typed)))
            else:
                count = _long_number(kind, run)
        follows_a_word |= first.key is None
        yield first._replace(text=text_of(run[:count]), raw=raw_of(run[:count]))
        tokens = tokens[count:]


def kind_of_pair(verb: Verb, key: str, context: Context) -> Kind:
    """A game's field goes before what every verb takes: `des=` may be a statistic as well as dice."""
    param = named(verb, "pair", key)
    field = find_field(verb.fields(context), key) if verb.fields and param not in verb.params else None
    return field.kind if field else param.kind if param else Kind()


def _thousands(kind: Kind, words: list[Token]) -> int:
    """How many of the first words are a number such as `1 200`, typed with ordinary spaces."""
    if not isinstance(kind, Whole) or not re.fullmatch("[0-9]{1,3} [0-9]{3}", raw_of(words[:2])):
        return 1
    try:
        kind.read(text_of(words[:2]))
    except Malformed:
        return 1
    return 2 + (len(words) > 2 and kind.is_unit(words[2].raw))


def _long_number(kind: Kind, words: list[Token]) -> int:
    """How many of the first words are one figure, such as `12 cm` or `2d8 + 2`."""
    if isinstance(kind, Whole) and len(words) > 1 and kind.is_unit(words[1].raw):
        return 2
    counts = range(min(len(words), _LONGEST_NAME_IN_WORDS), 1, -1)
    takes_dice = isinstance(kind, (Whole, DiceExpression, Amount))
    return next((count for count in counts if takes_dice and is_roll(raw_of(words[:count]))), 1)


def _start_of_comment(params: list[Param], words: list[Token]) -> Token | None:
    """The word that follows the dice, which is a flag in `roll d20 secret ambush`."""
    if not any(isinstance(param.kind, CommentedDice) for param in params):
        return None
    return next((word for word in words[1:] if starts_comment(word.raw)), None)


def split_flags(verb: Verb, words: list[Token], context: Context) -> tuple[list[Token], list[Param]]:
    """A keyword is a flag only where it is not needed as a name, nor is in the middle of one."""
    params = positional(verb)
    spare = len(words) - sum(1 + bool(param.after) for param in params if not param.optional)
    if params and not params[0].optional and spare > 0:
        spare -= max(0, _long_name(params[0].kind, words[: spare + 1], context) - 1)
    kept: list[Token] = []
    flags = []
    has_text = any(param.spills for param in params)
    comment = _start_of_comment(params, words)
    for before, word in reversed(list(zip([None, *words], words, strict=False))):
        inside_text = has_text and word is not comment and (kept or _goes_on(before, word))
        flag = None if word.quoted or spare <= 0 or inside_text else named(verb, "flag", word.text)
        if flag:
            flags.append(flag)
            spare -= 1
        else:
            kept.insert(0, word)
    return kept, flags


def _goes_on(before: Token | None, word: Token) -> bool:
    """Whether the word belongs with the one before it, as in `Dark Force` and `potion de force`."""
    if before is None or before.quoted:
        return False
    return (word.text.istitle() and before.text.istitle()) or before.text.lower() in _LINKING_WORDS


def match_words(
    params: list[Param], words: list[Token], context: Context
) -> Iterator[tuple[Param | None, list[Token]]]:
    """Each parameter with the words that fall to it, then None with any that are left."""
    for index, param in enumerate(params):
        has_keyword = bool(words) and is_keyword(param, words[0])
        words = words[has_keyword:]
        if param.after and param.optional and not has_keyword:
            count = 0
        else:
            count = _count(param, *_before_keyword(params[index + 1 :], words), context)
        yield param, words[:count]
        words = words[count:]
    yield None, words


def _count(param: Param, later: list[Param], words: list[Token], context: Context) -> int:
    room = len(words) - sum(not each.optional for each in later)
    if not param.many and (count := _long_name(param.kind, words[: max(0, room)], context)):
        return count
    if not words or (param.optional and (room < 1 or not param.kind.fits(words[0].text))):
        return 0
    if param.many:
        return max(1, room)
    if param.spills:
        trailing = next((each for each in later if each.optional), None)
        return max(1, room - (_last_words(trailing.kind, words, context) if trailing else 0))
    return _long_number(param.kind, words[: max(1, room)]) if isinstance(param.kind, Whole) else 1


def _last_words(kind: Kind, words: list[Token], context: Context) -> int:
    """How many words at the end of a text are a value of that kind instead, as `for 2 rounds` is."""
    if isinstance(kind, Lookup):
        for count in range(min(len(words), _LONGEST_NAME_IN_WORDS), 1, -1):
            last = words[-count:]
            if not any(word.quoted for word in last) and kind.is_whole(text_of(last), context):
                return count if count < len(words) else 0
    return int(kind.fits(words[-1].text))


def _long_name(kind: Kind, words: list[Token], context: Context) -> int:
    """How many of the first words are one name such as `Orc 1`, or 0 if no two or more are."""
    if isinstance(kind, Lookup):
        if len(words) > 1 and is_quoted(words[1].raw) and kind.is_whole(words[0].text, context):
            return 0  # A quotation mark parts a whole name from what follows it.
        for count in range(min(len(words), _LONGEST_NAME_IN_WORDS), 1, -1):
            if kind.is_whole(text_of(words[:count]), context):
                return count
    return 0


def wholes(param: Param, words: list[Token], context: Context) -> Iterator[list[Token]]:
    while words:
        count = _long_name(param.kind, words, context) or 1
        yield words[:count]
        words = words[count:]


def _before_keyword(later: list[Param], words: list[Token]) -> tuple[list[Param], list[Token]]:
    """The parameters and words before the next keyword. Text may hold that word, so the last one counts."""
    for index, param in enumerate(later):
        if places := [place for place in range(1, len(words)) if is_keyword(param, words[place])]:
            return later[:index], words[: places[-1]]
    return later, words


def is_keyword(param: Param, word: Token) -> bool:
    return not word.quoted and fold_key(word.text) in map(fold_key, param.after)


def text_of(words: list[Token]) -> str:
    return " ".join(word.text for word in words)


def raw_of(words: list[Token]) -> str:
    return " ".join(word.raw for word in words)
