from ultenor_tui.contract.suite import GameContract


class TestSixes(GameContract):
    game_id = "sixes"
    random_fights = 2
