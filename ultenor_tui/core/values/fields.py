"""Declared values: the fields of a sheet or a weapon, and the options of an encounter."""

from collections.abc import Iterable

from msgspec import Struct

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.state.state import Combatant, State, Value
from ultenor_tui.core.text.spelling import fold_key, shorten, with_suggestion
from ultenor_tui.core.text.words import Words, _, joined
from ultenor_tui.core.values.kinds import ON_OFF, Kind, Member, OneOf, Wording


class Field(Struct, frozen=True):
    id: str
    label: Words
    kind: Kind
    default: Value = None
    names: tuple[str, ...] = ()
    """Other ways to type it, in any language. A label that is a game's own term is one already."""
    section: Words = ""
    """The heading under which the sheet shows it."""
    summary: Words = ""
    public: bool = False
    """Players may see it on a foe."""
    house: bool = False
    """No source gives its default."""
    passing: bool = False
    """Play changes it, as wounds do, so a copy kept in the library leaves it out."""

    def on(self, who: Combatant) -> Value:
        return who.sheet.get(self.id, self.default)

    def of(self, state: State) -> Value:
        """Its value as an option."""
        return state.options.get(self.id, self.default)

    def read(self, text: str) -> Value:
        try:
            return self.kind.read(text)
        except Malformed as error:
            raise Malformed(joined(self.id, error.reason, by=": ")) from None

    def answers_to(self, name: str) -> bool:
        own_term = (self.label,) if isinstance(self.label, str) else ()
        return fold_key(name) in map(fold_key, (self.id, *self.names, *own_term))


def find_field(fields: Iterable[Field], name: str) -> Field | None:
    """By id before any other name, so that an alias never shadows a field."""
    fields, key = tuple(fields), fold_key(name)
    by_id = next((field for field in fields if fold_key(field.id) == key), None)
    return by_id or next((field for field in fields if field.answers_to(name)), None)


def unknown_field(name: str, known: Iterable[str]) -> Malformed:
    return Malformed(with_suggestion(_("“{name}=” means nothing here.", name=shorten(name)), name, known))


BASE_SIZES = {"small": 2, "medium": 3, "large": 5, "huge": 8}
# Other games' scales go further both ways, and take the nearest size.
_TINY = (
    "tiny", "very small", "diminutive", "minuscule", "très petit", "très petite", "infime",
    "minúsculo", "minúscula", "miúdo", "miúda", "diminuto", "diminuta", "muito pequeno", "muito pequena",
)  # fmt: skip
_GARGANTUAN = (
    "very large", "enormous", "gigantic", "gargantuan", "colossal", "colossale", "très grand", "très grande",
    "immense", "gigantesque", "gargantuesque", "muito grande", "gigantesco", "gigantesca", "descomunal",
)  # fmt: skip
SIZE = Field(
    "size",
    _("Size"),
    OneOf(
        Member("small", _("small"), ("pequeno", "pequena", "petit", "petite", *_TINY)),
        Member("medium", _("medium"), ("médio", "média", "moyen", "moyenne")),
        Member("large", _("large"), ("grande", "grand", "big")),
        Member("huge", _("huge"), ("enorme", "imenso", "imensa", *_GARGANTUAN)),
    ),
    "medium",
    names=("tamanho", "taille"),
    public=True,
)
NOTES = Field("notes", _("Notes"), Wording(4000, may_be_empty=True), names=("notas", "note", "obs"))

REAL_DICE = Field(
    "real_dice",
    _("Real dice"),
    OneOf(
        Member("heroes", _("heroes"), ("heróis", "héros")),
        Member("all", _("everyone"), ("todos", "tous")),
        Member("none", _("nobody"), ("nenhum", "ninguém", "aucun", "personne")),
        Member("foes", _("foes"), ("inimigos", "ennemis")),
    ),
    "heroes",
    names=("dados_reais", "vrais_dés"),
    summary=_("Whose rolls are typed in from real dice. The app rolls the rest."),
)
TABLE = Field(
    "table",
    _("Table"),
    OneOf(
        Member("virtual", _("on screen"), ("virtuelle", "screen")),
        Member("physical", _("real miniatures"), ("física", "physique")),
    ),
    "virtual",
    names=("mesa",),
    summary=_("With real miniatures, distance refuses nothing and a move needs no destination."),
)
FOG = Field(
    "fog",
    _("Fog"),
    ON_OFF,
    False,
    names=("névoa", "brouillard"),
    summary=_("Players see only what some hero sees, and remember the ground."),
)
ODDS = Field(
    "odds",
    _("Odds"),
    OneOf(
        Member("shown", _("shown"), ("visíveis", "visibles")),
        Member("hidden", _("withheld"), ("ocultas", "cachées")),
    ),
    "shown",
    names=("chances",),
    summary=_("Whether players are told what their own rolls need, and how likely that is."),
)
SHARED_OPTIONS = (REAL_DICE, TABLE, FOG, ODDS)
