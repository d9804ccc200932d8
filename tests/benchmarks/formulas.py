"""What a formula costs to read and to work out, and how soon odds that are too much work are refused."""

import time

from ultenor_tui.api.dice import parse_dice
from ultenor_tui.api.formulas import Formula, FormulaError

SCOPE = {"str": 15, "skill": 3, "type": "fire", "target.resistant": ["cold", "fire"]}
FORMULAS = ("floor((str - 10) / 2) + skill", "type in target.resistant", "1d20 + skill", "(skill + 2)d6>=5")
ROLLS = ("4d6kh3", "40d6", "10d10!kh5", "1000d1000", "1000d1000!2kh500")


def microseconds(times, work, *arguments):
    began = time.process_time()
    for _time in range(times):
        work(*arguments)
    return (time.process_time() - began) / times * 1e6


def main():
    for text in FORMULAS:
        read = microseconds(200, Formula, text, SCOPE)
        worked = microseconds(50_000, Formula(text, SCOPE).value, SCOPE)
        print(f"{text:32} read in {read:4.0f} µs, worked out in {worked:4.1f} µs")
    for text in ROLLS:
        began, end = time.process_time(), "given"
        try:
            parse_dice(text).odds()
        except FormulaError:
            end = "refused"
        print(f"{text:32} odds {end} in {(time.process_time() - began) * 1000:.0f} ms")
