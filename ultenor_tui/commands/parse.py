"""Reads a command line against a verb's declaration."""

from collections.abc import Iterable
from typing import Any

from ultenor_tui.commands.dealing import deal, split_flags, text_of, wholes, with_whole_names
from ultenor_tui.commands.params import all_params, named, positional, usage
from ultenor_tui.commands.tokens import Token, require_closed_quotes, tidy, tokenise, unquote
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.fields import find_field, unknown_field
from ultenor_tui.core.kinds import YES_NO
from ultenor_tui.core.spelling import fold_key, shorten, with_suggestion
from ultenor_tui.core.state import Combatant, State
from ultenor_tui.core.text import Text, _, joined
from ultenor_tui.core.verbs import Call, Context, Lookup, Param, Verb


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
            _read_tokens(verb, list(with_whole_names(verb, tokenise(rest), context)), context)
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


def _read_rest(verb: Verb, rest: str, context: Context) -> None:
    param = verb.params[0]
    tokens = tokenise(rest)
    if len(tokens) == 1 and rest[0] in '"“' and rest[-1] in '"”':
        rest = unquote(rest)
    if rest:
        context.args[param.name] = read_value(param, rest, context)
    elif not param.optional:
        raise _missing(verb, param)


def _read_tokens(verb: Verb, tokens: list[Token], context: Context) -> None:
    words, flags = split_flags(verb, [token for token in tokens if token.key is None], context)
    context.args |= {flag.name: True for flag in flags}
    for param, dealt in deal(positional(verb), words, context):
        if param is None:
            _require_none_left(verb, dealt)
        elif dealt and param.many:
            texts = wholes(param, dealt, context)
            context.args[param.name] = [read_value(param, text, context) for text in texts]
        elif dealt:
            context.args[param.name] = read_value(param, text_of(dealt), context)
        elif not param.optional:
            raise _missing(verb, param)
    _read_pairs(verb, [(token.key, token.text) for token in tokens if token.key is not None], context)


def _read_pairs(verb: Verb, pairs: list[tuple[str, str]], context: Context) -> None:
    fields = tuple(verb.fields(context)) if verb.fields else ()
    context.args["fields"] = {}
    seen: set[str] = set()
    for key, text in pairs:
        param, field = named(verb, "pair", key), find_field(fields, key)
        # A game's field goes before what every verb takes: `des=` may be a statistic as well as dice.
        if param and (param in verb.params or not field):
            name, context.args[param.name] = param.name, _read_pair(param, text, context)
        elif field:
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


def _require_none_left(verb: Verb, words: list[Token]) -> None:
    if words:
        reason = _("“{word}” is one word too many.", word=shorten(words[0].text))
        flags = [param.name for param in all_params(verb) if param.form == "flag"]
        raise Malformed(_with_example(verb, with_suggestion(reason, words[0].text, flags)))


def _missing(verb: Verb, param: Param) -> Malformed:
    return Malformed(_with_example(verb, _("{what} is missing.", what=param.shown or param.name)))


def _with_example(verb: Verb, reason: Text) -> Text:
    if not (verb.example or verb.params):
        return reason  # Its usage would be only the word that was just typed.
    example = _("For example: {line}", line=verb.example) if verb.example else usage(verb)
    return joined(reason, example, by=" ")
