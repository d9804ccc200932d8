"""Command lines in each viewer's language, which mean the same to the parser."""

from collections.abc import Iterator

from ultenor_tui.commands.argument_matching import is_keyword, kind_of_pair, match_words, split_flags, text_of
from ultenor_tui.commands.params import ends_in_text, named, own_name, positional
from ultenor_tui.commands.tokens import Token, tokenise
from ultenor_tui.core.rules.verbs import Context, Verb
from ultenor_tui.core.text.words import Words, example_text, joined, keyword
from ultenor_tui.core.values.arguments import Param
from ultenor_tui.core.values.fields import Field, find_field

Change = tuple[int, int, Words]
"""Where a stretch of the line starts and ends, and what takes its place."""


def own_line(verb: Verb | None, line: str, context: Context) -> Words:
    """The line, which may be unfinished, with its keywords translated. Names and text stay as they are."""
    return _changed(line, _changes(verb, tokenise(line), context, is_example=False)) if verb else line


def own_example(verb: Verb, context: Context) -> Words:
    return _changed(verb.example, _changes(verb, tokenise(verb.example), context, is_example=True))


def own_pair_name(verb: Verb, param: Param, context: Context) -> Words:
    """Never one that a field would take for its own, as DES does `dés=`."""
    fields = tuple(verb.fields(context)) if verb.fields and param not in verb.params else ()
    return keyword(param.name, (name for name in param.names if not find_field(fields, name)))


def own_field_name(field: Field) -> Words:
    """A game's own term is the same in every language."""
    return field.id if isinstance(field.label, str) else keyword(field.id, field.names)


def _changed(line: str, changes: Iterator[Change]) -> Words:
    parts: list[Words] = []
    done = 0
    for start, end, words in sorted(changes, key=lambda change: change[0]):
        parts += [line[done:start], words]
        done = end
    return joined(*parts, line[done:], by="")


def _changes(verb: Verb, tokens: list[Token], context: Context, is_example: bool) -> Iterator[Change]:
    if not tokens:
        return
    first, *rest = tokens
    if first.raw == verb.name:
        yield first.start, first.end, keyword(verb.name, verb.names)
    if ends_in_text(verb):
        if is_example and rest and verb.params[0].form == "rest":
            yield rest[0].start, rest[-1].end, example_text(text_of(rest))
        return
    yield from _words(verb, [token for token in rest if token.key is None], context, is_example)
    for token in rest:
        if token.key is not None:
            yield from _pair(verb, token.key, token, context)


def _words(verb: Verb, words: list[Token], context: Context, is_example: bool) -> Iterator[Change]:
    kept, _flags = split_flags(verb, words, context)
    for word in words:
        if word not in kept and (flag := named(verb, "flag", word.text)):
            yield word.start, word.end, own_name(flag)
    for param, matched in match_words(positional(verb), kept, context):
        if param is None:
            break
        if kept and is_keyword(param, kept[0]):
            yield kept[0].start, kept[0].end, keyword(param.after[0], param.after[1:])
            kept = kept[1:]
        kept = kept[len(matched) :]
        if is_example and param.spills and matched:
            yield matched[0].start, matched[-1].end, example_text(text_of(matched))
        elif param.many or len(matched) == 1:
            yield from ((w.start, w.end, param.kind.in_own_words(w.raw)) for w in matched if not w.quoted)


def _pair(verb: Verb, key: str, token: Token, context: Context) -> Iterator[Change]:
    param = named(verb, "pair", key)
    field = find_field(verb.fields(context), key) if verb.fields and param not in verb.params else None
    value_start = token.end - len(token.raw)
    name = own_field_name(field) if field else own_pair_name(verb, param, context) if param else None
    if name:
        yield token.start, value_start, joined(name, "=", by="")
    if token.raw and not token.quoted:
        yield value_start, token.end, kind_of_pair(verb, key, context).in_own_words(token.raw)
