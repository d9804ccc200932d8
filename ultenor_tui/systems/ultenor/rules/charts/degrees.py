"""The charts of degrees: those that hold anywhere, and those that differ between town and the wild."""

from ultenor_tui.api.words import Phrase
from ultenor_tui.systems.ultenor.rules.charts import results as do
from ultenor_tui.systems.ultenor.rules.charts.results import chart, row
from ultenor_tui.systems.ultenor.rules.conditions import DISARMED, VANTAGE

ANYWHERE = {
    "general": chart(
        Phrase("ultenor.general.title", "General"),
        row(Phrase("ultenor.general.s3", "Done, and with the best result it could have.")),
        row(Phrase("ultenor.general.s2", "Done, with no ill effect.")),
        row(Phrase("ultenor.general.s1", "Done, but a harm or a delay goes unnoticed.")),
        row(Phrase("ultenor.general.f1", "It fails, and nothing worse.")),
        row(
            Phrase("ultenor.general.f2", "It fails, and cannot be tried for 5 rounds."), do.wait(5 * do.ROUND)
        ),
        row(Phrase("ultenor.general.f3", "If it can, the very opposite happens.")),
    ),
    "social": chart(
        Phrase("ultenor.social.title", "Social"),
        row(Phrase("ultenor.social.s3", "They are won over, and offer flattery or news unasked.")),
        row(Phrase("ultenor.social.s2", "They listen kindly, and can be swayed further.")),
        row(Phrase("ultenor.social.s1", "They keep listening: answers and mild talk can be had.")),
        row(Phrase("ultenor.social.f1", "They do the reverse, maybe with insults, until things change.")),
        row(Phrase("ultenor.social.f2", "They shut you out for an hour."), do.wait(do.HOUR)),
        row(Phrase("ultenor.social.f3", "They shut you out for a day."), do.wait(do.DAY)),
    ),
    "perception": chart(
        Phrase("ultenor.perception.title", "Perception"),
        row(Phrase("ultenor.perception.s3", "A flawless reading, and more than the clues promised.")),
        row(
            Phrase("ultenor.perception.s2", "Right, and aware of missing something: retry in 3 rounds."),
            do.wait(3 * do.ROUND),
        ),
        row(Phrase("ultenor.perception.s1", "Right, but a relevant detail slips by unnoticed.")),
        row(
            Phrase("ultenor.perception.f1", "Too muddled to conclude: retry in 10 minutes."),
            do.wait(10 * do.MINUTE),
        ),
        row(Phrase("ultenor.perception.f2", "A conclusion, but no trust in it.")),
        row(Phrase("ultenor.perception.f3", "A false conclusion, and no retry here or with these clues.")),
    ),
    "locks": chart(
        Phrase("ultenor.locks.title", "Locks"),
        row(Phrase("ultenor.locks.s3", "It opens at once, and the trick is remembered.")),
        row(Phrase("ultenor.locks.s2", "It opens after 2 rounds of work."), do.slow_success),
        row(Phrase("ultenor.locks.s1", "It opens, but an alarm or trap is tripped unnoticed.")),
        row(Phrase("ultenor.locks.f1", "It holds: retry in 24 hours."), do.wait(do.DAY)),
        row(
            Phrase("ultenor.locks.f2", "Baffled, with no retry; 50% that a trap or alarm goes off."),
            do.even_chance,
        ),
        row(Phrase("ultenor.locks.f3", "The key or tool snaps, and the door is jammed.")),
    ),
    "reading": chart(
        Phrase("ultenor.reading.title", "Runes and scrolls"),
        row(
            Phrase(
                "ultenor.reading.s3", "The spells' number, sense and history are known; not how to cast them."
            )
        ),
        row(Phrase("ultenor.reading.s2", "The spells' number and sense are known; not how to cast them.")),
        row(
            Phrase(
                "ultenor.reading.s1",
                "Spells are counted but not woken; plain text stays obscure. Retry in a week.",
            ),
            do.wait(7 * do.DAY),
        ),
        row(
            Phrase(
                "ultenor.reading.f1", "It does not wake; 50% that its magic or self-destruction turns on you."
            ),
            do.even_chance,
        ),
        row(Phrase("ultenor.reading.f2", "Unreadable until you have more experience.")),
        row(Phrase("ultenor.reading.f3", "Any ward on it strikes you, and the writing fades.")),
    ),
    "spells": chart(
        Phrase("ultenor.spells.title", "Spells"),
        row(Phrase("ultenor.spells.s3", "Well cast: an attack spell has +2 to its damage effect."), damage=2),
        row(Phrase("ultenor.spells.s2", "Well cast: an attack spell has +1 to its damage effect."), damage=1),
        row(Phrase("ultenor.spells.s1", "The spell works as written.")),
        row(Phrase("ultenor.spells.f1", "Memory or the god is silent. The spell and the Maná are spent.")),
        row(Phrase("ultenor.spells.f2", "Lights and sigils, but no spell. The Maná is spent.")),
        row(Phrase("ultenor.spells.f3", "Any ward on the text or item strikes you, and the writing fades.")),
    ),
    "crafting": chart(
        Phrase("ultenor.crafting.title", "Crafting"),
        row(Phrase("ultenor.crafting.s3", "Flawless, in half the time."), time=0.5),
        row(Phrase("ultenor.crafting.s2", "Made on time, with no surprises.")),
        row(Phrase("ultenor.crafting.s1", "Made, but an unseen snag takes half as long again."), time=1.5),
        row(
            Phrase("ultenor.crafting.f1", "Made with a hidden flaw, or less Durabilidade, that shows in use.")
        ),
        row(
            Phrase("ultenor.crafting.f2", "Start over in 24 hours; the materials are saved."), do.wait(do.DAY)
        ),
        row(Phrase("ultenor.crafting.f3", "A tool breaks and all materials are lost: start from nothing.")),
    ),
    "potions": chart(
        Phrase("ultenor.potions.title", "Potions and magic items"),
        row(Phrase("ultenor.potions.s3", "It is just as wished, or holds 1 charge more.")),
        row(
            Phrase(
                "ultenor.potions.s2", "The maker may test Vigor against fatigue (Moderate), item or no item."
            ),
            do.brewing_fatigue,
        ),
        row(Phrase("ultenor.potions.s1", "Ingredients are left over for later.")),
        row(Phrase("ultenor.potions.f1", "A mix-up: it takes 50% longer."), time=1.5),
        row(
            Phrase("ultenor.potions.f2", "All the ingredients are used up, and it takes 20% longer."),
            time=1.2,
        ),
        row(Phrase("ultenor.potions.f3", "The bench blows up, with its jars and mixing gear.")),
    ),
}

