"""Reads a command line against a verb's declaration."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from itertools import pairwise, takewhile
from typing import Any

from msgspec.structs import replace

from ultenor_tui.commands.argument_matching import (
    match_words,
    raw_of,
    split_flags,
    text_of,
    wholes,
    with_whole_values,
)
from ultenor_tui.commands.dice_for_numbers import all_rolled, has_dice, to_roll
from ultenor_tui.commands.own_words import own_example
from ultenor_tui.commands.params import all_params, ends_in_text, named, own_name, positional, usage
from ultenor_tui.commands.tokens import (
    Token,
    is_quoted,
    require_closed_quotes,
    split_list,
    tidy,
    tokenise,
    unquote,
)
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.verbs import Call, Context, Lookup, Verb
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.text.spelling import fold_key, shorten, with_suggestion
from ultenor_tui.core.text.words import Phrase, Text, _, joined
from ultenor_tui.core.values.arguments import Param
from ultenor_tui.core.values.fields import Field, find_field, unknown_field
from ultenor_tui.core.values.kinds import YES_NO, Prose

ONE_TEXT = Phrase("typed.one-text", "“{text}” is taken as one name or text")


class Vocabulary:
    """Verbs by every name. A later verb replaces an earlier one of the same name."""

    def __init__(self, verbs: Iterable[Verb]) -> None:
        self.verbs = list({verb.name: verb for verb in verbs}.values())
        self._by_name = {fold_key(verb.name): verb for verb in self.verbs}

    def find(self, word: str) -> Verb | None:
        return self._by_name.get(fold_key(word)) or self._by_alias.get(fold_key(word))

    @cached_property
    def _by_alias(self) -> dict[str, Verb]:
        return {fold_key(alias): verb for verb in self.verbs for alias in verb.names}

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
        context.verbs = self.verbs
        context.args = {
            param.name: False if param.form == "flag" else param.default for param in all_params(verb)
        }
        context.remarks = []
        if ends_in_text(verb):
            _read_rest(verb, rest, context)
        else:
            require_closed_quotes(rest)
            _read_tokens(verb, list(with_whole_values(verb, tokenise(rest), context)), context)
        if verb.rule and (context.remarks or has_dice(context.args)):
            verb = replace(verb, rule=partial(_settled, verb, verb.rule, tuple(context.remarks)))
        return Call(verb, context.args, line)


def rebind(call: Call, state: State) -> Call:
    """The call with each combatant that it names as that state has them."""

    def bound(value: Any) -> Any:
        if isinstance(value, Combatant):
            return state.combatants[value.id]
        return type(value)(map(bound, value)) if type(value) in (list, tuple) else value

    return Call(call.verb, {name: bound(value) for name, value in call.args.items()}, call.line)


def read_words(verb: Verb, param: Param, words: list[Token], context: Context) -> Any:
    text, kind = text_of(words), param.kind
    if not isinstance(kind, Lookup):
        return (verb.rule and to_roll(param.name, kind, text)) or kind.read(text)
    items = [unquote(item) for item in split_list(raw_of(words))]
    return kind.look_up_list(items, context) if len(items) > 1 else kind.look_up(text, context)


def read_value(param: Param, text: str, context: Context) -> Any:
    return param.kind.look_up(text, context) if isinstance(param.kind, Lookup) else param.kind.read(text)


def _settled(
    verb: Verb, rule: Callable[[Play], Rule[None]], remarks: tuple[Text, ...], play: Play
) -> Rule[None]:
    """The rule, once the log has said how the line was read, and dice typed for numbers are rolled."""
    for remark in remarks:
        yield Said(remark, secret=True)
    if not verb.rolls_for_each:
        (args,) = yield from all_rolled(play.args)
        (fields,) = yield from all_rolled(args.get("fields", {}))
        play.args = verb.arguments(args, fields=fields)
    yield from rule(play)


def _read_rest(verb: Verb, rest: str, context: Context) -> None:
    param = verb.params[0]
    if param.form == "word":
        words = list(takewhile(lambda token: token.key is None, tokenise(rest)))
        if (first := next(wholes(param, words, context), None)) is None:
            raise _missing(verb, param, context)
        context.args[param.name] = read_words(verb, param, first, context)
        param, rest = verb.params[1], rest[first[-1].end :].strip()
    is_quotation = isinstance(param.kind, Prose) and not rest.startswith('"')
    is_list = len(tokenise(rest)) == 1 and rest[0] == rest[-1] == '"'
    if (is_quoted(rest) or is_list) and not is_quotation:
        rest = unquote(rest)
    if rest:
        context.args[param.name] = read_value(param, rest, context)
    elif not param.optional:
        raise _missing(verb, param, context)


def _read_tokens(verb: Verb, tokens: list[Token], context: Context) -> None:
    words, flags = split_flags(verb, [token for token in tokens if token.key is None], context)
    context.args |= {flag.name: True for flag in flags}
    before: list[Token] = []
    pairs = {param.name for token in tokens if token.key and (param := named(verb, "pair", token.key))}
    expected = [param for param in positional(verb) if param.unless not in pairs]
    for param, matched in match_words(expected, words, context):
        if param is None:
            _require_none_left(verb, matched, context)
        elif matched and param.many:
            each = wholes(param, matched, context)
            context.args[param.name] = [read_words(verb, param, whole, context) for whole in each]
        elif matched:
            context.args[param.name] = read_words(verb, param, matched, context)
            if param.spills and _is_in_doubt(verb, matched, tokens):
                context.remarks.append(ONE_TEXT(text=text_of(matched)))
        elif not param.optional:
            raise _missing(verb, param, context)
        elif not any(word.quoted for word in before) and (remark := param.kind.passed_over(text_of(before))):
            context.remarks.append(remark)
        before = matched
    _read_pairs(verb, [(token.key, token) for token in tokens if token.key is not None], context)


def _is_in_doubt(verb: Verb, words: list[Token], tokens: list[Token]) -> bool:
    """Whether a text was gathered from both sides of a pair, or holds one of the verb's own flags."""
    places = [tokens.index(word) for word in words]
    flags = (named(verb, "flag", word.raw) for word in words[1:] if word.raw.islower() and not word.quoted)
    return any(after > before + 1 for before, after in pairwise(places)) or any(
        flag in verb.params for flag in flags
    )


