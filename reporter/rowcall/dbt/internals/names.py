"""The names in dbt that each feature needs. None is a public interface, so any release may differ.

An entry is a name in a module, or a member of a class. Where it matters, the parameters follow
that we pass or take over. dbt may add optional ones, unless they end in `/`: then a function of
ours stands in for dbt's, and would lose them.
"""

import importlib
import inspect
from collections.abc import Mapping
from typing import Any

Names = Mapping[str, tuple[str, ...]]
"""Entries, by module."""

IN_PROCESS: Names = {
    "dbt.adapters.factory": ("FACTORY", "FACTORY.adapters"),
    "dbt.cli.main": ("dbtRunner", "dbtRunner.invoke(args)"),
    "dbt.version": ("__version__",),
    "dbt_common.events.event_manager_client": ("cleanup_event_logger()", "get_event_manager()"),
    "dbt_common.events.functions": ("fire_event(e)",),
    "dbt_common.events.types": ("Note",),
    "dbt_common.utils": ("executor(config)",),
    "dbt_common.utils.executor": ("ConnectingExecutor.submit_connected(adapter, conn_name, func)",),
}
SHARED_SCANS: Names = {
    "dbt.adapters.factory": ("get_adapter(config)",),
    "dbt.clients.jinja": ("add_rendered_test_kwargs(context, node)",),
    "dbt.compilation": (
        "Compiler(config)",
        "Compiler.compile_node(node, manifest, extra_context, write)",
        "Compiler._create_node_context(node, manifest, extra_context, /)",
        "Compiler._write_node(node)",
    ),
    "dbt.context.base": ("Var._node",),
    "dbt.context.macros": ("MacroNamespaceBuilder.node", "MacroNamespaceBuilder.build_namespace"),
    "dbt.context.providers": (
        "ModelContext(model, config, manifest, provider, context_config)",
        "ModelContext._build_namespace(/)",
        "ModelContext._context_members_",
        "ModelContext._ctx",
        "ModelContext._get_namespace_builder()",
        "ModelContext.generate_builtins()",
        "ModelContext.macro_stack",
        "ModelContext.to_dict(/)",
        "RuntimeProvider",
        "generate_runtime_model_context(model, config, manifest, /)",
    ),
    "dbt.contracts.graph.nodes": (
        "GenericTestNode.compiled_code",
        "GenericTestNode.extra_ctes_injected",
        "GenericTestNode.should_store_failures",
        "GenericTestNode.test_metadata",
    ),
    "dbt.artifacts.resources": ("TestConfig._extra",),
    "dbt.task.runnable": (
        "GraphRunnableTask._cancel_connections(pool, /)",
        "GraphRunnableTask._flattened_nodes",
        "GraphRunnableTask.get_runner(node, /)",
    ),
    "dbt.task.test": (
        "TestResultData(failures, should_warn, should_error, adapter_response)",
        "TestRunner.compile(manifest, /)",
        "TestRunner.execute_data_test(data_test, manifest, /)",
        "generate_runtime_model_context",
    ),
    "dbt_common.events.contextvars": ("log_contextvars",),
}
SHORTCUTS: Names = {
    "dbt.clients.jinja": ("get_template(string, ctx, node, capture_macros, native, /)",),
    "dbt_common.events.base_types": ("ParseDict(js_dict, message)",),
    "dbt_common.events.functions": ("env_secrets(/)",),
    "dbt_common.exceptions": ("env_secrets(/)",),
    "dbt_common.exceptions.base": ("env_secrets(/)",),
    "mashumaro.jsonschema.schema": ("_default(f_type, f_value, config_cls, /)",),
}
KNOWN_FAILURES: Names = {
    "dbt.task.runnable": ("GraphRunnableTask._mark_dependent_errors(node_id, result, cause)",),
    "dbt.task.test": ("TestRunner.execute(test, manifest, /)",),
    "dbt_common.events.event_manager": ("EventManager.fire_event",),
}
FAIL_FAST: Names = {"dbt.task.runnable": ("GraphRunnableTask._raise_next_tick",)}
COMPILING: Names = {
    "dbt.adapters.base": ("BaseAdapter.get_macro_resolver()",),
    "dbt.clients.jinja": ("get_rendered(string, ctx, node)",),
    "dbt.context.providers": ("generate_runtime_model_context(model, config, manifest)",),
}
ALL = (IN_PROCESS, COMPILING, SHARED_SCANS, SHORTCUTS, KNOWN_FAILURES, FAIL_FAST)

_UNSET = object()
"""Stands for an attribute that only instances have."""


def mismatches(names: Names) -> list[str]:
    """Those that the installed dbt lacks, or calls with other parameters."""
    return [
        entry.partition("(")[0]
        for module, entries in names.items()
        for entry in entries
        if not _matches(module, entry)
    ]


def _matches(module: str, entry: str) -> bool:
    path, is_called, parameters = entry.rstrip(")").partition("(")
    try:
        found: Any = importlib.import_module(module)
        for name in path.split("."):
            found = _member(found, name)
        return not is_called or _takes(found, parameters.replace(",", " ").split())
    except Exception:  # A module that has moved, or whose import fails in any other way.
        return False


def _member(owner: Any, name: str) -> Any:
    if inspect.isclass(owner) and not hasattr(owner, name):
        for base in owner.__mro__:
            setup = getattr(vars(base).get("__init__"), "__code__", None)
            if name in (*vars(base).get("__annotations__", ()), *(setup.co_names if setup else ())):
                return _UNSET
    return getattr(owner, name)


def _takes(function: Any, expected: list[str]) -> bool:
    is_whole, names = "/" in expected, [name for name in expected if name != "/"]
    signature = inspect.signature(function)
    actual = [parameter for parameter in signature.parameters.values() if parameter.name != "self"]
    signature.replace(parameters=actual).bind(*names)  # Fails if a further one is required.
    return [parameter.name for parameter in actual][: None if is_whole else len(names)] == names
