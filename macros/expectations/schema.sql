{% test expect_column_to_exist(model, column_name, column_index=none, transform="upper") %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {% set index = (
            none
            if column_index is none
            else rowcall.number("column_index", column_index, 0, whole=true)
        ) %}
        {% set must = "observed > 0" if index is none else "observed = " ~ index %}
        {% set expected = "'present'" if index is none else index %}
        {{ rowcall.column_fact(model, column_name, transform, "column_index", expected, must) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_be_of_type(model, column_name, column_type) %}
    {% call rowcall.checked(kwargs, column_name=column_name, column_type=column_type) %}
        {{ rowcall.column_type(model, column_name, "column_type", column_type) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_be_in_type_list(model, column_name, column_type_list) %}
    {% call rowcall.checked(kwargs, column_name=column_name, column_type_list=column_type_list) %}
        {{ rowcall.column_type(model, column_name, "column_type_list", column_type_list) }}
    {% endcall %}
{% endtest %}

{% test expect_table_columns_to_contain_set(model, column_list, transform="upper") %}
    {% call rowcall.checked(kwargs, column_list=column_list) %}
        {{ rowcall.column_set(model, column_list, transform, ["missing"]) }}
    {% endcall %}
{% endtest %}

{% test expect_table_columns_to_not_contain_set(model, column_list, transform="upper") %}
    {% call rowcall.checked(kwargs, column_list=column_list) %}
        {{ rowcall.column_set(model, column_list, transform, ["forbidden"]) }}
    {% endcall %}
{% endtest %}

{% test expect_table_columns_to_match_set(model, column_list, transform="upper") %}
    {% call rowcall.checked(kwargs, column_list=column_list) %}
        {{ rowcall.column_set(model, column_list, transform, ["missing", "unexpected"]) }}
    {% endcall %}
{% endtest %}

{% test expect_table_columns_to_match_ordered_list(model, column_list, transform="upper") %}
    {% call rowcall.checked(kwargs, column_list=column_list) %}
        {{ rowcall.column_order(model, column_list, transform) }}
    {% endcall %}
{% endtest %}

{% test expect_table_column_count_to_be_between(
    model,
    min_value=none,
    max_value=none,
    strictly=false,
    strict_min=false,
    strict_max=false
) %}
    {% call rowcall.checked(kwargs) %}
        {% set limits = rowcall.limits(min_value, max_value, strictly, strict_min, strict_max) %}
        {{ rowcall.aggregate("(" ~ rowcall.columns_query(model) ~ ") found", "count(*)", limits) }}
    {% endcall %}
{% endtest %}

{% test expect_table_column_count_to_equal(model, value) %}
    {% call rowcall.checked(kwargs, value=value) %}
        {% set limits = [("expected", "=", rowcall.term("value", value))] %}
        {{ rowcall.aggregate("(" ~ rowcall.columns_query(model) ~ ") found", "count(*)", limits) }}
    {% endcall %}
{% endtest %}

{% test expect_table_column_count_to_equal_other_table(model, compare_model) %}
    {% call rowcall.checked(kwargs, compare_model=compare_model) %}
        {% set own = "(" ~ rowcall.columns_query(model) ~ ") found" %}
        {% set other = (
            "(" ~ rowcall.columns_query(rowcall.other_relation(compare_model)) ~ ") found"
        ) %}
        {{ rowcall.compare(own, "count(*)", other, none, none, none, none, none, false) }}
    {% endcall %}
{% endtest %}
