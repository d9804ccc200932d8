"""The fight from the page's examples, to which a test adds what it needs."""

from tests.fights import Fight


def fight(script="", ze="", thief="", options=""):
    return Fight(
        f"""
        {options and "option " + options}
        add Zé side=heroes agi=68 jet=86 qi=56 dm=20
        add Ladrão agi=45 con=64 esf=64 pv=90 mercy=8
        {ze and "set Zé " + ze}
        {thief and "set Ladrão " + thief}
        start
        {script}
        """,
        "jeitinho",
    )


def pv(played, name="Ladrão"):
    return played.sheet(name)["pv"]


def needs(played):
    return [(roll["compare"], roll["needed"]) for roll in played.rolls]
