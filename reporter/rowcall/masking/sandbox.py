"""Jinja with no files, no environment, and a bound on its work.

Templates get ways and values here that dbt never gives them, so a loop that ends there may not.
"""

import functools
from collections.abc import Callable, Iterable
from typing import Any

from jinja2 import Template, Undefined, nodes
from jinja2.runtime import Context, Macro
from jinja2.sandbox import SandboxedEnvironment

MOST_STEPS = 200_000
CHARACTERS_A_STEP = 50
METER, STAND_IN, MACRO = "rowcall_meter", "rowcall_stand_in", "rowcall_macro"


class Exhausted(Exception):
    pass


class Sandbox:
    """All that it renders comes out of one allowance of steps."""

    def __init__(self) -> None:
        self._steps_left = MOST_STEPS

    def render(self, code: str, named: Callable[[str], object]) -> str:
        """`named` gives a name's value. That of `STAND_IN` is for methods such as `config.get`."""
        template, names = _compiled(code, is_macro=False)
        return template.render(self._variables(names, named))

    def macro(self, code: str, named: Callable[[str], object]) -> Callable[..., object]:
        template, names = _compiled(code, is_macro=True)
        self._meter(size=len(code))
        found: Macro = getattr(template.make_module(self._variables(names, named)), MACRO)
        return found

    def _variables(self, names: Iterable[str], named: Callable[[str], object]) -> dict[str, object]:
        return {name: named(name) for name in (*names, STAND_IN)} | {METER: self._meter}

    def _meter(self, value: object = None, size: int = 0) -> object:
        self._steps_left -= 1 + max(size + _size(value), 0) // CHARACTERS_A_STEP
        if self._steps_left < 0:
            raise Exhausted
        return value


class _Environment(SandboxedEnvironment):
    intercepted_binops = frozenset(["*", "**"])

    def call(self, context: Context, function: Any, /, *given: Any, **named: Any) -> Any:
        if function is not context[METER]:
            context[METER](size=sum(map(_size, [*given, *named.values()])))
        is_missing = isinstance(function, Undefined)
        return super().call(context, context[STAND_IN] if is_missing else function, *given, **named)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        """These two can make a huge value in one step."""
        for times, value in ((right, left), (left, right)):
            if isinstance(times, int):
                context[METER](size=times * _size(value))
        if operator == "**" and isinstance(left, int) and isinstance(right, int):
            context[METER](size=right * left.bit_length())
        return super().call_binop(context, operator, left, right)


@functools.lru_cache(maxsize=256)
def _compiled(code: str, *, is_macro: bool) -> tuple[Template, set[str]]:
    """The template, and the names that it may ask for."""
    environment = _environment()
    tree = environment.parse(code)
    names = {it.name for it in tree.find_all(nodes.Name)} - environment.globals.keys()
    if is_macro:  # Under its own name it would call itself directly, and `return` end every level.
        next(tree.find_all(nodes.Macro)).name = MACRO
    for assignment in list(tree.find_all(nodes.Assign)):
        assignment.node = _metered(assignment.node)
    for loop in list(tree.find_all(nodes.For)):
        written = sum(len(it.data) for it in loop.find_all(nodes.TemplateData))
        loop.body.insert(0, nodes.ExprStmt(_metered(nodes.Const(None), nodes.Const(written))))
    tree.set_lineno(1).set_environment(environment)
    return environment.from_string(tree), names


def _metered(*arguments: nodes.Node) -> nodes.Call:
    return nodes.Call(nodes.Name(METER, "load"), list(arguments), [], None, None)


def _size(value: object) -> int:
    return len(value) if isinstance(value, str | list | tuple | dict) else 0


@functools.cache
def _environment() -> SandboxedEnvironment:
    environment = _Environment(extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"])
    for name in ("as_text", "as_bool", "as_number", "as_native"):
        environment.filters[name] = lambda value: value
    return environment
