"""The few things that Rowcall reads out of dbt's options, variables and project file."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from rowcall import yaml_text
from rowcall.errors import RowcallError
from rowcall.files import read_within

SHORT = {"-s": "--select", "-m": "--select", "-t": "--target", "-d": "--debug", "-x": "--fail-fast"}
SYNONYMS = {"--models": "--select", "--model": "--select"}
CONNECTION = ("--project-dir", "--profiles-dir", "--profile", "--target", "--vars")
SELECTION = ("--select", "--exclude", "--selector", "--state")
LOGGING = ("--log-path", "--log-format", "--log-format-file", "--log-level-file")


@dataclass(frozen=True)
class DbtOptions:
    arguments: tuple[str, ...] = ()

    def value(self, option: str) -> str | None:
        """From the command line, else from the environment."""
        given = [values[0] for name, values in self._given() if name == option and values]
        return given[-1] if given else _variable(option)

    def switch(self, option: str, default: bool = False) -> bool:
        """The state of `--option/--no-option`."""
        states = {option: True, f"--no-{option[2:]}": False}
        given = [states[name] for name, _ in self._given() if name in states]
        if given:
            return given[-1]
        variable = _variable(option)
        return variable.lower() in ("1", "true", "t", "yes", "y", "on") if variable else default

    def only(self, *options: str) -> list[str]:
        """These options and their values, to hand on to another dbt command."""
        return [
            word for name, values in self._given() if name in options for word in (name, *values)
        ]

    def without(self, *options: str) -> list[str]:
        """The other words as they were given. Each of these options takes one value."""
        kept, words = [], iter(self.arguments)
        for word in words:
            if word.partition("=")[0] not in options:
                kept.append(word)
            elif "=" not in word:
                next(words, None)
        return kept

    def with_defaults(self, defaults: Mapping[str, str]) -> "DbtOptions":
        """Only the command line overrides a default: a variable may be left from other work."""
        given = {name for name, _ in self._given()}
        added = [f"{name}={value}" for name, value in defaults.items() if name not in given]
        return DbtOptions((*self.arguments, *added))

    @cached_property
    def project_root(self) -> Path:
        named = self.value("--project-dir")
        folders = [Path(named)] if named else [Path.cwd(), *Path.cwd().parents]
        for folder in folders:
            if (folder / "dbt_project.yml").is_file():
                return folder.resolve()
        raise RowcallError(
            f"no dbt_project.yml in {folders[0]}. Go to a dbt project or name one with "
            "--project-dir; `rowcall demo` makes one to try."
        )

    @cached_property
    def project_file(self) -> Mapping[str, Any]:
        return _settings_in(self.project_root / "dbt_project.yml")

    @cached_property
    def vars_path(self) -> Path:
        """The file that declares vars. dbt 1.12 takes vars.yml, and refuses vars in both files.

        So where both have some, the project is on an older dbt, which reads only its own file.
        """
        own, apart = self.project_root / "dbt_project.yml", self.project_root / "vars.yml"
        if self.project_file.get("vars") or not apart.is_file():
            return own
        return apart if _settings_in(apart).get("vars") else own

    @cached_property
    def declared_vars(self) -> Mapping[str, Any]:
        """As written, with those for one package under its name."""
        return _settings_in(self.vars_path).get("vars") or {}

    @property
    def fails_fast(self) -> bool:
        in_project = (self.project_file.get("flags") or {}).get("fail_fast", False)
        return self.switch("--fail-fast", default=bool(in_project))

    @property
    def target_path(self) -> Path:
        return self._folder("target-path", "target")

    @property
    def log_path(self) -> Path:
        named = self.value("--log-path")  # Unlike the target path, this is relative to the caller.
        return Path(named) if named else self._folder("log-path", "logs")

    def var(self, name: str) -> Any:
        """A project var, as written: Jinja in it is not rendered."""
        declared = self.declared_vars
        given = _mapping(self.value("--vars") or "", "--vars")
        own = declared.get(str(self.project_file.get("name")))
        for scope in [given, declared.get("rowcall"), own, declared]:
            if isinstance(scope, dict) and name in scope:
                return scope[name]
        return None

    def _folder(self, setting: str, default: str) -> Path:
        named = self.value(f"--{setting}") or self.project_file.get(setting) or default
        return self.project_root / str(named)

    def _given(self) -> Iterator[tuple[str, list[str]]]:
        name, values = "", list[str]()
        for word in self.arguments:
            if not word.startswith("-"):
                values.append(word)
                continue
            yield name, values
            if word.startswith("--"):
                name, _, attached = word.partition("=")
            else:
                name, attached = SHORT.get(word[:2], word[:2]), word[2:]
            name, values = SYNONYMS.get(name, name), [attached] if attached else []
        yield name, values


def _variable(option: str) -> str | None:
    name = option[2:].upper().replace("-", "_")
    return os.environ.get(f"DBT_ENGINE_{name}") or os.environ.get(f"DBT_{name}")


def _settings_in(path: Path) -> Mapping[str, Any]:
    try:
        content = _mapping(read_within(path, yaml_text.LARGEST_BYTES), str(path))
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise RowcallError(f"cannot read {path}: {cause}. Fix it and try again.") from error
    for key in ("vars", "flags"):
        if not isinstance(content.get(key) or {}, dict):
            raise RowcallError(f"`{key}` in {path} must be a mapping, such as `name: value`.")
    return content


def _mapping(text: str | bytes, origin: str) -> Mapping[str, Any]:
    try:
        content = yaml_text.load(text) or {}
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, RecursionError) as error:
        raise RowcallError(f"{origin} is not valid YAML. Fix it and try again.\n{error}") from error
    if not isinstance(content, dict):
        raise RowcallError(f"{origin} must be a YAML mapping, such as `name: value`.")
    return content
