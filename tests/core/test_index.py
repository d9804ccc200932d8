from tests.fights import Fight
from ultenor_tui.core.state.index import Index


def test_it_answers_for_any_state_and_files_again_only_those_who_changed():
    filed = []
    index = Index(lambda who: filed.append(who.name) or ({} if who.out else {who.side: who.name}))
    fight = Fight("add Ana side=heroes | add Orc | add Rat | add Ogre")
    first = fight.state
    assert index.under(first, "foes", "heroes") == ["Orc", "Rat", "Ogre", "Ana"]
    filed.clear()
    assert index.under(fight.do("out Orc fled").state, "foes") == ["Rat", "Ogre"]
    assert index.under(fight.do("remove Rat").state, "foes") == ["Ogre"]
    assert filed == ["Orc"]
    assert index.under(first, "foes", "neutral") == ["Orc", "Rat", "Ogre"]
