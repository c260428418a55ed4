{# The condition under which a row is tested, from `ignore_row_if`. None tests every row. #}
{% macro not_ignored(columns, ignore_row_if) %}
    {% set rule = rowcall.choice(
        "ignore_row_if",
        ignore_row_if or "never",
        ["all_values_are_missing", "any_value_is_missing", "never"],
    ) %}
    {% set joint = (
        " is not null or " if rule == "all_values_are_missing" else " is not null and "
    ) %}
    {{ return(none if rule == "never" else "(" ~ columns | join(joint) ~ " is not null)") }}
{% endmacro %}

{% macro only_if(tested, must) %}
    {{ return("case when " ~ tested ~ " then " ~ must ~ " end" if tested else must) }}
{% endmacro %}

{# Text that is the same for equal values of different types: 1 and 1.00, a date and its midnight. #}
{% macro comparable(value) %}
    {% set text = rowcall.spell("text", value) %}
    case
        when
            {{ rowcall.spell("has_fraction", value) }}
            and {{ text }} like '%.%'
            and {{ text }} not like '%e%'
        then rtrim(rtrim({{ text }}, '0'), '.')
        when {{ rowcall.spell("is_temporal", value) }}
        then replace({{ text }}, ' 00:00:00', '')
        else {{ text }}
    end
{% endmacro %}

{# Members of a pair may come in SQL's quotes, which is how dbt-expectations wants its text. #}
{% macro in_pairs(first, second, pairs, quote_values) %}
    {% set quoted = rowcall.switch("quote_values", quote_values) %}
    {% set partners = {} %}
    {% for pair in rowcall.listed("value_pairs_set", pairs) %}
        {% if pair is string or pair is not sequence or pair is mapping or pair | length != 2 %}
            {{
                rowcall.refuse(
                    "value_pairs_set", "must list pairs such as [1, 2], not '" ~ pair ~ "'"
                )
            }}
            {{ return("false") }}
        {% endif %}
        {% set halves = [] %}
        {% for member in pair %}
            {% set in_quotes = (
                quoted
                and member is string
                and modules.re.fullmatch("'([^']|'')*'", member)
            ) %}
            {% do halves.append(member[1:-1].replace("''", "'") if in_quotes else member) %}
        {% endfor %}
        {% set identity = halves[0] ~ (halves[0] is string) %}
        {% do partners.setdefault(identity, [halves[0], []])[1].append(halves[1]) %}
    {% endfor %}
    {% set conditions = [] %}
    {% for member, members in partners.values() %}
        {% set condition = (
            first ~ " is null"
            if member is none
            else rowcall.among(first, [member], quoted, "value_pairs_set")
        ) %}
        {% set found = rowcall.among(second, members, quoted, "value_pairs_set") %}
        {% set nulls = second ~ " is null or " if none in members else "" %}
        {% do conditions.append("{} and ({}{})".format(condition, nulls, found)) %}
    {% endfor %}
    {{
        return(
            "case when " ~ (conditions | join(" or ") or "false") ~ " then true else false end"
        )
    }}
{% endmacro %}

{# A sum in which NULL adds nothing, and which is NULL only when every part is. #}
{% macro total(parts) %}
    {% set terms = [] %}
    {% for part in parts %} {% do terms.append("coalesce(" ~ part ~ ", 0)") %} {% endfor %}
    {% set sum = rowcall.added(terms, widened=true) %}
    {{ return(rowcall.only_if(rowcall.not_ignored(parts, "all_values_are_missing"), sum)) }}
{% endmacro %}

{# Terms added in batches: each `+` nests a level deeper, and DuckDB stops at 1,000. #}
{% macro added(terms, widened=false) %}
    {% set sums = [] %}
    {% for batch in terms | batch(50) %}
        {% set first = rowcall.spell("wide", batch[0]) if widened else batch[0] %}
        {% do sums.append(([first] + batch[1:]) | join(" + ")) %}
    {% endfor %}
    {{ return("(" ~ sums | join(") + (") ~ ")" if sums | length > 1 else sums[0]) }}
{% endmacro %}

{# The rows in which two of the columns hold the same value. #}
{% macro repeats_in_record(relation, columns, ignore_row_if, row_condition, mostly) %}
    {% set texts, clashes = {}, [] %}
    {% for column in columns %}
        {% do texts.update({"rowcall_text_" ~ loop.index: rowcall.comparable(column)}) %}
    {% endfor %}
    {# Comparing each with each is quickest for a few columns, and grows with their square. #}
    {% set few = columns | length <= 50 %}
    {% set names = texts | list %}
    {% for name in (names[1:] if few else []) %}
        {% do clashes.append(name ~ " in (" ~ names[: loop.index] | join(", ") ~ ")") %}
    {% endfor %}
    {% set clash = clashes | join(" or ") or rowcall.spell(
        "repeats", texts.values() | join(", ")
    ) %}
    {% set must = rowcall.only_if(
        rowcall.not_ignored(columns, ignore_row_if), "not coalesce(" ~ clash ~ ", false)"
    ) %}
    {{ rowcall.rows(relation, columns, must, row_condition, mostly, derived=texts if few else {}) }}
{% endmacro %}
