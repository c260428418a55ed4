{% test expect_table_row_count_to_be_between(
    model,
    min_value=none,
    max_value=none,
    group_by=none,
    row_condition=none,
    strictly=false,
    strict_min=false,
    strict_max=false,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs) %}
        {% set limits = rowcall.limits(min_value, max_value, strictly, strict_min, strict_max) %}
        {{ rowcall.aggregate(model, "count(*)", limits, group_by, row_condition, allow_empty) }}
    {% endcall %}
{% endtest %}

{% test expect_table_row_count_to_equal(
    model, value, group_by=none, row_condition=none, allow_empty=none
) %}
    {% call rowcall.checked(kwargs, value=value) %}
        {% set limits = [("expected", "=", rowcall.term("value", value))] %}
        {{ rowcall.aggregate(model, "count(*)", limits, group_by, row_condition, allow_empty) }}
    {% endcall %}
{% endtest %}

{% test expect_column_unique_value_count_to_be_between(
    model,
    column_name,
    min_value=none,
    max_value=none,
    group_by=none,
    row_condition=none,
    strictly=false,
    strict_min=false,
    strict_max=false,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set limits = rowcall.limits(min_value, max_value, strictly, strict_min, strict_max) %}
        {{
            rowcall.aggregate(
                model,
                "count(distinct " ~ column ~ ")",
                limits,
                group_by,
                row_condition,
                allow_empty,
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_column_distinct_count_to_equal(
    model,
    column_name,
    value,
    group_by=none,
    row_condition=none,
    quote_values=true,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, value=value) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set limits = [("expected", "=", rowcall.term("value", value))] %}
        {{
            rowcall.aggregate(
                model,
                "count(distinct " ~ column ~ ")",
                limits,
                group_by,
                row_condition,
                allow_empty,
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_column_distinct_count_to_be_greater_than(
    model,
    column_name,
    value,
    group_by=none,
    row_condition=none,
    quote_values=true,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, value=value) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set limits = [("min_value", ">", rowcall.term("value", value))] %}
        {{
            rowcall.aggregate(
                model,
                "count(distinct " ~ column ~ ")",
                limits,
                group_by,
                row_condition,
                allow_empty,
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_column_distinct_count_to_be_less_than(
    model,
    column_name,
    value,
    group_by=none,
    row_condition=none,
    quote_values=true,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, value=value) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set limits = [("max_value", "<", rowcall.term("value", value))] %}
        {{
            rowcall.aggregate(
                model,
                "count(distinct " ~ column ~ ")",
                limits,
                group_by,
                row_condition,
                allow_empty,
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_column_proportion_of_unique_values_to_be_between(
    model,
    column_name,
    min_value=none,
    max_value=none,
    group_by=none,
    row_condition=none,
    strictly=false,
    strict_min=false,
    strict_max=false,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set share = (
            rowcall.spell("float", "count(distinct " ~ column ~ ")")
            ~ " / nullif(count("
            ~ column
            ~ "), 0)"
        ) %}
        {% set limits = rowcall.limits(min_value, max_value, strictly, strict_min, strict_max) %}
        {{ rowcall.aggregate(model, share, limits, group_by, row_condition, allow_empty) }}
    {% endcall %}
{% endtest %}

{% test expect_column_proportion_of_non_null_values_to_be_between(
    model,
    column_name,
    min_value=none,
    max_value=none,
    group_by=none,
    row_condition=none,
    strictly=false,
    strict_min=false,
    strict_max=false,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set share = (
            rowcall.spell("float", "count(" ~ column ~ ")") ~ " / nullif(count(*), 0)"
        ) %}
        {% set limits = rowcall.limits(min_value, max_value, strictly, strict_min, strict_max) %}
        {{ rowcall.aggregate(model, share, limits, group_by, row_condition, allow_empty) }}
    {% endcall %}
{% endtest %}
