{# The range arguments of a test as a list of limits, each with a name, an operator and a value. #}
{% macro limits(min_value, max_value, strictly=false, strict_min=false, strict_max=false) %}
    {% if min_value is none and max_value is none %}
        {{ rowcall.refuse("min_value", "or `max_value` is required. Add at least one") }}
    {% endif %}
    {% set both = rowcall.switch("strictly", strictly) %}
    {% set low = ">" if rowcall.switch("strict_min", strict_min) or both else ">=" %}
    {% set high = "<" if rowcall.switch("strict_max", strict_max) or both else "<=" %}
    {{
        return(
            [("min_value", low, min_value), ("max_value", high, max_value)]
            | rejectattr(2, "none")
            | list
        )
    }}
{% endmacro %}

{#
    True when the value keeps every limit. `computed` forgives the last digits of a float that
    arithmetic produced. `by_name` reads a limit that is not a literal from the column of its name.
#}
{% macro within(value, limits, computed=false, by_name=false) %}
    {% set conditions = [] %}
    {% for name, operator, limit in limits %}
        {% set numeric = rowcall.is_number(limit) %}
        {% set quoted = (limit | string).startswith("'") %}
        {% set moment = none if numeric else rowcall.moment(limit) %}
        {% set side = (
            name
            if by_name and not numeric and not quoted
            else rowcall.amount(name, limit)
        ) %}
        {% set plain = value ~ " " ~ operator ~ " " ~ (moment.day if moment else side) %}
        {% if moment %}
            {% set timed = rowcall.clock(value, moment.utc) ~ " " ~ operator ~ " " ~ moment.sql %}
            {% do conditions.append(
                "case when "
                ~ rowcall.spell("is_zoned", value)
                ~ " then "
                ~ timed
                ~ " else "
                ~ plain
                ~ " end"
                if moment.day
                else timed
            ) %}
        {% elif computed and not quoted %}
            {% do conditions.append(
                "("
                ~ plain
                ~ (" or " if "=" in operator else " and not ")
                ~ rowcall.near(value, side)
                ~ ")"
            ) %}
        {# Postgres widens a real to compare it, and its 0.1 is then a little more than 0.1. #}
        {% elif numeric and rowcall.spell("widens_reals") and (limit | float * 1024) % 1 and (
            limit | float | abs > 1e-30
        ) %}
            {% do conditions.append(
                "({0} {1} (pg_typeof({2}) = 'real'::regtype and cast({2} as real) = cast({3} as real)))".format(
                    plain, "or" if "=" in operator else "and not", value, side
                )
            ) %}
        {% else %} {% do conditions.append(plain) %}
        {% endif %}
        {# Postgres and DuckDB put NaN above every number, so only an upper limit would catch it. #}
        {% if numeric and loop.length == 1 and ">" in operator and not value.startswith(
            "length("
        ) %}
            {% do conditions.append(rowcall.spell("not_nan", value)) %}
        {% endif %}
    {% endfor %}
    {{ return(conditions | select | join(" and ")) }}
{% endmacro %}
