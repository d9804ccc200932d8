"""What can be tested: attributes, secondary attributes and skills."""

from typing import NamedTuple

from ultenor_tui.api.kinds import Member, OneOf


class Trait(NamedTuple):
    id: str
    label: str
    attribute: str
    """The attribute that a test of it uses: its own id, unless it is a skill."""
    names: tuple[str, ...] = ()

    @property
    def is_skill(self) -> bool:
        return self.id != self.attribute

    @property
    def is_save(self) -> bool:
        return self in SAVES


def _attribute(id_: str, label: str, *names: str) -> Trait:
    return Trait(id_, label, id_, names)


ATTRIBUTES = (
    _attribute("forca", "Força", "strength", "for", "str"),
    _attribute("agilidade", "Agilidade", "agility", "agi"),
    _attribute("intelecto", "Intelecto", "intellect", "int"),
    _attribute("porte", "Porte", "presence"),
    _attribute("percepcao", "Percepção", "perception", "per"),
)
SAVES = (
    _attribute("vigor", "Vigor", "vigour"),
    _attribute("fibra", "Fibra", "grit"),
    _attribute("reflexos", "Reflexos", "reflexes"),
    _attribute("autocontrole", "Autocontrole", "self-control"),
)
SKILLS = (
    Trait("luta", "Luta Corporal", "forca", ("brawl",)),
    Trait("arte_marcial", "Arte Marcial", "forca", ("martial arts",)),
    Trait("escalar", "Escalar", "forca", ("climb",)),
    Trait("pular", "Pular", "forca", ("jump",)),
    Trait("corte", "Corte", "agilidade", ("slashing",)),
    Trait("perfuracao", "Perfuração", "agilidade", ("piercing",)),
    Trait("arco", "Arco", "agilidade", ("archery",)),
    Trait("desvio", "Desvio", "agilidade", ("dodge",)),
    Trait("bloqueio", "Bloqueio", "agilidade", ("block",)),
    Trait("cavalgar", "Cavalgar", "agilidade", ("ride",)),
    Trait("camuflagem", "Camuflagem", "agilidade", ("camouflage",)),
    Trait("furtividade", "Furtividade", "agilidade", ("stealth",)),
    Trait("acrobacia", "Acrobacia", "agilidade", ("acrobatics",)),
    Trait("intimidar", "Intimidar", "porte", ("intimidate", "intimidation")),
    Trait("inspirar", "Inspirar", "porte", ("inspire",)),
    Trait("liderar", "Liderar", "porte", ("lead",)),
    Trait("dominio", "Domínio", "porte", ("dominate",)),
    Trait("diplomacia", "Diplomacia", "porte", ("diplomacy",)),
    Trait("persuadir", "Persuadir", "porte", ("persuade",)),
    Trait("insight", "Insight", "percepcao", ("intuition",)),
    Trait("investigacao", "Investigação", "percepcao", ("investigation",)),
    Trait("procurar", "Procurar", "percepcao", ("search",)),
    Trait("divino", "Divino", "intelecto", ("divine",)),
    Trait("magia", "Magia", "intelecto", ("magic",)),
    Trait("primeiros_socorros", "Primeiros Socorros", "intelecto", ("first aid",)),
    Trait("religioes", "Religiões", "intelecto", ("religions",)),
    Trait("culturas", "Culturas", "intelecto", ("cultures",)),
    Trait("trabalhos_manuais", "Trabalhos Manuais", "intelecto", ("crafts",)),
)
TRAITS = {trait.id: trait for trait in (*ATTRIBUTES, *SAVES, *SKILLS)}


def one_of(*traits: Trait) -> OneOf:
    return OneOf(*(Member(trait.id, trait.label, trait.names) for trait in traits), called="field")
