"""The values that a form's fields have now, which it shows until others are typed."""

from ultenor_tui.commands.names import WhomArgs
from ultenor_tui.commands.verbs.house_values import SET_HOUSE_VALUE, house_values
from ultenor_tui.commands.verbs.weapons import WEAPON, WeaponArgs, armed
from ultenor_tui.core.rules.verbs import Context, Verb
from ultenor_tui.core.state.state import Values
from ultenor_tui.core.values.fields import defaults_of


def present_values(verb: Verb, context: Context) -> Values:
    """Those of the weapon or the one combatant named so far, or else of the encounter itself."""
    game, state, whom = context.game, context.state, WhomArgs(context.args).who
    if verb.name == "option":
        return defaults_of(game.options) | state.options
    if verb.name == SET_HOUSE_VALUE.name:
        return house_values(game, state)
    if not isinstance(whom, list) or len(whom) != 1:
        return {}
    who = whom[0]
    if verb.name == WEAPON.name:
        sheet = armed(game, state, who.sheet, WeaponArgs(context.args).weapon or "", {})
        values: Values = sheet["weapons"][sheet["weapon"]]
        return values
    own = {"name": who.name, "side": who.side, "init": who.initiative, "actions_used": who.actions_used}
    return game.full_sheet(state, who) | own if verb.name == "set" else {}
