import subprocess
import sys

import pytest
from filelock import FileLock

from ultenor_tui.store import locks


def test_a_lock_keeps_out_another_until_it_is_released(tmp_path):
    lock = locks.acquire(tmp_path / "lock", 0)
    with pytest.raises(TimeoutError):
        locks.acquire(tmp_path / "lock", 0)
    lock.release()
    locks.acquire(tmp_path / "lock", 0).release()


def test_one_who_had_to_wait_keeps_out_one_who_would_not(tmp_path):
    with FileLock(tmp_path / "lock"), pytest.raises(TimeoutError):
        locks.acquire(tmp_path / "lock", 0)


def test_a_file_that_is_removed_while_it_is_being_locked_does_not_count(tmp_path, monkeypatch):
    fcntl, path = pytest.importorskip("fcntl"), tmp_path / "lock"

    def too_late(*how):
        monkeypatch.undo()
        path.unlink()
        fcntl.flock(*how)

    monkeypatch.setattr(fcntl, "flock", too_late)
    lock = locks.acquire(path, 0)
    with pytest.raises(TimeoutError):
        locks.acquire(path, 0)
    lock.release()


@pytest.mark.skipif(sys.platform == "win32", reason="There, every lock is filelock's.")
def test_opening_the_demo_does_not_load_filelock():
    program = (
        "import sys; from ultenor_tui.runner.opening import open_demo;"
        "open_demo().save.close(); sys.exit('filelock' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
