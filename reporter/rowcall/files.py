"""Reading a file that may be too large, and writing one that is never seen half written."""

import contextlib
import errno
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from rowcall.errors import RowcallError


class TooLarge(ValueError):
    pass


def read_within(path: Path, largest: int) -> bytes:
    too_large = TooLarge(f"it is over {largest >> 20:,} MiB")
    if path.stat().st_size > largest:
        raise too_large
    with path.open("rb") as stream:
        content = stream.read(-1 if path.is_file() else largest + 1)  # A pipe has no size.
    if len(content) > largest:
        raise too_large
    return content


def write_atomically(path: Path, content: bytes) -> None:
    try:
        destination = path.resolve()  # A symbolic link keeps pointing at its file.
        if destination.exists() and not destination.is_file():  # Such as /dev/null.
            raise OSError(errno.EINVAL, "it is not an ordinary file")
        if destination.exists() and not os.access(destination, os.W_OK):  # A rename would not ask.
            raise PermissionError(errno.EACCES, "it is read-only")
        with no_folders_left([destination]):
            destination.parent.mkdir(parents=True, exist_ok=True)
            _replace(destination, content)
    except OSError as error:
        raise unwritable(path, error) from error


@contextlib.contextmanager
def no_folders_left(paths: Iterable[Path]) -> Iterator[None]:
    """After a failure, removes the folders that were made for these files and are empty."""
    new = [it for it in {it for path in paths for it in path.parents} if not os.path.lexists(it)]
    try:
        yield
    except BaseException:
        for folder in sorted(new, reverse=True):
            with contextlib.suppress(OSError):
                folder.rmdir()
        raise


def unwritable(path: Path, error: OSError) -> RowcallError:
    is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    step = "Free some space there" if is_full else "Check the path and its rights"
    return RowcallError(f"cannot write {path}: {error.strerror}. {step}, and try again.")


def _replace(destination: Path, content: bytes) -> None:
    draft = destination.with_name(f".rowcall-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        # There may be no old file, and a mounted bucket has no modes.
        with contextlib.suppress(OSError):
            shutil.copymode(destination, draft)
        draft.replace(destination)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
