"""The envelope of the files that users keep: JSON, with a format's name and version."""

import contextlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from rowcall import json_text
from rowcall.errors import RowcallError
from rowcall.files import write_atomically

LARGEST_BYTES = 2**28


def write(path: Path, kind: str, version: int, content: Mapping[str, Any]) -> None:
    """One fingerprint a line, so that a diff is as small as the change."""
    whole = {"format": f"rowcall-{kind}", "version": version, **content}
    text = (json.dumps(whole, ensure_ascii=False, indent=1) + "\n").encode()
    if len(text) > LARGEST_BYTES:
        raise RowcallError(
            f"the {kind} would be over {LARGEST_BYTES >> 20} MiB, so {path} was not written. "
            "Keep one for each part of the project, with --select."
        )
    write_atomically(path, text)


@contextlib.contextmanager
def reading(path: Path, kind: str, version: int, remedy: str) -> Iterator[Mapping[str, Any]]:
    """A wrong shape met inside the block counts as damage. A missing file is the caller's case."""
    try:
        content = json_text.read(path, LARGEST_BYTES)
        if not isinstance(content, dict) or content.get("format") != f"rowcall-{kind}":
            raise ValueError(f'it lacks "format": "rowcall-{kind}"')
        if json_text.typed(content["version"], int) > version:
            raise RowcallError(
                f"{path} was written by a newer Rowcall (format {content['version']}; this one "
                f"reads up to {version}), and is left as it is. Upgrade Rowcall."
            )
        yield content
    except FileNotFoundError:
        raise
    except OSError as error:
        raise RowcallError(
            f"cannot read the {kind} {path}: {error.strerror}. Check the path and its rights."
        ) from error
    except json_text.DAMAGE as error:
        cause = json_text.why_damaged(error)
        raise RowcallError(
            f"{path} is damaged or is not a Rowcall {kind}, and is left as it is: {cause}. {remedy}"
        ) from error
