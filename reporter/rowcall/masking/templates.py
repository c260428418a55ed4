"""The SQL that a model's Jinja may give, without dbt or a warehouse.

After `dbt test` a manifest holds no compiled models, and compiling them would run their queries.
So the project's own macros are rendered here, and whatever only dbt knows is an `_Unknown`.
"""

import copy
import functools
import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NoReturn

from rowcall import yaml_text
from rowcall.dialects import Dialect
from rowcall.masking.macros import dispatched, variables
from rowcall.masking.sandbox import STAND_IN, Exhausted, Sandbox
from rowcall.project import Project

MOST_QUESTIONS = 30
MARK = "\x00"
MARKED = re.compile(r"(?i)(\bas\s+|::\s*|[\w.\"`])?\x00([^\x00]*)\x00(?=as\b|([\w.\"`])?)")
REFERENCE = re.compile(r"[^\W\d]\w*(?:\.\w+)?")
SILENT = ("config", "log", "print", "set_sql_header")


@dataclass(frozen=True)
class Renderings:
    sql: list[str] = field(default_factory=list)
    """One for each way through the `if`s that adds a line. For one that fails, the code itself."""
    failed: set[str] = field(default_factory=set)
    """The code of the model, and of each macro, that could not be rendered on some way."""


def renderings(code: str, project: Project, columns: Sequence[str]) -> Renderings:
    """`columns` are those of any relation."""
    found, sandbox = Renderings(), Sandbox()
    lines: set[str] = set()
    ways = [_Way(False), _Way(True)]
    asked: set[str] = set()
    for way in ways:
        try:
            text = _Rendering(project, columns, way, sandbox, found.failed).of(code)
        except Exception:  # A template can raise anything.
            found.failed.add(text := code)
        if not lines.issuperset(text.splitlines()):
            lines.update(text.splitlines())
            found.sql.append(MARKED.sub(lambda it: _as_sql(it, project.dialect), text))
        for question in way.asked:
            if question not in asked and len(asked) < MOST_QUESTIONS:
                asked.add(question)
                ways.append(_Way(way.usual, way.unusual | {question}))
    return found


@dataclass(frozen=True)
class _Way:
    """The answers to such questions as `is_incremental()`."""

    usual: bool
    unusual: frozenset[str] = frozenset()
    asked: dict[str, None] = field(default_factory=dict)

    def answer(self, question: str) -> bool:
        self.asked[question] = None
        return self.usual != (question in self.unusual)


class _Unknown:
    """Takes part in anything, and remembers the words that went into it."""

    def __init__(self, way: _Way, path: str, words: str = "") -> None:
        self._way, self._path, self._words = way, path, words

    def __getattr__(self, name: str) -> "_Unknown":
        if name.startswith(("_", "jinja_")) or name in ("unsafe_callable", "alters_data"):
            raise AttributeError(name)  # Jinja asks for these itself.
        return _Unknown(self._way, f"{self._path}.{name}", self._words)

    def __call__(self, *arguments: object, **named: object) -> "_Unknown":
        given = " ".join([self._words, *map(_text, [*arguments, *named.values()])])
        words = dict.fromkeys(given.replace(MARK, " ").split())
        return _Unknown(self._way, self._path, " ".join(words))

    def items(self) -> list[tuple["_Unknown", "_Unknown"]]:
        return [(it, it) for it in self]

    __getitem__ = __add__ = __sub__ = __mul__ = __truediv__ = __floordiv__ = __mod__ = __call__
    __neg__ = __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __call__
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __call__  # type: ignore[assignment]
    __hash__ = object.__hash__

    def __bool__(self) -> bool:
        return self._way.answer(self._path + self._words)

    def __contains__(self, item: object) -> bool:
        return bool(self(item))

    def __iter__(self) -> Iterator["_Unknown"]:
        return iter([self] if self else [])

    def __len__(self) -> int:
        return int(bool(self))

    __index__ = __len__

    def __str__(self) -> str:
        return f"{MARK}{self._words}{MARK}"


class _Column(str):
    name = column = quoted = property(str)


class _Returned(Exception):
    """dbt's `return` ends a macro in this way too."""


