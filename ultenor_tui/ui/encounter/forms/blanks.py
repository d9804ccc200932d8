"""A verb's parameters and fields as blanks, read from an unfinished line and written back as a whole one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ultenor_tui.commands.argument_matching import match_words, raw_of, split_flags, text_of
from ultenor_tui.commands.params import named, own_name, positional
from ultenor_tui.commands.tokens import Token, tokenise
from ultenor_tui.core.rules.command import quote
from ultenor_tui.core.rules.verbs import Context, Verb
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.values.arguments import Param
from ultenor_tui.core.values.fields import Field, find_field
from ultenor_tui.core.values.kinds import YES_NO, Kind, OneOf, Wording
from ultenor_tui.ui.encounter.forms.choices import Choice
from ultenor_tui.ui.text.voice import Voice


@dataclass(eq=False)
class Blank:
    param: Param
    label: str
    text: str = ""
    usual: str = ""
    """What holds while it is empty."""
    choices: list[Choice] = field(default_factory=list)
    given: Choice | None = None
    """What the form opened with, and just how its line had it."""
    source: Field | None = None
    """The field that it sets, unless it is one of the verb's own parameters."""
    may_clear: bool = False
    """Left empty, it takes the field's value away."""

    @property
    def kind(self) -> Kind:
        return YES_NO if self.param.form == "flag" else self.param.kind

    @property
    def is_word(self) -> bool:
        return self.param.form in ("word", "rest")

    @property
    def is_missing(self) -> bool:
        return self.is_word and not self.param.optional and not self.text.strip()

    @property
    def choice(self) -> Choice | None:
        """The one that its text names. In a closed set, a beginning is enough."""
        key = fold(self.text)
        exact = (each for each in self.choices if key in (fold(each.label), fold(each.value)))
        is_closed = isinstance(self.kind, OneOf) and not self.kind.find(self.text)
        starting = [each for each in self.choices if is_closed and fold(each.label).startswith(key)]
        if not key:
            return None
        same = next((each for each in self.choices if each.label == self.text), None)
        return same or next(exact, starting[0] if len(starting) == 1 else None)

    def written(self, verb: Verb, fields: Sequence[Field]) -> str:
        """Its part of the line. A word goes in as typed, so one blank may hold all the rest of a command."""
        param, text = self.param, self.text.strip()
        name = param.name if param.name.isidentifier() else quote(param.name)
        if not text:
            return f"{name}=" * self.may_clear
        if self.given and text == self.given.label:
            value = self.given.value
        elif choice := self.choice:
            value = quote(choice.value)
        elif self.is_word:
            value = text
        else:
            keywords = [_is_keyword(verb, fields, token) for token in tokenise(text)]
            is_syntax = any(keywords) and not isinstance(self.kind, Wording)
            if is_syntax and keywords[0]:
                return text
            value = text if is_syntax else quote(text)
        if param.form == "flag" and (answer := YES_NO.find(value)):
            return name * answer.value
        return " ".join([*param.after[:1], value]) if self.is_word else f"{name}={value}"


def _is_keyword(verb: Verb, fields: Sequence[Field], token: Token) -> bool:
    if token.key is None:
        return named(verb, "flag", token.raw) is not None
    return bool(named(verb, "pair", token.key) or find_field(fields, token.key))


def blank_for(param: Param, voice: Voice) -> Blank:
    usual = False if param.form == "flag" else param.default
    blank = Blank(param, _label(param, voice))
    blank.usual = "" if usual is None else voice(blank.kind.show(usual))
    return blank


def field_blank(source: Field, voice: Voice) -> Blank:
    return Blank(Param(source.id, source.kind, "pair"), voice(source.label), source=source)


def _label(param: Param, voice: Voice) -> str:
    """Without a label, a word goes by its placeholder and any other by its name in that language."""
    if param.label:
        return voice(param.label)
    shown = voice(param.shown)
    is_a_name = param.form in ("word", "rest") and len(shown) > 1 and not set(shown) & set("|,;")
    return (shown if is_a_name else voice(own_name(param))).replace("_", " ").capitalize()


def fill_in(blanks: list[Blank], verb: Verb, line: str, context: Context, voice: Voice) -> Blank | None:
    """Shares the line out among the blanks, adding any that it needs. Gives the one that it stops in."""
    tokens = tokenise(line)[1:]
    words, flags = split_flags(verb, [token for token in tokens if token.key is None], context)
    fields = tuple(verb.fields(context)) if verb.fields else ()
    open_blank = None

    def blank_of(param: Param) -> Blank:
        if not (found := next((each for each in blanks if each.param.name == param.name), None)):
            blanks.append(found := blank_for(param, voice))
        return found

    def give(blank: Blank, typed: list[Token]) -> None:
        nonlocal open_blank
        blank.text = text_of(typed)
        blank.given = Choice(blank.text, raw_of(typed))
        if typed[-1].end == len(line):
            open_blank = blank

    for param, matched in match_words(positional(verb), words, context):
        if param and matched:
            give(blank_of(param), matched)
    for flag in flags:
        blank_of(flag).text = voice(YES_NO.show(True))
    for token in tokens:
        if token.key is not None:
            param, source = named(verb, "pair", token.key), find_field(fields, token.key)
            if source and param not in verb.params:
                give(blank_of(field_blank(source, voice).param), [token])
            elif param := param or named(verb, "flag", token.key):
                give(blank_of(param), [token])
    return open_blank


def line_of(verb: Verb, blanks: Iterable[Blank], fields: Sequence[Field]) -> str:
    """Words in the verb's order, then flags, then pairs, of which an empty one must come last."""
    words = [param.name for param in positional(verb)]

    def place(blank: Blank) -> int:
        if blank.is_word:
            return words.index(blank.param.name)
        return len(words) + (blank.param.form == "pair") + blank.may_clear

    parts = (blank.written(verb, fields) for blank in sorted(blanks, key=place))
    return " ".join([verb.name, *filter(None, parts)])
