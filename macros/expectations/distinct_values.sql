{% test expect_column_distinct_values_to_be_in_set(
    model, column_name, value_set, quote_values=true, row_condition=none, group_by=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, value_set=value_set) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set stray = "not " ~ rowcall.in_set(column, value_set, quote_values) %}
        {{ rowcall.tally(model, [column], row_condition, stray, rowcall.groups(group_by)) }}
    {% endcall %}
{% endtest %}

{% test expect_column_distinct_values_to_contain_set(
    model,
    column_name,
    value_set,
    quote_values=true,
    row_condition=none,
    group_by=none,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, value_set=value_set) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {{
            rowcall.members(
                model,
                column,
                value_set,
                quote_values,
                false,
                group_by,
                row_condition,
                allow_empty,
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_column_distinct_values_to_equal_set(
    model,
    column_name,
    value_set,
    quote_values=true,
    row_condition=none,
    group_by=none,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, value_set=value_set) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {{
            rowcall.members(
                model, column, value_set, quote_values, true, group_by, row_condition, allow_empty
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_column_most_common_value_to_be_in_set(
    model,
    column_name,
    value_set,
    top_n=1,
    quote_values=true,
    data_type="decimal",
    row_condition=none,
    strictly=false,
    group_by=none,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, value_set=value_set) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set places = rowcall.number("top_n", top_n, 1, whole=true) %}
        {{
            rowcall.commonest(
                model,
                column,
                value_set,
                quote_values,
                places,
                group_by,
                row_condition,
                allow_empty,
            )
        }}
    {% endcall %}
{% endtest %}
