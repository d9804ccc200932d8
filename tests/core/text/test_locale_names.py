import subprocess
import sys

import pytest

from ultenor_tui.core.text.language import asked_language
from ultenor_tui.ui.terminal.abilities import terminal_of


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({"LANGUAGE": "de:fr", "LANG": "de_DE.UTF-8"}, "fr"),
        ({"LANGUAGE": ":en_GB:fr"}, "en"),
        ({"LANGUAGE": "de:C:fr"}, None),
        ({"LANGUAGE": "fr", "LC_ALL": "C"}, None),
        ({"LANGUAGE": "", "LC_MESSAGES": "pt_BR", "LANG": "fr_FR"}, "pt-BR"),
        ({"LC_CTYPE": "fr_FR.UTF-8"}, None),
    ],
)
def test_the_language_is_read_as_gettext_reads_it(environment, language):
    assert asked_language(environment) == language


@pytest.mark.parametrize(
    ("environment", "unicode"),
    [
        *(({"LANG": name}, True) for name in ("en_IN", "vi_VN", "sr_RS@latin", "fr_FR.utf8")),
        *(({"LANG": name}, False) for name in ("en_US", "fr_FR@euro", "POSIX", "hy_AM.ARMSCII-8")),
        ({"LC_CTYPE": "UTF-8"}, True),
        ({"LC_CTYPE": "pt_BR", "LANG": "en_IN"}, False),
    ],
)
def test_the_encoding_is_read_as_the_c_library_reads_it(environment, unicode):
    assert terminal_of(environment).unicode == unicode


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps the first environment")
@pytest.mark.parametrize("given", ["UTF-8", ""])
def test_python_does_not_hide_the_users_own_character_type(given):
    code = "from ultenor_tui.cli.screens import _environment; print(_environment()['LC_CTYPE'])"
    environment = {"PYTHONPATH": ":".join(sys.path), "LC_CTYPE": given}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment, text=True).strip() == given
