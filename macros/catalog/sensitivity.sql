{# The words and rules of vocabulary.sql as patterns. sensitivity/names.py takes the same steps. #}
{% macro catalog_vocabulary() %}
    {% set re, entries, groups, rules = modules.re, {}, {}, [] %}
    {% for name, text in re.findall("(\\w+):(.*(?:\\n  .*)*)", rowcall.catalog_name_groups()) %}
        {% set choices = text.split() | join("|") %} {% do entries.update({name: choices}) %}
        {% do groups.update({name: "\\b(?:" ~ choices | replace("_", "s? ") ~ ")s?\\b"}) %}
    {% endfor %}
    {% do groups.update({"end": "(?: " ~ groups["filler"] ~ "| \\d+)*$"}) %}
    {% for verdict, applies_to, line in re.findall(
        "(\\w+) +(\\w+) +(.+)", rowcall.catalog_name_rules()
    ) %}
        {% set pieces = [] %}
        {% for name, text in re.findall("<(\\w+)>|(.[^<]*)", line) %}
            {% do pieces.append(groups[name] if name else text) %}
        {% endfor %}
        {% do rules.append([verdict, applies_to, re.compile(pieces | join)]) %}
    {% endfor %}

    {% set by_length, known, long = {}, [], [] %}
    {% for word in re.findall("[^\\W\\d_]+", entries.values() | join(" ")) %}
        {% do by_length.setdefault(word | length, []).append(word) %}
    {% endfor %}
    {% for length in by_length | sort(reverse=true) %}
        {% for word in by_length[length] %}
            {% set is_ascii = re.match("[a-z]+$", word) %}
            {% if length > 1 or not is_ascii %} {% do known.append(word) %} {% endif %}
            {% if length > 5 or not is_ascii %} {% do long.append(word) %} {% endif %}
        {% endfor %}
    {% endfor %}
    {% set any_word = "(?:" ~ known | join("|") ~ ")s?" %}
    {{
        return(
            {
                "rules": rules,
                "part": re.compile(any_word ~ "(?=(?:" ~ any_word ~ ")*$)"),
                "long_word": re.compile(
                    "((?:" ~ long | join("|") ~ "|" ~ entries["telling"] ~ ")(?:s$)?)"
                ),
                "verdicts": {},
            }
        )
    }}
{% endmacro %}


{# `custDateofbirth_2` becomes `cust date of birth 2`. #}
{% macro catalog_name_words(name, vocabulary) %}
    {% set re, words = modules.re, [] %}
    {% set spaced = re["sub"]("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z][a-z])", " ", name) %}
    {% for token in re.findall("\\d+|[a-zà-ÿ]+|[^\\W\\d_a-zà-ÿ]+", spaced | lower) %}
        {% set parts = vocabulary.part.findall(token) if token | length <= 40 else [] %}
        {% do words.extend(
            parts if parts | join == token else vocabulary.long_word.split(token) | select
        ) %}
    {% endfor %}
    {{ return(words | join(" ")) }}
{% endmacro %}


{# Which of a table's columns are sensitive. `declared` is its part of catalog_declarations. #}
{% macro catalog_sensitive_columns(table_name, names, types, declared, vocabulary) %}
    {% set families = {
        "number": "(u?(tiny|small|big|huge)?int(eger|\\d+)?|(big)?(numeric|decimal)|real|double( precision)?|float\\d*)",
        "time": "(date|datetime|timestamp.*)",
        "boolean": "bool(ean)?",
        "uuid": "uuid",
        "text": "(varchar|text|string|character( varying)?|enum|citext)",
    } %}
    {% set table_words, sensitive = rowcall.catalog_name_words(table_name, vocabulary), [] %}
    {% set of_table = ["any"] %}
    {% for held, applies_to, pattern in vocabulary.rules if applies_to == "table" and pattern.search(table_words) %}
        {% do of_table.append(held) %}
    {% endfor %}
    {% for name in names %}
        {% set type = types.get(name, "") | lower %}
        {# Most names recur in many tables. #}
        {% set key = ([name, type] + of_table) | join(" ") %}
        {% if key not in vocabulary.verdicts %}
            {% set words, facts = rowcall.catalog_name_words(name, vocabulary), of_table | list %}
            {% for family, pattern in families.items() if modules.re.match(pattern ~ "(\\(.*\\))?$", type) %}
                {% do facts.append(family) %}
            {% endfor %}
            {% for verdict, applies_to, pattern in vocabulary.rules if applies_to in facts and pattern.search(words) %}
                {% do vocabulary.verdicts.setdefault(key, verdict) %}
            {% endfor %}
        {% endif %}
        {% set by_name = vocabulary.verdicts.setdefault(key, "ordinary") != "ordinary" %}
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
