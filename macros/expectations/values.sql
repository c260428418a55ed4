{% test expect_column_values_to_be_between(
    model,
    column_name,
    min_value=none,
    max_value=none,
    row_condition=none,
    strictly=false,
    strict_min=false,
    strict_max=false,
    mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set limits = rowcall.limits(min_value, max_value, strictly, strict_min, strict_max) %}
        {{ rowcall.rows(model, [column], rowcall.within(column, limits), row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_be_null(model, column_name, row_condition=none, mostly=none) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {{ rowcall.rows(model, [column], column ~ " is null", row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_not_be_null(model, column_name, row_condition=none, mostly=none) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {{ rowcall.rows(model, [column], column ~ " is not null", row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_be_in_set(
    model, column_name, value_set, quote_values=true, row_condition=none, mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, value_set=value_set) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set must = rowcall.in_set(column, value_set, quote_values) %}
        {{ rowcall.rows(model, [column], must, row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_not_be_in_set(
    model, column_name, value_set, quote_values=true, row_condition=none, mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, value_set=value_set) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set member = rowcall.in_set(column, value_set, quote_values) %}
        {{ rowcall.rows(model, [column], member, row_condition, mostly, negated=true) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_be_unique(model, column_name, row_condition=none, mostly=none) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {{ rowcall.duplicates(model, [column], column ~ " is not null", row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_have_consistent_casing(
    model,
    column_name,
    display_inconsistent_columns=false,
    row_condition=none,
    mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {{ rowcall.spellings(model, column, row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_be_increasing(
    model,
    column_name,
    sort_column=none,
    strictly=true,
    row_condition=none,
    group_by=none,
    step=none,
    mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {{
            rowcall.ordered(
                model, column, ">", sort_column, strictly, step, group_by, row_condition, mostly
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_be_decreasing(
    model,
    column_name,
    sort_column=none,
    strictly=true,
    row_condition=none,
    group_by=none,
    step=none,
    mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {{
            rowcall.ordered(
                model, column, "<", sort_column, strictly, step, group_by, row_condition, mostly
            )
        }}
    {% endcall %}
{% endtest %}
