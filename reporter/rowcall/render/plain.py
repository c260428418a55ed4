"""One check as plain text, for the places that take no markup."""

from rowcall.render.tables import marked_table
from rowcall.reporting.cells import mask_legend, printable
from rowcall.reporting.model import Check
from rowcall.reporting.words import Words


def headline(check: Check) -> str:
    title = f"{check.label}: {check.sentence}"
    return printable(f"{title} ({check.summary})" if check.summary else title)


def facts(check: Check, words: Words) -> str:
    owner = check.owner and words.say("report.owner", owner=check.owner)
    return printable("   ".join(filter(None, (check.location, owner))))


def rows(check: Check, words: Words) -> str:
    if not check.rows:
        return ""
    return f"{marked_table(check, words).aligned()}\n{mask_legend(check.rows, words)}".rstrip("\n")


def whole(check: Check, words: Words) -> str:
    parts = [headline(check), facts(check, words), rows(check, words), check.message]
    legend = mask_legend((), words, [check.message])
    return "\n".join(filter(None, (*parts, legend, *map(printable, check.notes))))
