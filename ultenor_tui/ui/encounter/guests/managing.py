"""The narrator's commands about the table and its guests."""

from collections.abc import Iterable
from contextlib import suppress

from ultenor_tui.commands.names import find_many
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.rules.verbs import Context, Lookup
from ultenor_tui.core.text.spelling import fold, fold_key
from ultenor_tui.core.text.words import Cell, Words, _, joined
from ultenor_tui.core.values.arguments import Arguments, pair, word
from ultenor_tui.core.values.kinds import NAME, ON_OFF, YES_NO, Suggestion, Whole, Wording
from ultenor_tui.core.views.panels import Page, Row, Section
from ultenor_tui.exchange.textfile import read_text
from ultenor_tui.runner.sources import Sources
from ultenor_tui.store import invitations
from ultenor_tui.store.invitations import LARGEST_KEY_FILE, Invitation, editing_book, login_of, read_book
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.hosting import ROLE, Address, Hosting, missing_from, part_of, table_status

_NOBODY = ("nobody", "none", "ninguem", "personne")
_KEY_STARTS = ("ssh-", "ecdsa-", "sk-")


class GuestName(Lookup[str]):
    def look_up(self, text: str, context: Context) -> str:
        book = read_book()
        begun = [guest for guest in book.guests if guest.login.startswith(login_of(text))]
        return (begun[0] if len(begun) == 1 and text.strip() else book.require(text)).name

    def offer(self, context: Context) -> Iterable[Suggestion]:
        with suppress(Refusal):
            yield from (Suggestion(guest.name, ROLE.show(guest.role)) for guest in read_book().guests)


class Played(Lookup[tuple[str, ...]]):
    """Combatants by any of the usual ways to name them. A name that is not here may be in a later fight."""

    def look_up(self, text: str, context: Context) -> tuple[str, ...]:
        is_one = fold(text) in (fold(who.name) for who in context.state.combatants.values())
        return self.look_up_list([text] if is_one else text.split(","), context)

    def look_up_list(self, items: list[str], context: Context) -> tuple[str, ...]:
        names: list[str] = []
        for part in filter(str.strip, items):
            try:
                names += [who.name for who in find_many(context.state, part)]
            except Malformed:
                names += [] if fold_key(part) in _NOBODY else [NAME.read(part)]
        return tuple(dict.fromkeys(names))

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return (Suggestion(who.name) for who in context.state.combatants.values() if who.is_hero)


class GuestArgs(Arguments):
    name = word(GuestName(), _("GUEST"), spills=True)


class AssignArgs(GuestArgs):
    role = pair(ROLE)
    plays = pair(Played(), _("NAMES"))
    trusted = pair(YES_NO)


class InviteArgs(AssignArgs):
    name = word(NAME, _("NAME"), spills=True)
    key = pair(Wording(4000), _("KEY|FILE"))


class LinksArgs(Arguments):
    name = word(GuestName(), _("GUEST"), default=None, spills=True)


class HostArgs(Arguments):
    open = word(ON_OFF, default=True)
    address = pair(Wording(253), "127.0.0.1")
    port = pair(Whole(0, 65535), "2222")
    public = pair(Wording(260), _("HOST:PORT"))
    web = pair(Whole(0, 65535), _("PORT"), label=_("Port for browsers"))
    url = pair(Wording(260), "URL", label=_("Address for browsers"))


class LockArgs(Arguments):
    locked = word(ON_OFF, default=None)


def host(encounter: Encounter, args: HostArgs) -> None:
    hosting, usual = hosting_of(encounter), Address()
    if not encounter.viewer.is_local:
        raise Refusal(_("Only the narrator at the server opens and closes the table."))
    if args.open:
        address = Address(args.address or usual.host, usual.port if args.port is None else args.port)
        if hosting.address and args.web is not None and args.port is None and not args.public:
            hosting.open_web(
                encounter.runner, Address(args.address or hosting.address.host, args.web), args.url
            )
        else:
            hosting.open(encounter.runner, address, args.public, args.web, args.url)
        encounter.on_close.insert(0, hosting.close)
    else:
        hosting.close()
    encounter.runner.announce()
    encounter.tell(table_status(hosting))


def invite(encounter: Encounter, args: InviteArgs) -> None:
    hosting, key = hosting_of(encounter), args.key
    if key and not (key.startswith(_KEY_STARTS) and " " in key):
        sources = Sources(encounter.runner.game, encounter.runner.save, encounter.viewer.is_local)
        key = read_text(sources.path(key), LARGEST_KEY_FILE)
    _require_another(encounter, args.name)
    guest = Invitation(args.name, args.role or "player", args.plays or (), bool(args.trusted))
    directions = hosting.invite(guest, key)
    rows = tuple(Row((Cell(label, "dim"), Cell(words, "strong"))) for label, words in directions.rows())
    once = _("Pass this on now: the passphrase is not shown again.") if directions.passphrase else ""
    remarks = tuple(filter(None, (once, missing_from(encounter.runner.state, guest), table_status(hosting))))
    encounter.revision += 1
    encounter.show_page(_("Invitation"), lambda inputs: Page((Section("", rows),), headline=remarks))


def assign(encounter: Encounter, args: AssignArgs) -> None:
    with editing_book() as book:
        guest = book.require(args.name)
        role = args.role or ("player" if args.plays else guest.role)
        if role != guest.role:
            _require_another(encounter, guest.name)
            guest.role, guest.plays, guest.trusted = role, (), False
            guest.link_hashes = () if role == "narrator" else guest.link_hashes
        if args.plays is not None:
            book.hand_over(args.plays, guest)
        if args.trusted is not None:
            guest.trusted = args.trusted
    _take_effect(
        encounter,
        joined(
            joined(guest.name, part_of(guest), by=": "), missing_from(encounter.runner.state, guest), by=". "
        ),
    )


def revoke(encounter: Encounter, args: GuestArgs) -> None:
    _require_another(encounter, args.name)
    _take_effect(encounter, _("{name} is no longer invited.", name=invitations.revoke(args.name).name))


def lock(encounter: Encounter, args: LockArgs) -> None:
    runner = encounter.runner
    runner.players_locked = not runner.players_locked if args.locked is None else args.locked
    runner.announce()
    encounter.tell(
        _("The players' input is paused.") if runner.players_locked else _("The players may go on.")
    )


def hosting_of(encounter: Encounter) -> Hosting:
    if encounter.viewer.hosting is None:
        raise Refusal(_("The table cannot be shared from here."))
    return encounter.viewer.hosting


def _require_another(encounter: Encounter, name: str) -> None:
    """A remote narrator would shut themselves out, perhaps with nobody at the server."""
    if encounter.seat.name and invitations.login_of(name) == invitations.login_of(encounter.seat.name):
        raise Refusal(_("Your own invitation can only be changed by someone else."))


def _take_effect(encounter: Encounter, notice: Words) -> None:
    if encounter.viewer.hosting:
        encounter.viewer.hosting.sync()
    encounter.runner.announce()
    encounter.tell(notice)
