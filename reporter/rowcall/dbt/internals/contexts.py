"""Jinja contexts that give each test its own `config`, `model` and `ref`, but bind the macros once.

dbt spends most of a test's time on wrapping every macro of the project anew: once to compile the
test, and again to run its materialization.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from dbt.clients.jinja import add_rendered_test_kwargs
from dbt.compilation import Compiler
from dbt.context.providers import ModelContext, RuntimeProvider, generate_runtime_model_context

from rowcall.scans.request import Outcome

SAME_IN_A_PACKAGE = (
    "invocation_args_dict",
    "dbt_metadata_envs",
    "flags",
    "target",
    "modules",
    "var",
)


@dataclass
class _Bound:
    """The macros as one package's tests see them, bound to a context that each test refills."""

    depends_on: Any = None
    """Of the current test. The macros take this object for their node, and note calls here."""
    namespace: Any = None
    stack: Any = None
    context: dict[str, Any] = field(default_factory=dict)
    macros: dict[str, Any] = field(default_factory=dict)
    builtins: dict[str, Any] = field(default_factory=dict)


class Contexts(threading.local):
    """A context lasts until its thread asks for the next."""

    def __init__(self, outcome: Outcome) -> None:
        self._outcome = outcome
        self._by_package: dict[str, _Bound] = {}

    def of(self, node: Any, config: Any, manifest: Any) -> Any:
        with self._outcome.noting_faults():
            if node.resource_type == "test":
                bound = self._by_package.setdefault(node.package_name, _Bound())
                bound.depends_on = node.depends_on
                return _RefilledContext(bound, node, config, manifest).to_dict()
        return generate_runtime_model_context(node, config, manifest)


class QuickCompiler(Compiler):  # type: ignore[misc]
    def __init__(
        self, config: Any, columns_of: Callable[[Any], list[Any]], outcome: Outcome
    ) -> None:
        """`columns_of` answers a test's `adapter.get_columns_in_relation`."""
        super().__init__(config)
        self._contexts, self._columns_of = Contexts(outcome), columns_of

    def _create_node_context(self, node: Any, manifest: Any, extra_context: Any) -> Any:
        if node.resource_type != "test":  # An ephemeral model.
            return super()._create_node_context(node, manifest, extra_context)
        context = self._contexts.of(node, self.config, manifest)
        context["adapter"].get_columns_in_relation = self._columns_of
        if getattr(node, "test_metadata", None):
            add_rendered_test_kwargs(context, node)
        return context


class _RefilledContext(ModelContext):  # type: ignore[misc]
    _ctx: dict[str, Any]
    _context_members_: dict[str, Any]
    macro_stack: Any
    model: Any

    def __init__(self, bound: _Bound, node: Any, config: Any, manifest: Any) -> None:
        self._bound = bound
        super().__init__(node, config, manifest, RuntimeProvider(), None)

    def _build_namespace(self) -> Any:
        bound = self._bound
        if bound.namespace is None:
            builder = self._get_namespace_builder()
            builder.node = bound
            by_package = self.manifest.get_macros_by_package()
            bound.namespace = builder.build_namespace(by_package, bound.context)
            bound.macros, bound.stack = dict(bound.namespace), self.macro_stack
        self._ctx, self.macro_stack = bound.context, bound.stack
        return bound.namespace

    def to_dict(self) -> Any:
        same = self._bound.builtins
        members = self._context_members_.items()
        self._context_members_ = {name: member for name, member in members if name not in same}
        builtins = self.generate_builtins() | same
        same.update((name, builtins[name]) for name in SAME_IN_A_PACKAGE)
        builtins["var"]._node = self.model  # Only its errors name the node.
        self._ctx.clear()
        self._ctx.update(builtins, context=self._ctx, builtins=builtins)
        self._ctx.update(self._bound.macros)
        return self._ctx
