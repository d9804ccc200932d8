"""What the shared table adds to the encounter screen."""

from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.words import _
from ultenor_tui.runner.pending import standing_questions
from ultenor_tui.ui.encounter.encounter import Action
from ultenor_tui.ui.encounter.guests import talk
from ultenor_tui.ui.encounter.guests.joining import show_links
from ultenor_tui.ui.encounter.guests.managing import (
    AssignArgs,
    GuestArgs,
    HostArgs,
    InviteArgs,
    LinksArgs,
    LockArgs,
    assign,
    host,
    invite,
    lock,
    revoke,
)
from ultenor_tui.ui.encounter.guests.panel import show_guests
from ultenor_tui.ui.encounter.guests.standing import always

ACTIONS = (
    *talk.ACTIONS,
    Action(
        Verb(
            "always",
            _("Leave standing answers, so that nobody waits for you"),
            key="I",
            example="always roll=yes",
            fields=lambda context: standing_questions(context.verbs),
            for_players=True,
        ),
        always,
        lambda encounter: encounter.run("always"),
    ),
    Action(
        Verb("guests", _("See who is connected, and whose answer is awaited"), key="I"),
        show_guests,
    ),
    Action(
        Verb(
            "phones",
            _("Show the QR codes by which phones and the television join"),
            arguments=LinksArgs,
            key="#",
            names=("qr",),
        ),
        show_links,
    ),
    Action(
        Verb(
            "host",
            _("Open the table to guests, or close it"),
            arguments=HostArgs,
            names=("serve",),
            example="host address=0.0.0.0",
        ),
        host,
        is_local=True,
    ),
    Action(
        Verb(
            "invite",
            _("Let someone log in to the shared table"),
            arguments=InviteArgs,
            example="invite Ana plays=Mago",
        ),
        invite,
    ),
    Action(
        Verb(
            "assign",
            _("Change a guest's role or combatants, or trust them with their own dice"),
            arguments=AssignArgs,
            example="assign Ana plays=Mago trusted=yes",
        ),
        assign,
    ),
    Action(
        Verb(
            "revoke", _("Remove a guest, and withdraw their invitation"), arguments=GuestArgs, names=("kick",)
        ),
        revoke,
    ),
    Action(
        Verb(
            "lock",
            _("Pause the players' input, or let it go on"),
            arguments=LockArgs,
        ),
        lock,
    ),
)
