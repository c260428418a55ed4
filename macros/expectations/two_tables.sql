{% test equal_expression(
    model,
    expression,
    compare_model=none,
    compare_expression=none,
    group_by=none,
    compare_group_by=none,
    row_condition=none,
    compare_row_condition=none,
    tolerance=0.0,
    tolerance_percent=none,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, expression=expression) %}
        {{
            rowcall.compare(
                model,
                expression,
                compare_model,
                compare_expression,
                group_by,
                compare_group_by,
                row_condition,
                compare_row_condition,
                allow_empty,
                tolerance,
                tolerance_percent,
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_table_aggregation_to_equal_other_table(
    model,
    expression,
    compare_model,
    compare_expression=none,
    group_by=none,
    compare_group_by=none,
    row_condition=none,
    compare_row_condition=none,
    tolerance=0.0,
    tolerance_percent=none,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, expression=expression, compare_model=compare_model) %}
        {{
            rowcall.compare(
                model,
                expression,
                compare_model,
                compare_expression,
                group_by,
                compare_group_by,
                row_condition,
                compare_row_condition,
                allow_empty,
                tolerance,
                tolerance_percent,
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_table_row_count_to_equal_other_table(
    model,
    compare_model,
    group_by=none,
    compare_group_by=none,
    factor=1,
    row_condition=none,
    compare_row_condition=none,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, compare_model=compare_model) %}
        {% set scaled = (
            "count(*)"
            if factor == 1
            else "count(*) * " ~ rowcall.amount("factor", factor)
        ) %}
        {{
            rowcall.compare(
                model,
                "count(*)",
                compare_model,
                scaled,
                group_by,
                compare_group_by,
                row_condition,
                compare_row_condition,
                allow_empty,
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_table_row_count_to_equal_other_table_times_factor(
    model,
    compare_model,
    factor,
    group_by=none,
    compare_group_by=none,
    row_condition=none,
    compare_row_condition=none,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, compare_model=compare_model, factor=factor) %}
        {% set scaled = (
            "count(*)"
            if factor == 1
            else "count(*) * " ~ rowcall.amount("factor", factor)
        ) %}
        {{
            rowcall.compare(
                model,
                "count(*)",
                compare_model,
                scaled,
                group_by,
                compare_group_by,
                row_condition,
                compare_row_condition,
                allow_empty,
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_column_distinct_count_to_equal_other_table(
    model,
    column_name,
    compare_model=none,
    compare_column_name=none,
    row_condition=none,
    compare_row_condition=none,
    group_by=none,
    compare_group_by=none,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set other = rowcall.term("compare_column_name", compare_column_name or column_name) %}
        {{
            rowcall.compare(
                model,
                "count(distinct " ~ column ~ ")",
                compare_model,
                "count(distinct " ~ other ~ ")",
                group_by,
                compare_group_by,
                row_condition,
                compare_row_condition,
                allow_empty,
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_table_to_equal_other_table(
    model,
    compare_model,
    key=none,
    columns=none,
    exclude_columns=none,
    row_condition=none,
    compare_row_condition=none,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, compare_model=compare_model) %}
        {{
            rowcall.table_difference(
                model,
                rowcall.other_relation(compare_model),
                key,
                columns,
                exclude_columns,
                row_condition,
                compare_row_condition,
                allow_empty,
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_query_results_to_match_comparison(
    model,
    base_query,
    comparison_query,
    key=none,
    columns=none,
    row_condition=none,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, base_query=base_query, comparison_query=comparison_query) %}
        {% set filter = rowcall.where_clause(row_condition) %}
        {% set batch = (
            "(select * from {} {}) batch".format(model, filter)
            if filter
            else model | string
        ) %}
        {% set own = (base_query | string).replace("{batch}", batch) %}
        {% set other = (comparison_query | string).replace("{batch}", batch) %}
        {{ rowcall.query_difference(own, other, columns, key, allow_empty) }}
    {% endcall %}
{% endtest %}

{% test expect_compound_columns_to_exist_in_other_table(
    model,
    column_list,
    compare_model,
    compare_column_list=none,
    ignore_row_if="any_value_is_missing",
    row_condition=none,
    compare_row_condition=none,
    mostly=none
) %}
    {% call rowcall.checked(kwargs, column_list=column_list, compare_model=compare_model) %}
        {% set columns = rowcall.terms("column_list", column_list, 1) %}
        {% set parents = rowcall.terms("compare_column_list", compare_column_list) or columns %}
        {{
            rowcall.orphans(
                model,
                columns,
                compare_model,
                parents,
                ignore_row_if,
                row_condition,
                compare_row_condition,
                mostly,
            )
        }}
    {% endcall %}
{% endtest %}
