"""A short fight with a bit of everything that a replay must show, or hide."""

from tests.fights import Fight
from ultenor_tui.exchange.export.recording import Recording

HOSTILE = (
    "</script><script>document.title='owned'</script>",
    "<img src=x onerror=alert(1)><!--",
    "[link](javascript:alert(1)) ![i](x) **bold** _it_ `code` ~~gone~~ |a| &amp; \\",
    "# 1. $x$ ${script} https://example.org www.example.org",
    "1. one",
    "- - -",
)
# What is marked * is the narrator's secret.
SCRIPT = """
title Ruined wall
add João side=heroes at=10,10 init=18
*add Lurker hidden at=60,60 init=1
*note The key is under the mat
add Orc at=14,10 init=12
*effect Orc hexed secret
terrain wall 20,0 21,30
start
say Who goes there?
attack Orc result=fail
*place Lurker 70,70
next
move 14,15 10,15
*next
next
damage Orc 1
out Orc fled
"""


def ambush():
    return Fight(SCRIPT.replace("*", ""))


def recorded(fight, audience="narrator"):
    return Recording(fight.runner.save.timeline, audience)
