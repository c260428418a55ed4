"""Finds phone, national id and card numbers in a text, by how they are written."""

import re
from collections.abc import Callable

Span = tuple[int, int]
NARROW = str.maketrans("０１２３４５６７８９＋（）．\u3000\xa0－‐‑–−ー", "0123456789+().  ------")
NINE_DIGITS = re.compile(r"\d(?:[^\w\n:,/]{0,3}ー?\d){8}")
# Runs of digits occur in a UUID or a hash by chance. A long number that is called an id is one.
OPAQUE = re.compile(
    r"(?i)(?<![0-9a-f])(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
    r"|(?=[0-9]*[a-f])(?:[0-9a-f]{20,}|[0-9a-f]{16}))(?![0-9a-f])"
    r"""|(?<![a-z])id["']?[:= ]{1,3}["']?[0-9]{14,19}"""
)
# Not as part of a longer code or figure: ORD-012-345-6789, or 1.090123456789.
STARTS = (
    r"(?i:(?<![0-9a-z])(?<![0-9a-z][-_])(?<![0-9]\.)"
    r"|(?<=tel|fax|ssn|cpf)|(?<=(?:tel|fax|ssn|cpf)[-_])|(?<=phone)|(?<=phone[-_]))"
)
ENDS = r"(?![0-9]|[-.][0-9]|[A-WYZa-wyz][0-9])"
PHONES_AND_IDS = (
    r"\+[1-9](?![0-9]*\.[0-9]{1,4}(?![0-9.]))(?:[-. ()]{0,2}[0-9]){9,14}",  # International
    r"(?:1[-. ]?)?\([0-9]{3}\)[- ]?[0-9]{3}[-. ]?[0-9]{4}",  # North America
    r"(?:1[-.])?[0-9]{3}(?:-[0-9]{3}-|\.[0-9]{3}\.)[0-9]{4}",
    r"[2-9][0-9]{2} [2-9][0-9]{2}[- ][0-9]{4}",
    # Japan, Korea and Britain: ten or eleven digits from a 0, where a date has eight.
    r"\(?(?=0(?:[-. ()]{0,2}[0-9]){9})(?!0[0-9][-. ][0-9]{1,2}[-. ])"
    r"0[1-9][0-9]{0,3}(?:[-. (]|\)[- ]?)[0-9]{1,4}[-. )][0-9]{3,4}",
    r"0[1-9]0[- ]?[0-9]{4}[- ]?[0-9]{4}|02-[0-9]{3}-[0-9]{4}|07[0-9]{3} [0-9]{6}",
    r"\([1-9]{2}\) ?9? ?[0-9]{4}-?[0-9]{4}|[1-9]{2} 9[0-9]{4}-[0-9]{4}",  # Brazil
    r"[0-9]{3}(?:-[0-9]{2}-| [0-9]{2} )[0-9]{4}",  # Social security number
    r"[0-9]{3}\.[0-9]{3}\.[0-9]{3}-[0-9]{2}",  # CPF
    r"[0-9]{2}(?:0[1-9]|1[0-2])[0-3][0-9]-[1-8][0-9]{6}",  # Korean resident number
)
# The first look-ahead only spares the look-behinds at most places.
PHONE_OR_ID = re.compile(rf"(?=[0-9+(]){STARTS}(?:{'|'.join(PHONES_AND_IDS)}){ENDS}")
MY_NUMBER = re.compile(rf"(?=[0-9]){STARTS}[0-9]{{4}}([- ])[0-9]{{4}}\1[0-9]{{4}}(?![-. ]?[0-9])")
GROUPED_CARD = re.compile(
    r"(?<![0-9])[0-9]{4}([- ])(?:[0-9]{4}(?:\1[0-9]{4}){2,}|[0-9]{6}\1[0-9]{4,5})(?![0-9])"
)
# A card may stand beside other digits, such as its expiry date, so the unbroken form goes first.
UNBROKEN_CARD, LOOSE_CARD = (
    re.compile(rf"(?<![0-9])(?<![0-9]\.){form}(?![0-9])")
    for form in (r"[0-9]{14,19}", r"[2-6](?:[- ]?[0-9]){13,18}")
)
# The prefixes that issuers use, by length. Most numbers of 13 digits are barcodes or times.
ISSUED = re.compile(
    r"3[0689][0-9]{12}|3[47][0-9]{13}|(?:2[2-7]|35|4[0-9]|5[0-8]|6[0-7])[0-9]{14}"
    r"|(?:35|4[0-9]|6[0-7])[0-9]{17}|62[0-9]{15,16}"
)
DOUBLED = str.maketrans("0123456789", "0246813579")
MY_NUMBER_WEIGHTS = (6, 5, 4, 3, 2, 7, 6, 5, 4, 3, 2)


def personal_numbers(text: str, *, is_id: bool = False) -> list[Span]:
    """In order. An id passes a check digit by chance, so under `is_id` that alone is not enough."""
    if not NINE_DIGITS.search(text):
        return []
    rest = OPAQUE.sub(_blanked, text if text.isascii() else text.translate(NARROW))
    forms: list[tuple[re.Pattern[str], Callable[[str], bool]]] = [
        (GROUPED_CARD, is_card if is_id else bool),  # Elsewhere a mistyped card counts too.
        (PHONE_OR_ID, bool),
    ]
    if not is_id:
        forms += [(UNBROKEN_CARD, is_card), (LOOSE_CARD, is_card), (MY_NUMBER, _is_my_number)]
    spans: list[Span] = []
    for pattern, confirms in forms:
        if found := [match.span() for match in pattern.finditer(rest) if confirms(match[0])]:
            spans += found
            rest = replaced(rest, found, lambda number: "#" * len(number))
    return sorted(spans)


def replaced(text: str, spans: list[Span], replacement: Callable[[str], str]) -> str:
    pieces, position = [], 0
    for start, end in spans:
        pieces += [text[position:start], replacement(text[start:end])]
        position = end
    return "".join([*pieces, text[position:]])


def is_card(number: str) -> bool:
    """It has an issuer's prefix and length, and a right check digit."""
    digits = number.replace(" ", "").replace("-", "")
    if not ISSUED.fullmatch(digits):
        return False
    weighted = digits[::-2] + digits[-2::-2].translate(DOUBLED)
    return (sum(weighted.encode()) - len(digits) * ord("0")) % 10 == 0


def _is_my_number(number: str) -> bool:
    *digits, check = map(int, filter(str.isdecimal, number))
    remainder = sum(d * weight for d, weight in zip(digits, MY_NUMBER_WEIGHTS, strict=True)) % 11
    return check == (11 - remainder if remainder > 1 else 0)


def _blanked(found: re.Match[str]) -> str:
    return "x" * len(found[0])