def _read_pairs(verb: Verb, pairs: list[tuple[str, Token]], context: Context) -> None:
    fields = tuple(verb.fields(context)) if verb.fields else ()
    context.args["fields"] = {}
    seen: set[str] = set()
    for key, value in pairs:
        param, field = named(verb, "pair", key), find_field(fields, key)
        # A game's field goes before what every verb takes, as in `kind_of_pair`.
        if param and (param in verb.params or not field):
            name, context.args[param.name] = param.name, _read_pair(verb, param, value, context)
        elif field:
            name, context.args["fields"][field.id] = field.id, _read_field(verb, field, value.text)
        elif flag := named(verb, "flag", key):
            name, context.args[flag.name] = flag.name, YES_NO.read(value.text)
        else:
            known = [each.name for each in all_params(verb) if each.form == "pair"]
            raise unknown_field(key, [*known, *(field.id for field in fields)])
        if name in seen:
            raise Malformed(_("“{name}=” is given twice.", name=name))
        seen.add(name)


def _read_field(verb: Verb, field: Field, text: str) -> Any:
    return ((verb.rule and to_roll(field.id, field.kind, text)) or field.read(text)) if text else None


def _read_pair(verb: Verb, param: Param, value: Token, context: Context) -> Any:
    if not value.text:
        raise Malformed(_("“{name}=” needs a value.", name=own_name(param)))
    try:
        return read_words(verb, param, [value], context)
    except Malformed as error:
        raise Malformed(joined(own_name(param), error.reason, by=": ")) from None


def _require_none_left(verb: Verb, words: list[Token], context: Context) -> None:
    if words:
        reason = _("“{word}” is one word too many.", word=shorten(words[0].text))
        flags = [param.name for param in all_params(verb) if param.form == "flag"]
        raise Malformed(_with_example(verb, with_suggestion(reason, words[0].text, flags), context))


def _missing(verb: Verb, param: Param, context: Context) -> Malformed:
    return Malformed(_with_example(verb, _("{what} is missing.", what=param.shown or param.name), context))


def _with_example(verb: Verb, reason: Text, context: Context) -> Text:
    if not (verb.example or verb.params):
        return reason  # Its usage would be only the word that was just typed.
    example = _("For example: {line}", line=own_example(verb, context)) if verb.example else usage(verb)
    return joined(reason, example, by=" ")
