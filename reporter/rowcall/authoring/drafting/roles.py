"""What a column is for, judged by its type, its name and a few of its values."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from rowcall.authoring.drafting import forms
from rowcall.authoring.drafting.profile import ColumnProfile
from rowcall.masking.masks import scrub
from rowcall.masking.nested import has_sensitive_fields

# English is matched as whole words of a name, Japanese and Korean anywhere in it.
CODE = re.compile(
    r"\b(code|cd|type|status|state|kind|category|class|flag|flg|kbn|zip|zipcode|postal|postcode)\b"
    r"|コード|区分|種別|フラグ|郵便|코드"
)
IDENTIFIER = re.compile(
    r"\b(id|key|pk|sk|no|nr|num|number|seq|uuid|guid|sku|isbn|ean|jan)$|^id\b|番号|번호"
)
QUANTITY = re.compile(
    r"\b(count|cnt|qty|quantity|amount|total|price|cost|age|days|hours|minutes|seconds|size|sum"
    r"|items|units|orders|visits|of)\b|^(n|num)\b.|数|額|価|量|年齢"
)
GROWING = re.compile(
    r"\b(cumulative|cum|running|lifetime|ltv|ytd|to date|since|version|epoch|unix|timestamp|ts|at"
    r"|time|date|index|offset|rank|row)\b|累計|累積"
)
# `salesorderid`, but not `prepaid`.
RUN_TOGETHER_ID = re.compile(
    r"\b(?!\w*(paid|valid|liquid|fluid|lipid|hybrid|solid|covid|medicaid|uid)$)([a-z]{3,})id$"
)
# The greatest value of each part of a date, however little of the year a table has seen.
CALENDAR = {"day": 31, "day of month": 31, "day of year": 366, "day of week": 7, "weekday": 7}
CALENDAR |= {"week": 53, "week of year": 53, "month": 12, "month of year": 12, "quarter": 4}
CALENDAR |= {"quarter of year": 4, "hour": 24, "hour of day": 24, "月": 12, "日": 31}
PERIOD = re.compile(rf"\b(per|last|this|next|by|in|first|prior|previous)\b|{QUANTITY.pattern}")
YEAR = re.compile(r"\b(year|yr|fy)$|年度?$")
FUTURE = re.compile(
    r"\b(due|expir\w*|until|to|end|ends|scheduled|planned|expected|estimated|promised|next|renew\w*"
    r"|deadline|maturity|deliver\w*|ship\w*|start\w*|effective|check ?(in|out)|arriv\w*|depart\w*"
    r"|release|event|appointment|calendar)\b|予定|期限|終了|満了|納期|開始"
)
BIRTH = re.compile(r"\b(birth\w*|dob|nascimento)\b|生年月日|誕生日|생년월일")
ARRIVAL = re.compile(
    r"\b(loaded|synced|ingested|updated|created|inserted|modified)\b|更新|作成|登録"
)


@cache
def words(name: str) -> str:
    """`PULocationID` becomes `pulocation id`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\x00-\x7f])(?=[A-Za-z])", " ", name)
    return RUN_TOGETHER_ID.sub(r"\2 id", re.sub(r"[\W_]+", " ", spaced).strip().lower())


def calendar_limit(column: ColumnProfile) -> int | None:
    """12 for `month` and `order_month`, unless the values are no months."""
    said = words(column.name).split()
    endings = (" ".join(said[start:]) for start in range(len(said)))
    # In `orders_per_day` or `count_last_month` the word only names a period.
    part = next((it for it in endings if it in CALENDAR), "")
    before = " ".join(said).removesuffix(part)
    if not part or column.field.kind != "integer" or PERIOD.search(before):
        return None
    return CALENDAR[part] if all(0 <= int(it) <= CALENDAR[part] for it in column.values) else None


def says(meaning: re.Pattern[str], column: ColumnProfile) -> bool:
    return bool(meaning.search(words(column.name)))


def with_role(column: ColumnProfile, given: str | None) -> ColumnProfile:
    """Also with the form that its values seem to have, for the warehouse to check."""
    values, kind = column.values, column.field.kind
    if kind != "uuid" and holds_contacts(values):
        column = replace(column, sensitive=True)
    written = kind in ("integer", "text") and given in (None, "date")
    is_no_date = kind == "integer" and says(IDENTIFIER, column) and not says(GROWING, column)
    if written and (given or not is_no_date) and (form := forms.date_form(values)):
        return replace(column, role="date", form=form)
    role = given or _role(column)
    if kind == "text" and role != "other" and not column.secret:
        counts_up = len(set(values)) == len(values) or says(IDENTIFIER, column)
        form = forms.known_form(values) or forms.learned_form(values, column.sensitive, counts_up)
        return replace(column, role=role, form=form)
    return replace(column, role=role)


def holds_contacts(values: Sequence[str]) -> bool:
    text = "\n".join(set(values))
    return scrub(text) != text or any(map(has_sensitive_fields, set(values)))


def _role(column: ColumnProfile) -> str:
    kind = column.field.kind
    if kind in ("date", "time"):
        return "date"
    if kind in ("boolean", "other"):
        return "other"
    is_whole = kind != "fraction" or all(re.fullmatch(r"-?\d+(\.0*)?", it) for it in column.values)
    if is_whole and says(CODE, column) and not says(QUANTITY, column):
        return "category"
    if kind == "uuid" or (is_whole and says(IDENTIFIER, column)):
        return "id"
    if kind == "text":
        return "text"
    return "id" if kind == "integer" and _is_serial(column) else "number"


def _is_serial(column: ColumnProfile) -> bool:
    """All different and too close together for chance, whatever its name."""
    numbers = list(map(int, column.values))
    count = len(numbers)
    if count < forms.FEWEST_VALUES or len(set(numbers)) < count:
        return False
    return count * count / 2 / (max(numbers) - min(numbers)) > 5
