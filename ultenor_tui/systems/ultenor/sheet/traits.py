"""What can be tested: attributes, secondary attributes and skills."""

from typing import NamedTuple

from ultenor_tui.core.values.kinds import Member, OneOf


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
    _attribute("forca", "Força", "strength", "force", "for", "str"),
    _attribute("agilidade", "Agilidade", "agility", "agilité", "agi"),
    _attribute("intelecto", "Intelecto", "intellect", "int"),
    _attribute("porte", "Porte", "presence", "prestance"),
    _attribute("percepcao", "Percepção", "perception", "per"),
)
SAVES = (
    _attribute("vigor", "Vigor", "vigour", "vigueur"),
    _attribute("fibra", "Fibra", "grit", "cran"),
    _attribute("reflexos", "Reflexos", "reflexes"),
    _attribute("autocontrole", "Autocontrole", "self-control", "sang-froid"),
)
SKILLS = (
    Trait("luta", "Luta Corporal", "forca", ("brawl", "lutte")),
    Trait("arte_marcial", "Arte Marcial", "forca", ("martial arts", "arts martiaux")),
    Trait("escalar", "Escalar", "forca", ("climb", "escalade")),
    Trait("pular", "Pular", "forca", ("jump", "saut")),
    Trait("corte", "Corte", "agilidade", ("slashing", "tranchant")),
    Trait("perfuracao", "Perfuração", "agilidade", ("piercing", "estoc")),
    Trait("arco", "Arco", "agilidade", ("archery", "tir", "combate de alcance")),
    Trait("desvio", "Desvio", "agilidade", ("dodge", "esquive")),
    Trait("bloqueio", "Bloqueio", "agilidade", ("block", "parade", "bloqueio com armas")),
    Trait("cavalgar", "Cavalgar", "agilidade", ("ride", "équitation")),
    Trait("camuflagem", "Camuflagem", "agilidade", ("camouflage",)),
    Trait("furtividade", "Furtividade", "agilidade", ("stealth", "discrétion")),
    Trait("acrobacia", "Acrobacia", "agilidade", ("acrobatics", "acrobatie")),
    Trait("intimidar", "Intimidar", "porte", ("intimidate", "intimidation")),
    Trait("inspirar", "Inspirar", "porte", ("inspire", "inspiration")),
    Trait("liderar", "Liderar", "porte", ("lead", "commandement")),
    Trait("dominio", "Domínio", "porte", ("dominate", "domination")),
    Trait("diplomacia", "Diplomacia", "porte", ("diplomacy", "diplomatie")),
    Trait("persuadir", "Persuadir", "porte", ("persuade", "persuasion")),
    Trait("insight", "Insight", "percepcao", ("intuição", "intuition")),
    Trait("investigacao", "Investigação", "percepcao", ("investigation", "enquête")),
    Trait("procurar", "Procurar", "percepcao", ("search", "fouille")),
    Trait("divino", "Divino", "intelecto", ("divine", "divin")),
    Trait("magia", "Magia", "intelecto", ("magic", "magie")),
    Trait("primeiros_socorros", "Primeiros Socorros", "intelecto", ("first aid", "premiers soins")),
    Trait("religioes", "Religiões", "intelecto", ("religions",)),
    Trait("culturas", "Culturas", "intelecto", ("cultures",)),
    Trait("trabalhos_manuais", "Trabalhos Manuais", "intelecto", ("crafts", "artisanat")),
)
TRAITS = {trait.id: trait for trait in (*ATTRIBUTES, *SAVES, *SKILLS)}


def one_of(*traits: Trait) -> OneOf:
    return OneOf(*(Member(trait.id, trait.label, trait.names) for trait in traits))
