"""Which columns hold personal data or secrets."""

import functools
import re
from enum import IntEnum

PEOPLE = (
    "customer|client|user|member|person|people|employee|staff|contact|patient|student|guest|"
    "recipient|sender|buyer|owner|holder|cardholder|driver|passenger|author|manager|subscriber|"
    "applicant|candidate|lead|cliente|usuario"
)
# English and Portuguese are matched as whole words of a name, Japanese and Korean anywhere in it.
SECRET = re.compile(
    r"\b(pass ?(word|wd|phrase|code)|pwd|secret|token|credentials?"
    r"|(api|access|private|secret|signing|encryption) ?key|pin|cvv|cvc|senha)\b"
    r"|パスワード|暗証|비밀번호"
)
PERSONAL = re.compile(
    r"\b(\w*e ?mails?|mail|\w*phones?|phone ?(number|no)|tel|mobile|fax|\w*address(es)?|addr|street"
    r"|birth\w*|dob|ssn|social security|passport|my ?number|(national|tax) id"
    r"|licen[cs]e (number|no)|iban|card|(card|account) ?(number|num|no)"
    r"|credit ?card\w*|ip|surname|kana|furigana"
    rf"|(first|last|full|given|family|middle|maiden|nick|display|billing|shipping|{PEOPLE}) ?name"
    r"|nome|sobrenome|telefone|celular|endere[cç]o|nascimento|cpf|cart[aã]o)\b"
    r"|氏名|名前|姓|顧客名|会員名|担当者|フリガナ|ふりがな|カナ|住所|電話|携帯|メール|生年月日|誕生日"
    r"|カード番号|口座番号|マイナンバー|個人番号|이름|성명|주소|전화|휴대폰|이메일|생년월일|주민|카드번호"
)
# `email_id` and `phone_count` are about personal data without being any. So is the key of an
# address or a card, whereas `birth_date_key` and `phone_key` tend to spell the value.
ABOUT_ONLY = re.compile(
    r"^(is|has|n|count) |^num .*s$|(?<!national)(?<!tax)(?<!mail)(?<!passport) id$"
    r"| (count|type|status|flag|verified|at|brand|length|amount)$"
    r"|(address|addr|card) ?(id|key|[spfh]k|[ug]uid)$|(mail|phone) sk$"
)
PEOPLE_TABLE = re.compile(rf"\b({PEOPLE})s?\b|顧客|会員|社員|고객")


class Sensitivity(IntEnum):
    OPTED_OUT = -1
    ORDINARY = 0
    PERSONAL = 1
    SECRET = 2


def by_its_name(name: str, kind: str | None = None, table: str = "") -> Sensitivity:
    """`kind` is the column's `Field.kind`, where known, and `table` the name of its table."""
    if kind == "boolean":
        return Sensitivity.ORDINARY
    names_people = _words(name) == "name" and PEOPLE_TABLE.search(_words(table))
    return Sensitivity.PERSONAL if names_people else _by_words(name)


@functools.lru_cache(maxsize=2**16)
def _by_words(name: str) -> Sensitivity:
    words = _words(name)
    if ABOUT_ONLY.search(words):
        return Sensitivity.ORDINARY
    if SECRET.search(words):
        return Sensitivity.SECRET
    return Sensitivity.PERSONAL if PERSONAL.search(words) else Sensitivity.ORDINARY


def _words(name: str) -> str:
    """`customerName_2` becomes `customer name`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.sub(r"[\W\d_]+", " ", spaced).strip().lower()