_SHELTER = row(
    Phrase("ultenor.combat.s2", "Something topples and shields you: +1 Defesa, or +1 to Desvio or Bloqueio."),
    do.gives("sheltered"),
)
BY_SETTING = {
    "stealth-town": chart(
        Phrase("ultenor.stealth-town.title", "Stealth in town"),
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
    "stealth-wild": chart(
        Phrase("ultenor.stealth-wild.title", "Stealth in the wild"),
        row(Phrase("ultenor.stealth-wild.s3", "Neither seen nor heard.")),
        row(Phrase("ultenor.stealth-wild.s2", "Growth and shade hide you, at full speed.")),
        row(
            Phrase("ultenor.stealth-wild.s1", "You get by, but leaves rustle: you may be caught at any time.")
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
            Phrase("ultenor.stealth-wild.f2", "Dry leaves crackle, and lurking foes find you."), do.found_out
        ),
        row(Phrase("ultenor.stealth-wild.f3", "A loud stumble, and the foes give chase."), do.found_out),
    ),
    "search-town": chart(
        Phrase("ultenor.search-town.title", "Search in town"),
        row(
            Phrase("ultenor.search-town.s3", "Found, along with an institution that has help, gear or news.")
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
                "ultenor.search-town.f3", "The wrong thing or person is taken for it, and trouble follows."
            )
        ),
    ),
    "search-wild": chart(
        Phrase("ultenor.search-wild.title", "Search in the wild"),
        row(
            Phrase(
                "ultenor.search-wild.s3", "A safe haven with food and water; the party's tracks can be wiped."
            )
        ),
        row(
            Phrase(
                "ultenor.search-wild.s2", "Good shelter, or food and clean water; your own tracks are wiped."
            )
        ),
        row(Phrase("ultenor.search-wild.s1", "The game, trail or track is found.")),
        row(Phrase("ultenor.search-wild.f1", "Something else, a bird perhaps, steals all attention.")),
        row(Phrase("ultenor.search-wild.f2", "Found and lost again; a haven collapses or draws a predator.")),
        row(Phrase("ultenor.search-wild.f3", "The shelter only seems safe: bandits or beasts raid it.")),
    ),
    "heights": chart(
        Phrase("ultenor.heights.title", "Search from heights"),
        row(
            Phrase("ultenor.heights.s3", "Spotted from afar, with +1 where the view helps."),
            do.gives(VANTAGE.id),
        ),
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
    "combat-town": chart(
        Phrase("ultenor.combat-town.title", "Combat in town"),
        row(
            Phrase("ultenor.combat-town.s3", "A piece of the foe's armour flies off: −1 Durabilidade."),
            do.dents_armour,
        ),
        _SHELTER,
        row(
            Phrase("ultenor.combat-town.s1", "The scenery guards you: +1 Defesa this round."),
            do.for_the_round("guarded"),
        ),
        row(
            Phrase(
                "ultenor.combat-town.f1",
                "Street noise distracts you, and the foe reads you: +1 to its Defesa.",
            ),
            do.for_the_round("guarded", to_opponent=True),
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
                "You hit the scenery and fall: the foe attacks at +1, and your weapon loses 1 Durabilidade.",
            ),
            do.falls,
            do.dents_weapon,
        ),
    ),
    "combat-wild": chart(
        Phrase("ultenor.combat-wild.title", "Combat in the wild"),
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
            do.for_the_round("exposed", to_opponent=True),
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
            do.gives(DISARMED.id, provokes=True),
        ),
    ),
}
