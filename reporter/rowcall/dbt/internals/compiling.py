"""Compiles one model on the calling thread, with no way to run a query or to write a file."""

import copy
from typing import Any

from rowcall.lineage.macros import METADATA


def compiled_sql(adapter: Any, unique_id: str) -> str | None:
    """None if it needs a query or does not compile, or if this dbt lacks a name used here."""
    name = adapter.connections.get_thread_connection().name
    try:
        from dbt.clients.jinja import get_rendered
        from dbt.context.providers import generate_runtime_model_context

        manifest = adapter.get_macro_resolver()
        node = copy.deepcopy(manifest.nodes[unique_id])  # `ref` leaves notes on it.
        context = generate_runtime_model_context(node, adapter.config, manifest)
        harmless: dict[str, Any] = dict.fromkeys(("log", "print", "write"), lambda *_, **__: "")
        harmless |= {"adapter": _MetadataOnly(context["adapter"]), "submit_python_job": None}
        context.update(harmless)
        context["builtins"].update(harmless)
        return str(get_rendered(node.raw_code, context, node))
    except Exception:
        return None
    finally:  # A look-up can leave a transaction open, or failed.
        adapter.release_connection()
        adapter.acquire_connection(name)


class _MetadataOnly:
    """`run_query` and `statement` end in `adapter.execute`, which this one lacks."""

    def __init__(self, adapter: Any) -> None:
        self._adapter = adapter

    def __getattr__(self, name: str) -> Any:
        if name not in METADATA:
            raise PermissionError(name)
        return getattr(self._adapter, name)