class _Rendering:
    def __init__(
        self,
        project: Project,
        columns: Sequence[str],
        way: _Way,
        sandbox: Sandbox,
        failed: set[str],
    ) -> None:
        self._project, self._way, self._columns = project, way, list(map(_Column, columns))
        self._sandbox, self._failed = sandbox, failed
        self._packages = {it.package for listed in project.macros.values() for it in listed}
        self._stand_ins: dict[str, object] = {
            "execute": True,
            "return": _return,
            STAND_IN: _Unknown(way, "call"),
            **dict.fromkeys(SILENT, lambda *_, **__: ""),
            "zip": lambda *lists: list(zip(*lists, strict=False)),
            "fromjson": json.loads,
            "fromyaml": yaml_text.load,
            "ref": lambda *names, **_: f"dbt.{project.dialect.quoted(str(names[-1]))}",
            "source": lambda _, name: f"dbt.{project.dialect.quoted(str(name))}",
            "var": self._var,
            "env_var": lambda _, default="": _Unknown(way, "env_var", _text(default)),
            "quote": lambda name: project.dialect.quoted(str(name)),
            "length": lambda expression: f"length({expression})",
            "dispatch": self._dispatch,
            "get_columns_in_relation": self._columns_of,
            "get_filtered_columns_in_relation": self._columns_of,
            "group_by": lambda *_, **__: "group by 1",
            "slugify": lambda name: re.sub(r"\W", "", re.sub("[ -]+", "_", _text(name).lower())),
            "star": self._star,
            "pivot": self._pivot,
            "unpivot": self._unpivot,
        }

    def of(self, code: str) -> str:
        return self._sandbox.render(code, self._named)

    def _named(self, name: str, package: str | None = None) -> object:
        # dbt_utils builds on what only dbt can do, so its macros have stand-ins or are unknown.
        for macro in self._project.macros.get(name, ()):
            if package in (None, macro.package) and macro.package != "dbt_utils":
                return functools.partial(self._call, name, macro.code)
        if name in self._stand_ins:
            return self._stand_ins[name]
        if package is None and name in ("adapter", "dbt", "dbt_utils", *self._packages):
            return _Package(functools.partial(self._named, package=name))
        return _Unknown(self._way, name)

    def _call(self, name: str, code: str, /, *arguments: object, **named: object) -> object:
        try:
            return self._sandbox.macro(code, self._named)(*arguments, **named)
        except _Returned as returned:
            return returned.args[0]
        except (RecursionError, Exhausted):
            raise
        except Exception:
            self._failed.add(code)
            return _Unknown(self._way, name)(*arguments, **named)

    def _dispatch(self, macro_name: str, *_: object, **__: object) -> object:
        own, default = dispatched(macro_name, self._project)
        return self._named(own if own in self._project.macros else default)

    def _var(self, name: str, default: object = None) -> object:
        """Its value in the project, or on another way one that `--vars` may have given."""
        declared = variables(self._project)  # Copied below, since a template may add to a list.
        value = copy.deepcopy(declared[name]) if name in declared else default
        is_plain = value is not None and "{{" not in str(value)
        if is_plain and not self._way.answer(f"{name} is given"):
            return value
        return _Unknown(self._way, name, _text(value))

    def _columns_of(self, *_: object, **__: object) -> list[object]:
        return [*self._columns, _Unknown(self._way, "column")]

    def _star(self, *given: Any, **named: Any) -> str:
        named |= zip(("from", "relation_alias", "except", "prefix", "suffix"), given, strict=False)
        table = f"{named['relation_alias']}." if named.get("relation_alias") else ""
        prefix, suffix = named.get("prefix", ""), named.get("suffix", "")
        renamed = (f"{table}{it} as {prefix}{it}{suffix}" for it in self._columns)
        return ", ".join([f"{table}*", *(renamed if prefix or suffix else ())])

    def _pivot(self, *given: Any, **named: Any) -> str:
        order = ("column", "values", "alias", "agg", "cmp", "prefix", "suffix", "then_value")
        named |= zip(order, given, strict=False)
        names = (
            f"{named.get('prefix', '')}{it}{named.get('suffix', '')}" for it in named["values"]
        )
        listed = (self._project.dialect.quoted(it) for it in names if MARK not in it)
        return ", ".join(f"max({named.get('then_value', 1)}) as {it}" for it in listed) or "null"

    def _unpivot(self, *given: Any, **named: Any) -> str:
        order = ("relation", "cast_to", "exclude", "remove", "field_name", "value_name")
        named |= zip(order, given, strict=False)
        left = {str(it).lower() for key in ("exclude", "remove") for it in named.get(key) or ()}
        value = _Unknown(self._way, "value")(*(it for it in self._columns if it not in left))
        return f"select *, {value} as {named.get('value_name', 'value')} from {named['relation']}"


@dataclass(frozen=True)
class _Package:
    _named: Callable[[str], object]

    def __getitem__(self, name: str) -> object:
        return self._named(name)


def _return(value: object) -> NoReturn:
    raise _Returned(value)


def _text(value: object) -> str:
    if isinstance(value, dict):
        return _text([*value, *value.values()])
    if isinstance(value, list | tuple):
        return " ".join(map(_text, value))
    return str(value) if isinstance(value, str | _Unknown) else ""


def _as_sql(unknown: re.Match[str], dialect: Dialect) -> str:
    """A call of a function on its words, unless it stands for a type or a part of a name."""
    if unknown[1] or unknown[3]:
        return f"{unknown[1] or ''}tinyint"
    references = (it.split(".") for it in REFERENCE.findall(unknown[2]))
    columns = (".".join(dialect.quoted(part) for part in it) for it in references)
    return f"jinja({', '.join(columns)})"
