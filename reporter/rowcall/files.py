"""Reading a file that may be too large, and writing one that is never seen half written."""

import contextlib
import errno
import os
import secrets
import shutil
from pathlib import Path

from rowcall.errors import RowcallError


def read_within(path: Path, largest: int) -> bytes:
    too_large = ValueError(f"it is over {largest >> 20:,} MiB")
    if path.stat().st_size > largest:
        raise too_large
    with path.open("rb") as stream:
        content = stream.read(-1 if path.is_file() else largest + 1)  # A pipe has no size.
    if len(content) > largest:
        raise too_large
    return content


def write_atomically(path: Path, content: bytes) -> None:
    destination = path.resolve()  # A symbolic link keeps pointing at its file.
    draft = destination.with_name(f".rowcall-{secrets.token_hex(6)}.tmp")
    try:
        if destination.exists() and not os.access(destination, os.W_OK):  # A rename would not ask.
            raise PermissionError(errno.EACCES, "it is read-only")
        destination.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        # There may be no old file, and a mounted bucket has no modes.
        with contextlib.suppress(OSError):
            shutil.copymode(destination, draft)
        draft.replace(destination)
    except OSError as error:
        raise RowcallError(
            f"cannot write {path}: {error.strerror}. Free or allow that place, or choose another."
        ) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
