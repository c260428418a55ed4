{# True when the value is a member, and never NULL. #}
{% macro in_set(value, members, quote_values=true, name="value_set") %}
    {% set members = rowcall.listed(name, members) %}
    {% set found = rowcall.among(
        value, members, rowcall.switch("quote_values", quote_values), name
    ) %}
    {% set nulls = " is null or " if none in members else " is not null and " %}
    {{ return("(" ~ value ~ nulls ~ found ~ ")") }}
{% endmacro %}

{#
    Whether a value that is not NULL is among the members. A test does not know its column's type,
    so members are sorted by their look, and the SQL compares as numbers, times or text to suit the
    column. Casting a member to the column's type would round 1.5 to 2.
#}
{% macro among(value, members, quoted, name) %}
    {% set text = rowcall.spell("text", value) %}
    {% set texts, numbers, code, conditions = [], [], [], [] %}
    {% set times = {true: [], false: []} %}
    {% for member in members if member is not none %}
        {% set moment = rowcall.moment(member) if (member | string)[4:5] == "-" else none %}
        {% if (member is iterable and member is not string) or (
            member is float and not rowcall.is_number(member)
        ) %}
            {{ rowcall.refuse(name, "must list plain values, not '" ~ member ~ "'") }}
        {% elif member is boolean %} {% do texts.append(rowcall.text_literal(member | lower)) %}
        {# A code such as "12E450" is text, though it reads as a number. #}
        {% elif member is number or (rowcall.is_number(member) and "e" not in member | lower) %}
            {% do numbers.append(member | string) %}
        {% elif moment %}
            {% do times[moment.utc].append((moment.sql, rowcall.text_literal(member))) %}
        {% elif quoted %} {% do texts.append(rowcall.text_literal(member)) %}
        {% else %} {% do code.append(rowcall.term(name, member)) %}
        {% endif %}
    {% endfor %}
    {% if texts %} {% do conditions.append(text ~ " in (" ~ texts | join(", ") ~ ")") %} {% endif %}
    {% if code %}
        {% do conditions.append("coalesce(" ~ value ~ " in (" ~ code | join(", ") ~ "), false)") %}
    {% endif %}
    {% if numbers %} {% do conditions.append(rowcall.in_numbers(value, numbers)) %} {% endif %}
    {# A branch that is never taken must still be valid for a column of numbers. #}
    {% set by_text = numbers and not rowcall.spell("casts_numbers_to_times") %}
    {% for utc, pairs in times.items() if pairs %}
        {% do conditions.append(
            "case when {} then {} in ({}) else {} in ({}) end".format(
                rowcall.spell("is_temporal", value),
                rowcall.clock(text if by_text else value, utc),
                pairs | map("first") | join(", "),
                text,
                pairs | map("last") | join(", "),
            )
        ) %}
    {% endfor %}
    {{ return("(" ~ (conditions | join(" or ") or "false") ~ ")") }}
{% endmacro %}

{% macro in_numbers(value, numbers) %}
    {% set texts = "'" ~ numbers | join("', '") ~ "'" %}
    {# These read the same as text and as every numeric type, smallint included. #}
    {% set small = modules.re.fullmatch("((0|-?[1-9][0-9]{0,3}) )+", numbers | join(" ") ~ " ") %}
    {% set form = (
        "in_small_integers"
        if small and rowcall.spell("compares_small_integers_as_text")
        else "in_numbers"
    ) %}
    {% set exact = (
        "safe_cast('" ~ numbers
        | join("' as bignumeric), safe_cast('") ~ "' as bignumeric)"
    ) %}
    {{ return(rowcall.spell(form, value, numbers | join(", "), texts, exact)) }}
{% endmacro %}
