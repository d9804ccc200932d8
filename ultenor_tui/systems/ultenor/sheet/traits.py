"""What can be tested: attributes, secondary attributes and skills. Each is a field of the sheet."""

from typing import TypeAlias

from ultenor_tui.api.kinds import Member, OneOf, Whole
from ultenor_tui.api.sheets import Field, Fields
from ultenor_tui.api.words import _
from ultenor_tui.systems.ultenor.sheet.ranks import RANK

SCORE = Whole(0, 99)


class Attribute(Field[int], frozen=True, kw_only=True):
    is_save: bool = False

    @property
    def attribute(self) -> "Attribute":
        return self


class Skill(Field[str], frozen=True, kw_only=True):
    attribute: Attribute
    """The one that a test of it uses."""
    is_save = False


Trait: TypeAlias = Attribute | Skill


def _attribute(label: str, *names: str) -> Attribute:
    return Attribute("", label, SCORE, 5, names, _("Attributes"), house=True)


def _save(label: str, *names: str) -> Attribute:
    return Attribute("", label, SCORE, 6, names, _("Secondary attributes"), house=True, is_save=True)


def skill(label: str, attribute: Attribute, *names: str, id_: str = "") -> Skill:
    return Skill(id_, label, RANK, "none", names, _("Skills"), attribute.label, attribute=attribute)


class Attributes(Fields):
    forca = _attribute("Força", "strength", "for", "str")
    agilidade = _attribute("Agilidade", "agility", "agi")
    intelecto = _attribute("Intelecto", "intellect", "int")
    porte = _attribute("Porte", "presence")
    percepcao = _attribute("Percepção", "perception", "per")
    vigor = _save("Vigor", "vigour")
    fibra = _save("Fibra", "grit")
    reflexos = _save("Reflexos", "reflexes")
    autocontrole = _save("Autocontrole", "self-control")


class Skills(Fields):
    luta = skill("Luta Corporal", Attributes.forca, "brawl")
    arte_marcial = skill("Arte Marcial", Attributes.forca, "martial arts")
    escalar = skill("Escalar", Attributes.forca, "climb")
    pular = skill("Pular", Attributes.forca, "jump")
    corte = skill("Corte", Attributes.agilidade, "slashing")
    perfuracao = skill("Perfuração", Attributes.agilidade, "piercing")
    arco = skill("Arco", Attributes.agilidade, "archery")
    desvio = skill("Desvio", Attributes.agilidade, "dodge")
    bloqueio = skill("Bloqueio", Attributes.agilidade, "block")
    cavalgar = skill("Cavalgar", Attributes.agilidade, "ride")
    camuflagem = skill("Camuflagem", Attributes.agilidade, "camouflage")
    furtividade = skill("Furtividade", Attributes.agilidade, "stealth")
    acrobacia = skill("Acrobacia", Attributes.agilidade, "acrobatics")
    intimidar = skill("Intimidar", Attributes.porte, "intimidate", "intimidation")
    inspirar = skill("Inspirar", Attributes.porte, "inspire")
    liderar = skill("Liderar", Attributes.porte, "lead")
    dominio = skill("Domínio", Attributes.porte, "dominate")
    diplomacia = skill("Diplomacia", Attributes.porte, "diplomacy")
    persuadir = skill("Persuadir", Attributes.porte, "persuade")
    insight = skill("Insight", Attributes.percepcao, "intuition")
    investigacao = skill("Investigação", Attributes.percepcao, "investigation")
    procurar = skill("Procurar", Attributes.percepcao, "search")
    divino = skill("Divino", Attributes.intelecto, "divine")
    magia = skill("Magia", Attributes.intelecto, "magic")
    primeiros_socorros = skill("Primeiros Socorros", Attributes.intelecto, "first aid")
    religioes = skill("Religiões", Attributes.intelecto, "religions")
    culturas = skill("Culturas", Attributes.intelecto, "cultures")
    trabalhos_manuais = skill("Trabalhos Manuais", Attributes.intelecto, "crafts")


ATTRIBUTES = {each.id: each for each in Attributes.declared if isinstance(each, Attribute)}
PRIMARY = [each for each in ATTRIBUTES.values() if not each.is_save]
SAVES = [each for each in ATTRIBUTES.values() if each.is_save]
SKILLS = [each for each in Skills.declared if isinstance(each, Skill)]


def one_of(*traits: Trait) -> OneOf[str]:
    """Reads as the id of one of them."""
    return OneOf(*(Member(trait.id, trait.label, trait.names) for trait in traits), called="field")
