"""The parameters that a verb takes beyond its own, and how a verb's use is spelled out."""

from ultenor_tui.commands.names import Whom
from ultenor_tui.core.rules.questions import RESULT
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.spelling import fold_key
from ultenor_tui.core.text.words import Words, _, joined, keyword
from ultenor_tui.core.values.arguments import Arguments, Param, pair
from ultenor_tui.core.values.kinds import Kind, Several, Wording

_FIGURE = Wording(8)


class CommonArgs(Arguments):
    dice = pair(Several(_FIGURE), _("FACES"))
    by = pair(Whom(standing=True), _("NAMES"))
    total = pair(Several(_FIGURE), "N")
    result = pair(Several(RESULT), _("pass|fail"))


DICE, BY, TOTAL, OUTCOME = CommonArgs.declared
FORCE, FREE, MOD = Arguments.force, Arguments.free, Arguments.mod


def all_params(verb: Verb) -> tuple[Param, ...]:
    acting = (BY, FREE) if verb.acts else ()
    testing = (TOTAL, OUTCOME, MOD) if verb.tests else ()
    return (*verb.params, *acting, *testing, *((DICE, FORCE) if verb.rule else ()))


def positional(verb: Verb) -> list[Param]:
    return [param for param in verb.params if param.form in ("word", "rest")]


def ends_in_text(verb: Verb) -> bool:
    """Whether the rest of its line is taken as it was typed, after one word at most."""
    return any(param.form == "rest" for param in verb.params[:2])


def named(verb: Verb, form: str, word: str) -> Param | None:
    """The flag or the pair that the word names."""
    key = fold_key(word)
    params = (param for param in all_params(verb) if param.form == form)
    return next((param for param in params if key in map(fold_key, (param.name, *param.names))), None)


def own_name(param: Param) -> Words:
    return keyword(param.name, param.names)


def placeholder(param: Param) -> Words:
    shown = param.shown or _choices(param.kind) or "N"
    if param.form == "flag":
        return joined("[", own_name(param), "]", by="")
    if param.form == "pair":
        return joined("[", own_name(param), "=", shown, "]", by="")
    before = (keyword(param.after[0], param.after[1:]), " ") if param.after else ()
    words = joined(*before, shown, "…" if param.many else "", by="")
    return joined("[", words, "]", by="") if param.optional else words


def _choices(kind: Kind) -> Words:
    choices = [kind.in_own_words(each.text) for each in kind.suggestions()]
    return joined(*choices, by="|") if choices else ""


def usage(verb: Verb) -> Words:
    fields = _("[FIELD=VALUE…]") if verb.fields else ""
    return joined(keyword(verb.name, verb.names), *map(placeholder, verb.params), fields, by=" ")
