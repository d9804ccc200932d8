import subprocess
import sys

import pytest

from tests.shells import ultenor

SCRIPT = "add João side=heroes init=12\n\n# the foes\nadd 2 Orc init=8\nadd Vulto init=10 hidden\nstart\n"


def shown(*flags):
    return ultenor("show", "fight", "--json", *flags).json


def test_run_prints_the_log_and_show_prints_the_state(home):
    ran = ultenor("run", "fight", given=SCRIPT)
    assert (ran.status, ran.err) == (0, "")
    assert "Turn: João" in ran.out
    assert (home / "saves" / "fight.jsonl").is_file()
    assert shown()["order"] == ["João", "Vulto", "Orc 1", "Orc 2"]
    assert "> 12 j João" in ultenor("show", "fight").out


def test_run_stops_at_a_refused_line_and_keeps_those_before_it():
    ran = ultenor("run", "fight", given="add Ana\natack Ana\nadd Bia\n")
    assert ran.status == 1
    assert ran.err == "ultenor: <stdin>, line 2: There is no command “atack”. Did you mean “attack”?\n"
    assert list(shown()["combatants"]) == ["Ana"]


def test_a_refusal_by_the_rules_mentions_force():
    ran = ultenor("run", "fight", given="add Ana at=5,5\nstart\nmove 90,5\n")
    assert "force" in ran.err


def test_show_goes_back_to_any_step_as_either_audience_counts_them():
    ultenor("run", "fight", given=SCRIPT)
    assert shown("--at", 0)["combatants"] == {}
    assert (shown()["step"], shown("--as", "players")["step"]) == (4, 3)
    assert shown("--as", "players", "--at", 3)["phase"] == "running"
    assert "from 0 to 3" in ultenor("show", "fight", "--as", "players", "--at", 4).err


def test_undo_outlasts_the_process():
    ultenor("run", "fight", given="add Ana\nadd Bia\nundo\n")
    assert shown()["step"] == 1
    ultenor("run", "fight", given="redo\n")
    assert list(shown()["combatants"]) == ["Ana", "Bia"]


def test_a_seed_repeats_the_dice_however_the_script_is_cut_up():
    whole = ultenor("run", "one", "--seed", 7, given="roll 20d6\nroll 20d6\n").out
    parts = [ultenor("run", "two", "--seed", 7, given="roll 20d6\n").out for _part in range(2)]
    assert whole == "".join(parts)
    assert parts[0] != parts[1]
    assert ultenor("run", "three", "--seed", 8, given="roll 20d6\n").out != parts[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
@pytest.mark.parametrize("from_file", [True, False])
def test_a_script_as_windows_saves_it_reads_like_a_clean_one(tmp_path, encoding, newline, from_file):
    data = SCRIPT.replace("\n", newline).encode(encoding)
    (tmp_path / "script.txt").write_bytes(data)
    ran = (
        ultenor("run", "fight", tmp_path / "script.txt") if from_file else ultenor("run", "fight", given=data)
    )
    assert ran.out == ultenor("run", "clean", given=SCRIPT).out


def test_a_name_cannot_send_the_terminal_orders():
    assert (
        "\x1b" not in ultenor("run", "fight", given='add "A\x1b[2Jna"\n').out + ultenor("show", "fight").out
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("show", "absent"), "no save"),
        (("run", "fight", "absent.txt"), "absent.txt"),
        (("run", "fight", "--system", "coff"), "Did you mean “cof”"),
        (("demo",), "needs a terminal"),
        (("play", "fight"), "needs a terminal"),
        ((), "needs a terminal"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_nothing_behind(home, words, cause):
    ran = ultenor(*words)
    assert ran.status == 1
    assert cause in ran.err
    assert ran.err.count("\n") == 1
    assert not list(home.rglob("*.jsonl"))


def test_a_foreign_file_is_left_as_it_was(tmp_path):
    notes = tmp_path / "notes.jsonl"
    notes.write_text('{"hello": 1}\n')
    assert "not an ultenor save" in ultenor("run", notes, given="add Ana\n").err
    assert notes.read_text() == '{"hello": 1}\n'


def test_wrong_usage_is_status_2():
    assert ultenor("show").status == ultenor("dance").status == ultenor("--lang", "tlh").status == 2


def test_the_language_is_the_flag_else_the_setting_else_the_locale(home, monkeypatch):
    def complaint(*flags):
        return ultenor("run", "fight", *flags, given="undo\n").err

    english = complaint()
    monkeypatch.setenv("LANG", "pt_BR.UTF-8")
    portuguese = complaint()
    (home / "settings.toml").write_text('language = "fr"')
    assert len({english, portuguese, complaint()}) == 3
    assert complaint("--lang", "en") == english


def test_an_unexpected_error_says_that_the_save_is_safe_and_where_the_report_is(home, monkeypatch):
    monkeypatch.setattr("ultenor_tui.cli.subcommands.show.run", lambda args, console: 1 / 0)
    ran = ultenor("show", "fight")
    (report,) = (home / "crashes").iterdir()
    assert "Your save is safe" in ran.err
    assert str(report) in ran.err
    assert "ZeroDivisionError" in report.read_text()


def test_run_and_show_never_import_the_screen_or_the_server():
    program = (
        "import sys; from ultenor_tui.cli.main import main;"
        "assert main(['run', 'fight']) == main(['show', 'fight']) == 0;"
        "print('LOADED', [name for name in ('textual', 'rich', 'asyncssh') if name in sys.modules])"
    )
    ran = subprocess.run([sys.executable, "-c", program], input=SCRIPT, capture_output=True, encoding="utf-8")
    assert ran.stdout.endswith("LOADED []\n")


def test_flags_may_come_anywhere_among_the_arguments(tmp_path):
    (tmp_path / "script.txt").write_text("add Brune")
    assert ultenor("--lang", "fr", "run", "fight", "--system", "cof", tmp_path / "script.txt").status == 0
    assert (shown()["system"], list(shown()["combatants"])) == ("cof", ["Brune"])


def test_an_exit_that_is_also_a_condition_is_told_once():
    ultenor(
        "run",
        "fight",
        "--system",
        "jeitinho",
        given="add Zé\nadd Ladrão mercy=1\nspare Ladrão with=qi by=Zé dice=1",
    )
    assert ultenor("show", "fight").out.count("spared") == 1
