"""The degree tables that hold wherever the scene is set."""

from ultenor_tui.core.text import Phrase
from ultenor_tui.systems.ultenor.degrees import results as do
from ultenor_tui.systems.ultenor.degrees.results import DegreeTable, row

ANYWHERE = {
    "general": DegreeTable(
        Phrase("ultenor.general.title", "General")(),
        ("geral",),
        (
            row(Phrase("ultenor.general.s3", "Done, and with the best result it could have.")),
            row(Phrase("ultenor.general.s2", "Done, with no ill effect.")),
            row(Phrase("ultenor.general.s1", "Done, but a harm or a delay goes unnoticed.")),
            row(Phrase("ultenor.general.f1", "It fails, and nothing worse.")),
            row(
                Phrase("ultenor.general.f2", "It fails, and cannot be tried for 5 rounds."),
                do.wait(5 * do.ROUND),
            ),
            row(Phrase("ultenor.general.f3", "If it can, the very opposite happens.")),
        ),
    ),
    "social": DegreeTable(
        Phrase("ultenor.social.title", "Social")(),
        (),
        (
            row(Phrase("ultenor.social.s3", "They are won over, and offer flattery or news unasked.")),
            row(Phrase("ultenor.social.s2", "They listen kindly, and can be swayed further.")),
            row(Phrase("ultenor.social.s1", "They keep listening: answers and mild talk can be had.")),
            row(Phrase("ultenor.social.f1", "They do the reverse, maybe with insults, until things change.")),
            row(Phrase("ultenor.social.f2", "They shut you out for an hour."), do.wait(do.HOUR)),
            row(Phrase("ultenor.social.f3", "They shut you out for a day."), do.wait(do.DAY)),
        ),
    ),
    "perception": DegreeTable(
        Phrase("ultenor.perception.title", "Perception")(),
        ("percepção",),
        (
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
            row(
                Phrase("ultenor.perception.f3", "A false conclusion, and no retry here or with these clues.")
            ),
        ),
    ),
    "locks": DegreeTable(
        Phrase("ultenor.locks.title", "Locks")(),
        ("fechaduras", "serrures"),
        (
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
    ),
    "reading": DegreeTable(
        Phrase("ultenor.reading.title", "Runes and scrolls")(),
        ("leitura", "lecture"),
        (
            row(
                Phrase(
                    "ultenor.reading.s3",
                    "The spells' number, sense and history are known; not how to cast them.",
                )
            ),
            row(
                Phrase("ultenor.reading.s2", "The spells' number and sense are known; not how to cast them.")
            ),
            row(
                Phrase(
                    "ultenor.reading.s1",
                    "Spells are counted but not woken; plain text stays obscure. Retry in a week.",
                ),
                do.wait(7 * do.DAY),
            ),
            row(
                Phrase(
                    "ultenor.reading.f1",
                    "It does not wake; 50% that its magic or self-destruction turns on you.",
                ),
                do.even_chance,
            ),
            row(Phrase("ultenor.reading.f2", "Unreadable until you have more experience.")),
            row(Phrase("ultenor.reading.f3", "Any ward on it strikes you, and the writing fades.")),
        ),
    ),
    "spells": DegreeTable(
        Phrase("ultenor.spells.title", "Spells")(),
        ("magias", "sorts"),
        (
            row(
                Phrase("ultenor.spells.s3", "Well cast: an attack spell has +2 to its damage effect."),
                damage=2,
            ),
            row(
                Phrase("ultenor.spells.s2", "Well cast: an attack spell has +1 to its damage effect."),
                damage=1,
            ),
            row(Phrase("ultenor.spells.s1", "The spell works as written.")),
            row(
                Phrase("ultenor.spells.f1", "Memory or the god is silent. The spell and the Maná are spent.")
            ),
            row(Phrase("ultenor.spells.f2", "Lights and sigils, but no spell. The Maná is spent.")),
            row(
                Phrase(
                    "ultenor.spells.f3", "Any ward on the text or item strikes you, and the writing fades."
                )
            ),
        ),
    ),
    "crafting": DegreeTable(
        Phrase("ultenor.crafting.title", "Crafting")(),
        ("criação", "artisanat"),
        (
            row(Phrase("ultenor.crafting.s3", "Flawless, in half the time."), time=0.5),
            row(Phrase("ultenor.crafting.s2", "Made on time, with no surprises.")),
            row(
                Phrase("ultenor.crafting.s1", "Made, but an unseen snag takes half as long again."), time=1.5
            ),
            row(
                Phrase(
                    "ultenor.crafting.f1", "Made with a hidden flaw, or less Durabilidade, that shows in use."
                )
            ),
            row(
                Phrase("ultenor.crafting.f2", "Start over in 24 hours; the materials are saved."),
                do.wait(do.DAY),
            ),
            row(
                Phrase("ultenor.crafting.f3", "A tool breaks and all materials are lost: start from nothing.")
            ),
        ),
    ),
    "potions": DegreeTable(
        Phrase("ultenor.potions.title", "Potions and magic items")(),
        ("poções",),
        (
            row(Phrase("ultenor.potions.s3", "It is just as wished, or holds 1 charge more.")),
            row(
                Phrase(
                    "ultenor.potions.s2",
                    "The maker may test Vigor against fatigue (Moderate), item or no item.",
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
    ),
}
