"""A test's rule as a plain sentence."""

import contextlib
import re
from collections.abc import Mapping
from typing import Any

from rowcall.project import Project, Test
from rowcall.reporting.words import Words
from rowcall.values import as_text

KNOWN_PACKAGES = (None, "rowcall", "dbt_expectations", "dbt_utils")
MEMBERS_NAMED = 8
# dbt keeps arguments as they were typed, and renders these only when it compiles the test.
JINJA = re.compile(r"\{\{|\{%|\A\s*(?:env_var|var|ref|source|doc)\s*\(")
REFERENCE = re.compile(r"""[\s{]*(?:ref|source)\(((?:\s*['"][^'"]+['"]\s*,?)+)([^()]*)\)[\s}]*""")
STRICTNESS = ("strictly", "strict_min", "strict_max", "inclusive")
DIGITS = r"(?:\\d|\[0-9\])(?:\{([1-9]\d?)\})?"


def sentence_for(test: Test, project: Project, words: Words) -> str:
    """Its description, else its own name, else a sentence made from its arguments."""
    return _described(test) or (test.name if test.has_own_name else rule_of(test, project, words))


def plain_sentence(test: Test, project: Project, words: Words, column: str) -> str:
    """For a reader who knows the test's column as `column`, and neither test names nor regexes."""
    if test.description.strip() or not test.generic:
        return _described(test) or test.name
    regex = str(test.arguments.get("regex"))
    is_form = re.fullmatch(rf"\^[A-Z-]*(?:{DIGITS}[-/: A-Z]*)+\$", regex)
    if is_form and is_known(test) and test.generic == "expect_column_values_to_match_regex":
        form = re.sub(DIGITS, lambda found: "9" * int(found[1] or 1), regex[1:-1])
        sentence = words.say("fixes.written_like", subject=column, form=form)
        return _qualified(sentence, test, _details(given_to(test), words), words)
    return rule_of(test, project, words, column)


def rule_of(test: Test, project: Project, words: Words, column: str | None = None) -> str:
    """`column` names the test's column, in place of `table.column`."""
    given = given_to(test)
    table = project.tables[test.table].name if test.table and test.table in project.tables else ""
    subject = (column or f"{table}.{test.column}") if test.column else table
    details = _details(given, words)
    names = {"table": table, "subject": subject, "column": column or test.column or ""}
    for phrase in _phrases(test, given, words):
        with contextlib.suppress(KeyError):  # An argument is missing.
            sentence = words.say(f"tests.{phrase}", **(details | names))
            return _qualified(sentence, test, details, words)
    shown = [f"{name}: {details[name]}" for name in given if name != "column_name"]
    call = f"{test.generic} ({'; '.join(shown)})" if shown else test.generic
    return _qualified(words.say("tests.any", subject=subject, test=call), test, {}, words)


def is_known(test: Test) -> bool:
    """Another package may mean something else by the same name."""
    return test.namespace in KNOWN_PACKAGES


def is_unrendered(value: object) -> bool:
    if isinstance(value, list):
        return any(map(is_unrendered, value))
    return isinstance(value, str) and bool(JINJA.search(value))


def given_to(test: Test) -> dict[str, Any]:
    given = {name: value for name, value in test.arguments.items() if value is not None}
    # The one default in which dbt-expectations differs from us.
    if test.namespace == "dbt_expectations" and re.search(r"not_match.*_list", test.generic or ""):
        given.setdefault("match_on", "any")
    return given


def percent(share: float) -> str:
    return f"{share * 100:.4g}%"


def _described(test: Test) -> str:
    return " ".join(re.split(r"\n\s*\n", test.description.strip())[0].split())


def _phrases(test: Test, given: Mapping[str, Any], words: Words) -> list[str]:
    """The wordings that fit. None does where the meaning turns on a value that we cannot see."""
    fitting = []
    for phrase in words.wordings.get(test.generic or "", ()) if is_known(test) else ():
        conditions = [it.partition("=")[::2] for it in phrase.split("+")[1:]]
        text = str(words.catalog["tests"][phrase])
        switches = [name for name, wanted in conditions if wanted or f"{{{name}}}" not in text]
        if any(is_unrendered(given.get(name)) for name in (*switches, *STRICTNESS)):
            return []
        if all(_holds(given.get(name), wanted) for name, wanted in conditions):
            fitting.append(phrase)
    return fitting


