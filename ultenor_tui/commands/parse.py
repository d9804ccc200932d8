"""Reads a command line against a verb's declaration."""

from collections.abc import Iterable, Iterator
from typing import Any

from ultenor_tui.commands.params import all_params, named, positional, usage
from ultenor_tui.commands.tokens import Token, require_closed_quotes, tidy, tokenise, unquote
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.fields import find_field, unknown_field
from ultenor_tui.core.kinds import YES_NO
from ultenor_tui.core.spelling import fold_key, shorten, with_suggestion
from ultenor_tui.core.state import Combatant, State
from ultenor_tui.core.text import Text, _, joined
from ultenor_tui.core.verbs import Call, Context, Lookup, Param, Verb

_LONGEST_NAME_IN_WORDS = 12


class Vocabulary:
    """Verbs by every name. A later verb replaces an earlier one of the same name."""

    def __init__(self, verbs: Iterable[Verb]) -> None:
        self.verbs = list({verb.name: verb for verb in verbs}.values())
        self._by_name = {fold_key(alias): verb for verb in self.verbs for alias in verb.names}
        self._by_name |= {fold_key(verb.name): verb for verb in self.verbs}

    def find(self, word: str) -> Verb | None:
        return self._by_name.get(fold_key(word))

    def verb_of(self, line: str) -> Verb:
        word = next(iter(line.split()), "")
        if verb := self.find(word):
            return verb
        known = [name for verb in self.verbs for name in (verb.name, *verb.names)]
        raise Malformed(with_suggestion(_("There is no command “{word}”.", word=shorten(word)), word, known))

    def parse(self, line: str, context: Context) -> Call:
        line = tidy(line)
        verb = self.verb_of(line)
        rest = line[len(line.split()[0]) :].strip()
        context.args = {
            param.name: False if param.form == "flag" else param.default for param in all_params(verb)
        }
        if verb.params and verb.params[0].form == "rest":
            _read_rest(verb, rest, context)
        else:
            require_closed_quotes(rest)
            _read_tokens(verb, tokenise(rest), context)
        return Call(verb, context.args, line)


def rebind(call: Call, state: State) -> Call:
    """The call with each combatant that it names as that state has them."""

    def bound(value: Any) -> Any:
        if isinstance(value, Combatant):
            return state.combatants[value.id]
        return type(value)(map(bound, value)) if type(value) in (list, tuple) else value

    return Call(call.verb, {name: bound(value) for name, value in call.args.items()}, call.line)


def read_value(param: Param, text: str, context: Context) -> Any:
    return param.kind.look_up(text, context) if isinstance(param.kind, Lookup) else param.kind.read(text)


def split_flags(verb: Verb, words: list[Token]) -> tuple[list[Token], list[Param]]:
    """A keyword is a flag only where it is not needed as a name, nor is in the middle of one."""
    params = positional(verb)
    spare = len(words) - sum(1 + bool(param.after) for param in params if not param.optional)
    kept: list[Token] = []
    flags = []
    for word in reversed(words):
        inside_text = kept and any(param.spills for param in params)
        flag = None if word.quoted or spare <= 0 or inside_text else named(verb, "flag", word.text)
        if flag:
            flags.append(flag)
            spare -= 1
        else:
            kept.insert(0, word)
    return kept, flags


def deal(
    params: list[Param], words: list[Token], context: Context
) -> Iterator[tuple[Param | None, list[Token]]]:
    """Each parameter with the words that fall to it, then None with any that are left."""
    for index, param in enumerate(params):
        later = params[index + 1 :]
        if param.after:
            has_keyword = bool(words) and _is_keyword(param, words[0])
            words = words[has_keyword:]
            count = _count(param, later, words, context) if has_keyword or not param.optional else 0
        else:
            limit = _keyword_place(later, words)
            count = _count(
                param, [each for each in later if limit is None or not each.after], words[:limit], context
            )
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
            if param.kind.is_whole(_text(words[:count]), context):
                return count
    return 0


def _wholes(param: Param, words: list[Token], context: Context) -> Iterator[str]:
    while words:
        count = _long_name(param, words, context) or 1
        yield _text(words[:count])
        words = words[count:]


def _keyword_place(later: list[Param], words: list[Token]) -> int | None:
    places = (place for place in range(1, len(words)) for param in later if _is_keyword(param, words[place]))
    return max(places, default=None)


def _is_keyword(param: Param, word: Token) -> bool:
    return not word.quoted and fold_key(word.text) in map(fold_key, param.after)


def _text(words: list[Token]) -> str:
    return " ".join(word.text for word in words)


def _read_rest(verb: Verb, rest: str, context: Context) -> None:
    param = verb.params[0]
    tokens = tokenise(rest)
    if len(tokens) == 1 and rest[0] in '"“' and rest[-1] in '"”':
        rest = unquote(rest)
    if rest:
        context.args[param.name] = read_value(param, rest, context)
    elif not param.optional:
        raise _misused(verb, _("{what} is missing.", what=param.shown))


def _read_tokens(verb: Verb, tokens: list[Token], context: Context) -> None:
    words, flags = split_flags(verb, [token for token in tokens if token.key is None])
    context.args |= {flag.name: True for flag in flags}
    for param, dealt in deal(positional(verb), words, context):
        if param is None:
            if dealt:
                reason = _misused(
                    verb, _("“{word}” is one word too many.", word=shorten(dealt[0].text))
                ).reason
                flag_names = [each.name for each in all_params(verb) if each.form == "flag"]
                raise Malformed(with_suggestion(reason, dealt[0].text, flag_names))
        elif dealt and param.many:
            context.args[param.name] = [
                read_value(param, text, context) for text in _wholes(param, dealt, context)
            ]
        elif dealt:
            context.args[param.name] = read_value(param, _text(dealt), context)
        elif not param.optional:
            raise _misused(verb, _("{what} is missing.", what=param.shown or param.name))
    _read_pairs(verb, [(token.key, token.text) for token in tokens if token.key is not None], context)


def _read_pairs(verb: Verb, pairs: list[tuple[str, str]], context: Context) -> None:
    fields = tuple(verb.fields(context)) if verb.fields else ()
    context.args["fields"] = {}
    seen: set[str] = set()
    for key, text in pairs:
        if param := named(verb, "pair", key):
            name, context.args[param.name] = param.name, _read_pair(param, text, context)
        elif field := find_field(fields, key):
            name, context.args["fields"][field.id] = field.id, field.read(text) if text else None
        elif flag := named(verb, "flag", key):
            name, context.args[flag.name] = flag.name, YES_NO.read(text)
        else:
            known = [each.name for each in all_params(verb) if each.form == "pair"]
            raise unknown_field(key, [*known, *(field.id for field in fields)])
        if name in seen:
            raise Malformed(_("“{name}=” is given twice.", name=name))
        seen.add(name)


def _read_pair(param: Param, text: str, context: Context) -> Any:
    if not text:
        raise Malformed(_("“{name}=” needs a value.", name=param.name))
    try:
        return read_value(param, text, context)
    except Malformed as error:
        raise Malformed(joined(param.name, error.reason, by=": ")) from None


def _misused(verb: Verb, reason: Text) -> Malformed:
    example = _("For example: {line}", line=verb.example) if verb.example else usage(verb)
    return Malformed(joined(reason, example, by=" "))
