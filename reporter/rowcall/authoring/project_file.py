"""What dbt_project.yml says, known without starting dbt."""

import os
from pathlib import Path
from typing import Any

import jinja2
from jinja2.sandbox import SandboxedEnvironment

from rowcall.dbt.options import DbtOptions
from rowcall.errors import RowcallError

SOURCES = {
    "model-paths": "models",
    "seed-paths": "seeds",
    "snapshot-paths": "snapshots",
    "analysis-paths": "analyses",
    "macro-paths": "macros",
    "test-paths": "tests",
}


def folders(options: DbtOptions, setting: str, default: str) -> list[Path]:
    named = options.project_file.get(setting) or default
    return [
        Path(os.path.normpath(options.project_root / _rendered(str(it), options, setting)))
        for it in (named if isinstance(named, list) else [named])
    ]


def source_folders(options: DbtOptions) -> list[Path]:
    return [it for setting, usual in SOURCES.items() for it in folders(options, setting, usual)]


def install_folder(options: DbtOptions) -> Path:
    return folders(options, "packages-install-path", "dbt_packages")[0]


def nests_arguments(options: DbtOptions) -> bool:
    flags = options.project_file.get("flags") or {}
    return bool(flags.get("require_generic_test_arguments_property", True))


def _rendered(text: str, options: DbtOptions, setting: str) -> str:
    def given(value: Any, name: str, default: Any) -> Any:
        if value is None and default is None:
            raise RowcallError(f"`{setting}` in dbt_project.yml needs {name}. Set it first.")
        return default if value is None else value

    try:
        template = SandboxedEnvironment(undefined=jinja2.StrictUndefined).from_string(text)
        return template.render(
            env_var=lambda name, default=None: given(os.environ.get(name), name, default),
            var=lambda name, default=None: given(options.var(name), name, default),
        )
    except jinja2.TemplateError as error:
        raise RowcallError(
            f"cannot work out `{setting}` in dbt_project.yml: {error}. "
            "Use only env_var() and var() in it."
        ) from error
