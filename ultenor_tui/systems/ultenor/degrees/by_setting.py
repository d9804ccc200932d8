"""The degree tables that differ between town and the wild."""

from ultenor_tui.core.text import Phrase
from ultenor_tui.systems.ultenor.degrees import results as do
from ultenor_tui.systems.ultenor.degrees.results import DegreeTable, row

_SHELTER = row(
    Phrase("ultenor.combat.s2", "Something topples and shields you: +1 Defesa, or +1 to Desvio or Bloqueio."),
    do.shelters,
)
BY_SETTING = {
    "stealth-town": DegreeTable(
        Phrase("ultenor.stealth-town.title", "Stealth in town")(),
        (),
        (
            row(Phrase("ultenor.stealth-town.s3", "A throng or a building gives full cover, at full speed.")),
            row(Phrase("ultenor.stealth-town.s2", "Enough people to pass unseen, at full speed.")),
            row(Phrase("ultenor.stealth-town.s1", "The passers-by sweep you along faster.")),
            row(
                Phrase("ultenor.stealth-town.f1", "You bump into someone who makes a scene: found out."),
                do.found_out,
            ),
            row(
                Phrase("ultenor.stealth-town.f2", "A noise, a stumble or a friend's hail draws eyes."),
                do.found_out,
            ),
            row(
                Phrase("ultenor.stealth-town.f3", "A great din: guards or foes chase the whole party."),
                do.found_out,
            ),
        ),
    ),
    "stealth-wild": DegreeTable(
        Phrase("ultenor.stealth-wild.title", "Stealth in the wild")(),
        (),
        (
            row(Phrase("ultenor.stealth-wild.s3", "Neither seen nor heard.")),
            row(Phrase("ultenor.stealth-wild.s2", "Growth and shade hide you, at full speed.")),
            row(
                Phrase(
                    "ultenor.stealth-wild.s1", "You get by, but leaves rustle: you may be caught at any time."
                )
            ),
            row(
                Phrase(
                    "ultenor.stealth-wild.f1",
                    "You fall over a branch, alerting foes and a beast that may attack.",
                ),
                do.falls,
                do.found_out,
            ),
            row(
                Phrase("ultenor.stealth-wild.f2", "Dry leaves crackle, and lurking foes find you."),
                do.found_out,
            ),
            row(Phrase("ultenor.stealth-wild.f3", "A loud stumble, and the foes give chase."), do.found_out),
        ),
    ),
    "search-town": DegreeTable(
        Phrase("ultenor.search-town.title", "Search in town")(),
        (),
        (
            row(
                Phrase(
                    "ultenor.search-town.s3", "Found, along with an institution that has help, gear or news."
                )
            ),
            row(Phrase("ultenor.search-town.s2", "Found, along with an old friend who can help in town.")),
            row(Phrase("ultenor.search-town.s1", "Found, along with a comforting taste of home.")),
            row(
                Phrase("ultenor.search-town.f1", "Attention wanders: test again in 3 rounds."),
                do.wait(3 * do.ROUND),
            ),
            row(Phrase("ultenor.search-town.f2", "Not found, and something else takes over your mind.")),
            row(
                Phrase(
                    "ultenor.search-town.f3",
                    "The wrong thing or person is taken for it, and trouble follows.",
                )
            ),
        ),
    ),
    "search-wild": DegreeTable(
        Phrase("ultenor.search-wild.title", "Search in the wild")(),
        (),
        (
            row(
                Phrase(
                    "ultenor.search-wild.s3",
                    "A safe haven with food and water; the party's tracks can be wiped.",
                )
            ),
            row(
                Phrase(
                    "ultenor.search-wild.s2",
                    "Good shelter, or food and clean water; your own tracks are wiped.",
                )
            ),
            row(Phrase("ultenor.search-wild.s1", "The game, trail or track is found.")),
            row(Phrase("ultenor.search-wild.f1", "Something else, a bird perhaps, steals all attention.")),
            row(
                Phrase(
                    "ultenor.search-wild.f2", "Found and lost again; a haven collapses or draws a predator."
                )
            ),
            row(Phrase("ultenor.search-wild.f3", "The shelter only seems safe: bandits or beasts raid it.")),
        ),
    ),
    "heights": DegreeTable(
        Phrase("ultenor.heights.title", "Search from heights")(),
        ("alturas", "hauteurs"),
        (
            row(Phrase("ultenor.heights.s3", "Spotted from afar, with +1 where the view helps."), do.vantage),
            row(Phrase("ultenor.heights.s2", "Safe ways down are seen, some right onto the goal.")),
            row(Phrase("ultenor.heights.s1", "A wide view of the town, good for planning.")),
            row(Phrase("ultenor.heights.f1", "Not found, and dizziness forces you down at once.")),
            row(Phrase("ultenor.heights.f2", "Not found, and poor holds or wind make climbing hard.")),
            row(
                Phrase(
                    "ultenor.heights.f3",
                    "Not found, and you slip: test Força, Pular or Acrobacia by the height, or fall.",
                ),
                do.slips,
            ),
        ),
    ),
    "combat-town": DegreeTable(
        Phrase("ultenor.combat-town.title", "Combat in town")(),
        (),
        (
            row(
                Phrase("ultenor.combat-town.s3", "A piece of the foe's armour flies off: −1 Durabilidade."),
                do.dents_armour,
            ),
            _SHELTER,
            row(Phrase("ultenor.combat-town.s1", "The scenery guards you: +1 Defesa this round."), do.guards),
            row(
                Phrase(
                    "ultenor.combat-town.f1",
                    "Street noise distracts you, and the foe reads you: +1 to its Defesa.",
                ),
                do.forewarns,
            ),
            row(
                Phrase(
                    "ultenor.combat-town.f2",
                    "A bystander or adjacent ally is struck (Easy Reflexos, or falls and loses the round), "
                    "or the weapon sticks (an action to free).",
                ),
                do.goes_astray,
            ),
            row(
                Phrase(
                    "ultenor.combat-town.f3",
                    "You hit the scenery and fall: the foe attacks at +1, and your weapon loses 1 "
                    "Durabilidade.",
                ),
                do.falls,
                do.dents_weapon,
            ),
        ),
    ),
    "combat-wild": DegreeTable(
        Phrase("ultenor.combat-wild.title", "Combat in the wild")(),
        (),
        (
            row(
                Phrase(
                    "ultenor.combat-wild.s3",
                    "Splinters in the foe's eyes: Easy Reflexos, or −2 to its Defesa and attack.",
                ),
                do.unbalances,
            ),
            _SHELTER,
            row(
                Phrase(
                    "ultenor.combat-wild.s1",
                    "The foe's armour loses 1 Durabilidade; leaves and insects give it −1 Defesa this round.",
                ),
                do.dents_armour,
                do.exposes,
            ),
            row(
                Phrase("ultenor.combat-wild.f1", "A root trips you: the foe has an attack of opportunity."),
                do.falls,
                do.gives_opening,
            ),
            row(Phrase("ultenor.combat-wild.f2", "The racket draws a predator onto you.")),
            row(
                Phrase(
                    "ultenor.combat-wild.f3",
                    "You drop your weapon: an action to take it up, which opens you to attack.",
                ),
                do.drops_weapon,
            ),
        ),
    ),
}
