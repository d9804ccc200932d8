"""The rules in brief, for the reference panel: a topic, its gist, and how its command starts."""

from ultenor_tui.core.text import Words, _

DIGEST: tuple[tuple[Words, tuple[tuple[Words, Words, str], ...]], ...] = (
    (
        _("Time and actions"),
        (
            (
                _("Initiative"),
                _(
                    "2d6 + Agilidade, once an encounter; Reflexos breaks ties. A round is 10 s, a Turno 3 "
                    "rounds."
                ),
                "start ",
            ),
            (
                _("Stealth"),
                _(
                    "Only the heroes roll. Once discovered the others join in, or all roll afresh if the "
                    "round has just turned."
                ),
                "start stealth",
            ),
            (
                _("Actions"),
                _(
                    "Two a round, reactions included. Each further one is at −2 more, moves 5 cm less and "
                    "owes a fatigue test."
                ),
                "act ",
            ),
            (_("Advance"), _("Up to twice the mobility, for two actions."), "advance "),
            (_("Long tasks"), _("One roll, and as many rounds, Turnos or days as you set."), "task "),
        ),
    ),
    (
        _("Tests"),
        (
            (
                _("The roll"),
                _(
                    "2d6 must reach 6 + difficulty − attribute. A complication adds 1, an advantage takes "
                    "1. Keep 10+ rare."
                ),
                "test ",
            ),
            (
                _("Difficulty"),
                _(
                    "Very easy 1–2, easy 3–4, moderate 5–6, hard 7–8, very hard 9–10, heroic 11–12; or the "
                    "opponent's attribute."
                ),
                "test ",
            ),
            (
                _("Ranks"),
                _(
                    "Green rerolls a 1; yellow the lower die. Blue adds a die for a 6, again and again; "
                    "orange two for a double 6; red one for every 6."
                ),
                "set ",
            ),
            (
                _("Degrees of success"),
                _("Optional: 13 tables, read by the margin of the roll."),
                "screen degrees",
            ),
            (_("Resisting"), _("For an action, Fibra against what the opponent's dice showed."), "resist "),
            (
                _("Saves"),
                _(
                    "Vigor, Fibra, Reflexos and Autocontrole are free to test. A spell's difficulty is its "
                    "caster's Intelecto. Poison and the like take save=, vs= and every=."
                ),
                "effect ",
            ),
        ),
    ),
    (
        _("Combat"),
        (
            (
                _("Attack"),
                _(
                    "Agilidade against Agilidade, at the rank of the weapon's skill. Cover is one "
                    "complication."
                ),
                "attack ",
            ),
            (
                _("Reactions"),
                _(
                    "After a hit, for an action: Desvio, Bloqueio or Luta Corporal against the attack's "
                    "dice. No missile can be grappled. react= sets a standing answer."
                ),
                "set ",
            ),
            (
                "Tiro de Reação",
                _(
                    "A shot out of turn. Dodging it takes an action: Reflexos against the shooter's "
                    "Agilidade."
                ),
                "shot ",
            ),
            (
                "Esconjuro",
                _(
                    "For an action, on the undead beside you: Porte against Fibra plus your bonus. They "
                    "then test courage, with no modifiers."
                ),
                "banish ",
            ),
        ),
    ),
    (
        _("Fatigue and magic"),
        (
            (
                _("Fatigue"),
                _(
                    "A failed Vigor test adds a level, and −2 to actions; at the fifth one faints. Test "
                    "after fights, extra actions, journeys, runs and heavy work."
                ),
                "fatigue ",
            ),
            (_("Load"), _("A test each Turno above 30, 60, 120 or 180 kg, from small to huge."), "set "),
            (
                _("Recovery"),
                _(
                    "By level, a Vigor test after 1, 2, 3, 4 or 8 Turnos of rest, or 2, 3, 5, 7 or 10 "
                    "without. Success removes a level. An hour's rest first rolls the fatigue tests owed, "
                    "and drops those of courage."
                ),
                "rest ",
            ),
            (
                _("Talents"),
                _("An action and, as the talent says, a level of fatigue, a test, or neither."),
                "talent ",
            ),
            (_("Spells"), _("An action and the Maná. More than 2 Maná owes a fatigue test."), "cast "),
            (
                "Tirel",
                _(
                    "No fatigue, but Efeitos Desastrosos and an Autocontrole test. Failure takes all "
                    "Virtude for the day and marks Corrupção on the Roda de Allannë."
                ),
                "cast ",
            ),
        ),
    ),
    (
        _("Courage"),
        (
            (
                _("At once"),
                _(
                    "Fibra, when outnumbered two to one, before Terror or a larger enemy, and against "
                    "spells, talents, Esconjuro and Intimidar."
                ),
                "courage ",
            ),
            (
                _("Afterwards"),
                _(
                    "One test after the fight for wounds, fatigue, a critical of 8+, Trauma Intenso or "
                    "seeing a brutal death. A failure leaves one shaken."
                ),
                "courage ",
            ),
            (
                _("Modifiers"),
                _(
                    "+1: protection, a healer, a war cry, all unhurt, a heartening talent. −1: missiles, "
                    "each ally screaming. −2: spells, each ally unconscious, or dead within the hour."
                ),
                "courage ",
            ),
            (
                _("Cowardice"),
                _(
                    "A player chooses; others roll a d6, a group as one: 1–2 flee, 3–4 hide, 5–6 fall for "
                    "1d6+1 rounds."
                ),
                "flee ",
            ),
        ),
    ),
)
