"""The report and the catalog as one HTML file that asks nothing of the network."""

import base64
import hashlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from rowcall.render import page_data
from rowcall.render.tables import text_table
from rowcall.reporting.catalog import WORST_FIRST
from rowcall.reporting.cells import mask_legend, printable
from rowcall.reporting.expected import comparison_of
from rowcall.reporting.model import Check, Report

ASSETS = Path(__file__).parent / "page_assets"
STYLES = ("icons", "base", "top", "checks", "catalog")
# They are joined into one module, and so share their names.
SCRIPTS = (
    "dom",
    "prose",
    "data",
    "trend",
    "checks",
    "lineage",
    "tables",
    "glossary",
    "search",
    "main",
)
OWNERS_NAMED = 6
# The first cards are open, some more have their SQL, and those past `WRITTEN` are packed.
OPENED, WRITTEN_WHOLE, WRITTEN = 20, 100, 500


def render(report: Report) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(ASSETS),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    words, tests = report.words, report.project.tests
    filters: dict[str, Any] = {
        "spaces_drawn": _spaces_drawn,
        "printable": printable,
        "number": words.number,
        "address": page_data.address,
    }
    environment.filters |= filters
    environment.globals |= {
        "say": words.say,
        "text_table": lambda check: text_table(check, words),
        "mask_legend": lambda rows, *texts: mask_legend(rows, words, texts),
        "comparison_of": lambda check: comparison_of(check, tests.get(check.unique_id), words),
    }
    style, script = _joined(STYLES, "css"), _joined(SCRIPTS, "js")
    groups = _cards(report)
    cards = [*groups["attention"], *groups["settled"]]
    written, whole = ({it.unique_id for it in cards[:count]} for count in (WRITTEN, WRITTEN_WHOLE))
    macros: Any = environment.get_template("check.html").module
    placed = {
        check.unique_id: page_data.Card(
            group,
            is_whole=check.unique_id in whole,
            evidence=None if check.unique_id in written else str(macros.evidence(check)),
        )
        for group, checks in groups.items()
        for check in checks
    }
    catalog, details = page_data.packed(report, placed)
    repeated = report.repeated_errors
    unsettled = [it for it in report.entries if not it.is_settled and it.unique_id not in repeated]
    owners = Counter(check.owner for check in groups["attention"] if check.owner)
    page = environment.get_template("page.html").render(
        report=report,
        groups=groups,
        written=written,
        whole=whole,
        unwritten=len(cards) - len(written),
        opened={it.unique_id for it in unsettled[:OPENED]},
        owners=owners.most_common(OWNERS_NAMED),
        bar=_bar(report),
        style=Markup(style),
        script=Markup(script),
        policy=f"default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; "
        f"style-src '{_digest(style)}'; script-src '{_digest(script)}'",
        catalog=catalog,
        details=details,
    )
    return page.encode(errors="backslashreplace")


def _cards(report: Report) -> dict[str, list[Check]]:
    """The checks to tell a reader of, a folded one under its cause."""
    folded: dict[str, list[Check]] = {}
    for check in report.checks:
        if check.folded_under:
            folded.setdefault(check.folded_under, []).append(check)
    groups: dict[str, list[Check]] = {"attention": [], "settled": []}
    for entry in report.entries:
        family = [entry, *folded.get(entry.unique_id, ())]
        groups["settled" if all(it.is_settled for it in family) else "attention"] += family
    return groups


def _bar(report: Report) -> list[tuple[str, float, float]]:
    """Each status with its start and width in per cent. One failure in 10,000 still shows."""
    counts = report.counts
    weights = {it: max(counts[it] / len(report.checks), 0.01) for it in WORST_FIRST if counts[it]}
    parts, start = [], 0.0
    for status, weight in weights.items():
        width = 100 * weight / sum(weights.values())
        parts.append((str(status), round(start, 2), round(width, 2)))
        start += width
    return parts


def _spaces_drawn(cell: str) -> Markup:
    """Many fonts lack the sign for a space, so the styles draw it."""
    return Markup('<span class="space">␠</span>').join(cell.split("␠"))


def _joined(names: Sequence[str], extension: str) -> str:
    return "\n".join((ASSETS / f"{name}.{extension}").read_text("utf-8") for name in names)


def _digest(code: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
