"""Shares out a line's words among a verb's parameters, so that names and text seldom need quotes."""

from collections.abc import Iterator
from itertools import takewhile

from ultenor_tui.commands.params import named, positional
from ultenor_tui.commands.tokens import Token
from ultenor_tui.core.spelling import fold_key
from ultenor_tui.core.verbs import Context, Lookup, Param, Verb

_LINKING_WORDS = ("of", "the", "de", "do", "da", "du", "la", "le")
_LONGEST_NAME_IN_WORDS = 12


def with_whole_names(verb: Verb, tokens: list[Token], context: Context) -> Iterator[Token]:
    """The tokens, with a pair taking in the words that finish its name, as in `by=Orc 1`."""
    while tokens:
        first, count = tokens[0], 1
        param = named(verb, "pair", first.key) if first.key and not first.quoted else None
        if param and isinstance(param.kind, Lookup) and not param.kind.is_whole(first.text, context):
            following = takewhile(lambda token: token.key is None, tokens[1:_LONGEST_NAME_IN_WORDS])
            count = _long_name(param, [first, *following], context) or 1
        yield first._replace(text=text_of(tokens[:count]))
        tokens = tokens[count:]


def split_flags(verb: Verb, words: list[Token], context: Context) -> tuple[list[Token], list[Param]]:
    """A keyword is a flag only where it is not needed as a name, nor is in the middle of one."""
    params = positional(verb)
    spare = len(words) - sum(1 + bool(param.after) for param in params if not param.optional)
    if params and not params[0].optional and spare > 0:
        spare -= max(0, _long_name(params[0], words[: spare + 1], context) - 1)
    kept: list[Token] = []
    flags = []
    has_text = any(param.spills for param in params)
    for before, word in reversed(list(zip([None, *words], words, strict=False))):
        inside_text = has_text and (kept or _goes_on(before, word))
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


def deal(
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
    if not words or (param.optional and (room < 1 or not param.kind.fits(words[0].text))):
        return 0
    if param.many:
        return max(1, room)
    if count := _long_name(param, words[: max(0, room)], context):
        return count
    if param.spills:
        trailing = next((each for each in later if each.optional), None)
        return max(1, room - bool(trailing and trailing.kind.fits(words[-1].text)))
    return 1


def _long_name(param: Param, words: list[Token], context: Context) -> int:
    """How many of the first words are one name such as `Orc 1`, or 0 if no two or more are."""
    if isinstance(param.kind, Lookup):
        for count in range(min(len(words), _LONGEST_NAME_IN_WORDS), 1, -1):
            if param.kind.is_whole(text_of(words[:count]), context):
                return count
    return 0


def wholes(param: Param, words: list[Token], context: Context) -> Iterator[str]:
    while words:
        count = _long_name(param, words, context) or 1
        yield text_of(words[:count])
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
