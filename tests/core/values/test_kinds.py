import pytest

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.values.fields import SIZE
from ultenor_tui.core.values.kinds import NAME, YES_NO, Duration, Several, Whole

CENTIMETRES = Whole(-5, 50, "cm")
TIME = Duration(turno=30)


@pytest.mark.parametrize(
    ("kind", "typed", "value"),
    [
        (CENTIMETRES, "15 cm", 15),
        (CENTIMETRES, "−3", -3),
        (CENTIMETRES, "+7,0", 7),
        (SIZE.kind, "MÉDIO", "medium"),
        (YES_NO, "Não", False),
        (YES_NO, "oui", True),
        (Several(CENTIMETRES), "1, 2;3", [1, 2, 3]),
        (NAME, " Jo\x1bão ", "Jo ão"),
        (TIME, "10", 600),
        (TIME, "1h30", 5400),
        (TIME, "1,5 heures", 5400),
        (TIME, "2 Turnos", 60),
    ],
)
def test_a_value_reads_as_people_write_it_and_writes_back(kind, typed, value):
    assert kind.read(typed) == value
    assert kind.read(kind.write(value)) == value


@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        *((CENTIMETRES, typed) for typed in ("", "51", "1.5", "15 kg", "1e1", "9" * 5000)),
        *((TIME, typed) for typed in ("", "0", "-5min", "1h-5", "3 moons", "31d")),
        *((NAME, typed) for typed in (" ", "\u0301", "x" * 61)),
        (YES_NO, "perhaps"),
        (Several(CENTIMETRES, most=2), "1,2,3"),
    ],
    ids=lambda value: ascii(value)[:12] if isinstance(value, str) else type(value).__name__,
)
def test_anything_else_is_refused(kind, typed):
    with pytest.raises(Malformed):
        kind.read(typed)