def _holds(value: object, wanted: str) -> bool:
    text = str(value).lower()
    return text == wanted if wanted else text not in ("none", "false", "", "[]")


def _details(given: Mapping[str, Any], words: Words) -> dict[str, str]:
    details = {name: _spelled(value, words) for name, value in given.items()}
    if bounds := range_of(given, words):
        details["range"] = bounds
    count, part = details.get("interval", "1"), details.get("datepart", details.get("date_part"))
    unit = (part or "day").lower().removesuffix("s")
    is_named = unit in words.catalog["ages"]
    span = words.say(f"ages.{unit}", count=count) if is_named else f"{count} {part}"
    return {"span": span} | details


def range_of(given: Mapping[str, Any], words: Words) -> str | None:
    strict = _holds(given.get("strictly"), "") or _holds(given.get("inclusive"), "false")
    ends = {}
    for end, synonym in (("min", "at_least"), ("max", "at_most")):
        bound = given.get(f"{end}_value", given.get(synonym))
        if bound is not None:
            is_strict = strict or _holds(given.get(f"strict_{end}"), "")
            ends[f"strict_{end}" if is_strict else end] = _spelled(bound, words)
    if list(ends) == ["min", "max"]:
        return words.say(
            "ranges.exactly" if ends["min"] == ends["max"] else "ranges.between", **ends
        )
    parts = [words.say(f"ranges.{end}", bound=bound) for end, bound in ends.items()]
    if len(parts) == 2:
        return words.say("ranges.both", lower=parts[0], upper=parts[1])
    return parts[0] if parts else None


def _qualified(sentence: str, test: Test, details: Mapping[str, str], words: Words) -> str:
    slack = _share(details.get("tolerance_percent")) or details.get("tolerance")
    if slack not in (None, "0", "0.0", "0%"):
        sentence = words.say("qualifiers.tolerance", sentence=sentence, tolerance=slack)
    for groups in filter(None, map(details.get, ("group_by", "group_by_columns", "partition_by"))):
        sentence = words.say("qualifiers.per", sentence=sentence, groups=groups)
    where = test.where and _spelled(test.where, words)
    for condition in filter(None, (where, *map(details.get, ("row_condition", "from_condition")))):
        sentence = words.say("qualifiers.where", sentence=sentence, condition=condition)
    for condition in filter(None, map(details.get, ("compare_row_condition", "to_condition"))):
        sentence = words.say("qualifiers.other_where", sentence=sentence, condition=condition)
    if share := _share(details.get("mostly")):
        sentence = words.say("qualifiers.mostly", sentence=sentence, share=share)
    return sentence


def _share(spelled: str | None) -> str | None:
    try:
        return spelled and percent(float(spelled))
    except ValueError:
        return spelled


def _spelled(value: object, words: Words) -> str:
    if isinstance(value, list):
        members = [
            f"({_spelled(it, words)})" if isinstance(it, list) else _spelled(it, words) or '""'
            for it in value[:MEMBERS_NAMED]
        ]
        listed = words.say("report.comma").join(members)
        more = len(value) - MEMBERS_NAMED
        return words.say("qualifiers.more", listed=listed, count=more) if more > 0 else listed
    if not isinstance(value, str):
        return as_text(value) if isinstance(value, bool | None) else str(value)
    if reference := REFERENCE.fullmatch(value):
        names = re.findall(r"""['"]([^'"]+)['"]""", reference[1])
        return ".".join(names + [f"v{it}" for it in re.findall(r"=\W*(\w+)", reference[2])])
    # Spaces within a line stay: in a pattern they are part of the rule.
    line = " ".join(filter(None, map(str.strip, value.splitlines()))) if "\n" in value else value
    return re.sub(r"\{\{-?([^{}]*?)-?\}\}", lambda found: found[1].strip(), line)
