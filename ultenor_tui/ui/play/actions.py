"""All that the encounter screen adds to the runner's verbs."""

from ultenor_tui.ui.campaign import actions as campaign
from ultenor_tui.ui.encounter import adding, aftermath, ambush, due_now, more, playing
from ultenor_tui.ui.encounter.guests import actions as guests
from ultenor_tui.ui.encounter.panels import forecast, help, house_values, log, memos, settings, sheet
from ultenor_tui.ui.encounter.panels.due import DUE_PANEL
from ultenor_tui.ui.encounter.panels.options import OPTIONS_PANEL
from ultenor_tui.ui.encounter.powers import listing as powers
from ultenor_tui.ui.encounter.reminders import REMINDERS_PANEL
from ultenor_tui.ui.encounter.table import actions as table
from ultenor_tui.ui.library import actions as library
from ultenor_tui.ui.replay import actions as replay

ACTIONS = (
    *due_now.ACTIONS,
    *aftermath.ACTIONS,
    *memos.ACTIONS,
    *campaign.ACTIONS,
    *playing.ACTIONS,
    *powers.ACTIONS,
    ambush.ACTION,
    *adding.ACTIONS,
    sheet.ACTION,
    house_values.ACTION,
    *log.ACTIONS,
    *table.ACTIONS,
    *replay.ACTIONS,
    *library.ACTIONS,
    *forecast.ACTIONS,
    *guests.ACTIONS,
    *settings.ACTIONS,
    more.ACTION,
    help.ACTION,
)
SHARED_PANELS = (DUE_PANEL, REMINDERS_PANEL, OPTIONS_PANEL)
