"""A file is replaced whole, or not at all."""

import errno
import os
from pathlib import Path
from types import SimpleNamespace

import pytest
from commands import posix_only

from prial import PrialError
from prial._files import check_writable, write_file


@posix_only
def test_a_file_is_private_and_no_draft_is_left():
    check_writable(Path("evening"))
    assert [*Path().iterdir()] == []
    write_file(Path("evening"), "Søren")
    (file,) = Path().iterdir()
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == ("Søren".encode(), 0o600)


def test_a_failed_write_leaves_the_old_file(monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("evening").write_text("old")
    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(PrialError, match="evening: no space left on device"):
        write_file(Path("evening"), "new")
    assert [file.read_text() for file in Path().iterdir()] == ["old"]


@pytest.mark.parametrize("write", [check_writable, lambda path: write_file(path, "")])
def test_a_folder_that_refuses_as_on_windows_is_tried_once(monkeypatch, write):
    """There `os.access` calls every folder writable, and tempfile then tries name after name."""
    tries = []

    def refuse(path, *_, **__):
        tries.append(path)
        assert len(tries) == 1
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr("os.open", refuse)
    monkeypatch.setattr("tempfile._os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    with pytest.raises(PrialError, match="evening: permission denied"):
        write(Path("evening"))
