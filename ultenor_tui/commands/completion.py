"""What could come next on a half-typed line."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from ultenor_tui.commands.argument_matching import is_keyword, kind_of_pair, match_words, split_flags, text_of
from ultenor_tui.commands.names import Who
from ultenor_tui.commands.own_words import own_field_name, own_pair_name
from ultenor_tui.commands.params import all_params, ends_in_text, named, own_name, positional
from ultenor_tui.commands.parse import Vocabulary, read_value
from ultenor_tui.commands.tokens import Token, tokenise
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import quote
from ultenor_tui.core.rules.verbs import Context, Lookup, Verb
from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.spelling import fold, fold_key
from ultenor_tui.core.text.words import Words, keyword
from ultenor_tui.core.values.arguments import Param
from ultenor_tui.core.values.kinds import Kind, Suggestion

MOST_OFFERED = 40
_ENGLISH = Translator()


class Completion(Struct, frozen=True):
    start: int
    """Where the text that a suggestion replaces begins."""
    suggestions: tuple[Suggestion, ...]
    """Each as it is to be typed, with the space that follows it."""
    verb: Verb | None = None
    param: Param | None = None
    """The one being typed."""


class _Offer(NamedTuple):
    """A word in each way that it may be offered, the better first."""

    spellings: tuple[Words, ...]
    ending: str = " "
    note: Words = ""
    may_need_quotes: bool = False


def complete(
    vocabulary: Vocabulary, line: str, context: Context, say: Callable[[Words], str] = _ENGLISH
) -> Completion:
    """`say` is the viewer's translator. A word is offered in English only if their own does not match."""
    matching = partial(_matching, say)
    tokens = tokenise(line)
    is_typing = bool(tokens) and tokens[-1].end == len(line)
    last = tokens.pop() if is_typing else Token("", None, False, len(line), len(line))
    if not tokens:
        # Those that have a key are the ones most used, and a narrow screen shows only the first few.
        verbs = sorted(vocabulary.verbs, key=lambda verb: not verb.key)
        return Completion(last.start, matching(map(_verb_names, verbs), last.text), vocabulary.find(line))
    verb = vocabulary.find(tokens[0].text)
    if verb is None:
        return Completion(last.start, (), None, None)
    if ends_in_text(verb) and (verb.params[0].form == "rest" or tokens[1:]):
        return Completion(last.start, (), verb, next(each for each in verb.params if each.form == "rest"))
    context.args, context.verbs = {}, vocabulary.verbs
    open_params = _open_params(verb, [token for token in tokens[1:] if token.key is None], context)
    if last.key is not None:
        param = named(verb, "pair", last.key)
        values = _values(kind_of_pair(verb, last.key, context), context)
        return Completion(line.index("=", last.start) + 1, matching(values, last.text), verb, param)
    offers = _next_words(verb, open_params, tokens, context)
    typing = next((param for param in open_params if not last.text or param.kind.fits(last.text)), None)
    return Completion(last.start, matching(offers, last.text), verb, typing)


def _verb_names(verb: Verb) -> _Offer:
    return _Offer((keyword(verb.name, verb.names), verb.name, *verb.names), note=verb.summary)


def _open_params(verb: Verb, words: list[Token], context: Context) -> list[Param]:
    """The positional parameters that the next word could fill, up to the first that is required."""
    unfilled: list[Param] = []
    words = split_flags(verb, words, context)[0]
    for param in positional(verb):
        if param.after and len(words) == 1 and is_keyword(param, words[0]):
            return [Param(param.name, param.kind, shown=param.shown)]
        matched = words[:1] if param.spills else next(match_words([param], words, context))[1]
        words = words[len(matched) + bool(param.after and matched) :]
        if param.many:
            unfilled = [param]
        elif matched:
            unfilled = []
            _remember_names(param, matched, context)
        else:
            unfilled.append(param)
        if not matched and not param.optional:
            break
    return unfilled


def _remember_names(param: Param, words: list[Token], context: Context) -> None:
    """What a later parameter offers may depend on who was named, as their weapons do."""
    if isinstance(param.kind, Who):
        with suppress(Refusal):
            context.args[param.name] = read_value(param, text_of(words), context)


def _next_words(
    verb: Verb, open_params: list[Param], tokens: list[Token], context: Context
) -> Iterator[_Offer]:
    for param in open_params:
        if param.after:
            yield _Offer((keyword(param.after[0], param.after[1:]), param.after[0]))
        else:
            yield from _values(param.kind, context)
    if any(not param.optional and not param.many for param in open_params):
        return
    used = {fold_key(token.key or token.text) for token in tokens[1:]}
    unused = [
        param for param in all_params(verb) if used.isdisjoint(map(fold_key, (param.name, *param.names)))
    ]
    yield from _keywords(verb, [param for param in unused if param in verb.params], context)
    for field in verb.fields(context) if verb.fields else ():
        if used.isdisjoint(map(fold_key, (field.id, *field.names))):
            yield _Offer(
                (own_field_name(field), field.id),
                "=",
                field.label,
                may_need_quotes=not field.id.isidentifier(),
            )
    yield from _keywords(verb, [param for param in unused if param not in verb.params], context)


def _keywords(verb: Verb, params: list[Param], context: Context) -> Iterator[_Offer]:
    for param in params:
        if param.form == "pair":
            yield _Offer((own_pair_name(verb, param, context), param.name), "=")
        elif param.form == "flag":
            yield _Offer((own_name(param), param.name))


def _values(kind: Kind, context: Context) -> Iterator[_Offer]:
    for text, note in kind.offer(context) if isinstance(kind, Lookup) else kind.suggestions():
        is_figure = text.isalnum() and text[0].isdigit()  # such as 10min, which no keyword is
        yield _Offer((kind.in_own_words(text), text), note=note, may_need_quotes=not is_figure)


def _matching(say: Callable[[Words], str], offers: Iterable[_Offer], typed: str) -> tuple[Suggestion, ...]:
    def suggested(offer: _Offer) -> Suggestion | None:
        spellings = (each if isinstance(each, str) else say(each) for each in offer.spellings)
        text = next((each for each in spellings if fold(each).startswith(key)), None)
        if text is None:
            return None
        return Suggestion((quote(text) if offer.may_need_quotes else text) + offer.ending, offer.note)

    key = fold(typed)
    return tuple(islice(filter(None, map(suggested, offers)), MOST_OFFERED))
