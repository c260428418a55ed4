{#
    The rule of reporter/rowcall.sensitivity.names.py, for a warehouse that has no Python.
    tests/catalog/test_sensitivity.py fails when the two differ.
#}
{% macro catalog_name_patterns() %}
    {% set people = (
        "customer|client|user|member|person|people|employee|staff|contact|patient|student|guest|"
        ~ "recipient|sender|buyer|owner|holder|cardholder|driver|passenger|author|manager|subscriber|"
        ~ "applicant|candidate|lead|cliente|usuario"
    ) %}
    {{
        return(
            {
                "secret": "\\b(pass ?(word|wd|phrase|code)|pwd|secret|token|credentials?"
                ~ "|(api|access|private|secret|signing|encryption) ?key|pin|cvv|cvc|senha)\\b|パスワード|暗証|비밀번호",
                "personal": "\\b(\\w*e ?mails?|mail|\\w*phones?|phone ?(number|no)|tel|mobile|fax|\\w*address(es)?|addr|street"
                ~ "|birth\\w*|dob|ssn|social security|passport|my ?number|(national|tax) id|licen[cs]e (number|no)"
                ~ "|iban|card|(card|account) ?(number|num|no)|credit ?card\\w*|ip|surname|kana|furigana"
                ~ "|(first|last|full|given|family|middle|maiden|nick|display|billing|shipping|"
                ~ people
                ~ ") ?name"
                ~ "|nome|sobrenome|telefone|celular|endere[cç]o|nascimento|cpf|cart[aã]o)\\b"
                ~ "|氏名|名前|姓|顧客名|会員名|担当者|フリガナ|ふりがな|カナ|住所|電話|携帯|メール|生年月日|誕生日"
                ~ "|カード番号|口座番号|マイナンバー|個人番号|이름|성명|주소|전화|휴대폰|이메일|생년월일|주민|카드번호",
                "about_only": "^(is|has|n|count) |^num .*s$|(?<!national)(?<!tax)(?<!mail)(?<!passport) id$"
                ~ "| (count|type|status|flag|verified|at|brand|length|amount)$"
                ~ "|(address|addr|card) ?(id|key|[spfh]k|[ug]uid)$|(mail|phone) sk$",
                "people_table": "\\b(" ~ people ~ ")s?\\b|顧客|会員|社員|고객",
            }
        )
    }}
{% endmacro %}


{# Which of a table's columns are sensitive. `declared` is its part of catalog_declarations. #}
{% macro catalog_sensitive_columns(table_name, names, declared) %}
    {% set re, patterns, words, sensitive = modules.re, rowcall.catalog_name_patterns(), {}, [] %}
    {% for name in [table_name] + names %}
        {% set spaced = re["sub"]("(?<=[a-z])(?=[A-Z])", " ", name) %}
        {% do words.update({name: re["sub"]("[\\W\\d_]+", " ", spaced) | trim | lower}) %}
    {% endfor %}
    {% set of_people = re.search(patterns.people_table, words[table_name]) %}
    {% set about_only = re.compile(patterns.about_only).search %}
    {% set telling = re.compile(patterns.secret ~ "|" ~ patterns.personal).search %}
    {% for name in names %}
        {% set by_name = (of_people and words[name] == "name") or (
            telling(words[name]) and not about_only(words[name])
        ) %}
        {% if declared.get(name | lower, by_name) %} {% do sensitive.append(name) %} {% endif %}
    {% endfor %}
    {{ return(sensitive) }}
{% endmacro %}


{#
    {unique_id: {lower-case column: whether it is sensitive}}, for what a node declares or inherits.
    Its own word comes first, then any yes upstream, then a no that comes through every parent.
#}
{% macro catalog_declarations(nodes) %}
    {% set marks = ["pii", "contains_pii", "sensitive"] %}
    {% set waiting, children, inherited, ready = {}, {}, {}, [] %}
    {% for id, node in nodes.items() if node["resource_type"] != "test" %}
        {% set parents = node.get("depends_on", {}).get("nodes", []) | select("in", nodes) | list %}
        {% do waiting.update({id: parents}) %}
        {% do inherited.update({id: {true: {}}}) %}
        {% for parent in parents %} {% do children.setdefault(parent, []).append(id) %} {% endfor %}
        {% if not parents %} {% do ready.append(id) %} {% endif %}
    {% endfor %}

    {# The list grows as parents are done. Recursion would overflow on a long chain of models. #}
    {% set declarations = {} %}
    {% for id in ready %}
        {% set own, known = {}, inherited.pop(id) %} {% do known.setdefault(false, {}) %}
        {% for column in nodes[id].get("columns", {}).values() %}
            {% set settings, said = column.get("config") or {}, [] %}
            {% set meta = dict(column["meta"]) %} {% do meta.update(settings.get("meta") or {}) %}
            {% for key, value in meta.items() if key | lower in marks %}
                {% do said.append(value | lower not in ["false", "no", "0"]) %}
            {% endfor %}
            {% set tags = column["tags"] + settings.get("tags", []) %}
            {% if said or column.get("policy_tags") or settings.get("policy_tags") or (
                tags and tags | map("lower") | select("in", marks) | list
            ) %}
                {% set name, verdict = (
                    column["name"] | trim('"`') | lower,
                    false not in said or true in said,
                ) %}
                {% do own.update({name: verdict}) %} {% do known[verdict].update({name: verdict}) %}
            {% endif %}
        {% endfor %}
        {% do declarations.update({id: dict(dict(known[false], **known[true]), **own)}) %}
        {% for child in children.get(id, []) %}
            {% do inherited[child][true].update(known[true]) %}
            {% set excused = inherited[child].setdefault(false, dict(known[false])) %}
            {% for name in excused | reject("in", known[false]) | list %}
                {% do excused.pop(name) %}
            {% endfor %}
            {% do waiting[child].remove(id) %}
            {% if not waiting[child] %} {% do ready.append(child) %} {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(declarations) }}
{% endmacro %}
