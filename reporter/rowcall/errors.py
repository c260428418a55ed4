import contextlib
import traceback
from collections.abc import Iterator
from pathlib import Path


class RowcallError(Exception):
    """The run itself could not be done. The message names the cause and the next step."""


@contextlib.contextmanager
def explaining(*passed_on: type[Exception]) -> Iterator[None]:
    """Any other error would end Python with exit code 1, which means that a check failed."""
    try:
        yield
    except Exception as error:
        if isinstance(error, (RowcallError, *passed_on)):
            raise
        raise RowcallError(explained(error)) from error


def explained(error: Exception) -> str:
    if isinstance(error, OSError):
        place = f": {error.filename}" if error.filename else ""
        return f"{error.strerror or error}{place}. Check the path, its rights and the free space."
    if isinstance(error, MemoryError):
        return "out of memory. Give the job more, select fewer tests, or lower --rows."
    if isinstance(error, RecursionError):
        return "an input is nested too deeply. Flatten the YAML, JSON or SQL that changed last."
    return (
        f"an unexpected {described(error)}. If dbt's target folder may be damaged, "
        "delete it and run again; otherwise please report this as a fault of Rowcall's."
    )


def described(error: Exception) -> str:
    """Its type and place. Its own words may quote a value that no mask has seen."""
    last = traceback.extract_tb(error.__traceback__)[-3:]
    places = ", ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in last)
    return f"{type(error).__name__} ({places})"
