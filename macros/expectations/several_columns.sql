{% test expect_column_pair_values_A_to_be_greater_than_B(
    model, column_A, column_B, or_equal=false, row_condition=none, mostly=none
) %}
    {% call rowcall.checked(kwargs, column_A=column_A, column_B=column_B) %}
        {% set a, b = rowcall.term("column_A", column_A), rowcall.term("column_B", column_B) %}
        {% set operator = " >= " if rowcall.switch("or_equal", or_equal) else " > " %}
        {{ rowcall.rows(model, [a, b], a ~ operator ~ b, row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_column_pair_values_to_be_equal(
    model, column_A, column_B, row_condition=none, mostly=none
) %}
    {% call rowcall.checked(kwargs, column_A=column_A, column_B=column_B) %}
        {% set a, b = rowcall.term("column_A", column_A), rowcall.term("column_B", column_B) %}
        {% set tested = (
            rowcall.not_ignored([a, b], "all_values_are_missing")
            if mostly is not none
            else none
        ) %}
        {{
            rowcall.rows(
                model,
                [a, b],
                rowcall.only_if(tested, a ~ " is not distinct from " ~ b),
                row_condition,
                mostly,
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_column_pair_values_to_be_in_set(
    model,
    column_A,
    column_B,
    value_pairs_set,
    row_condition=none,
    quote_values=true,
    mostly=none
) %}
    {% call rowcall.checked(
        kwargs, column_A=column_A, column_B=column_B, value_pairs_set=value_pairs_set
    ) %}
        {% set a, b = rowcall.term("column_A", column_A), rowcall.term("column_B", column_B) %}
        {% set must = rowcall.in_pairs(a, b, value_pairs_set, quote_values) %}
        {{ rowcall.rows(model, [a, b], must, row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_compound_columns_to_be_unique(
    model,
    column_list,
    quote_columns=false,
    ignore_row_if="all_values_are_missing",
    row_condition=none,
    mostly=none
) %}
    {% call rowcall.checked(kwargs, column_list=column_list) %}
        {% set columns = rowcall.terms(
            "column_list", column_list, 1, rowcall.switch("quote_columns", quote_columns)
        ) %}
        {% set counted = rowcall.not_ignored(columns, ignore_row_if) %}
        {{ rowcall.duplicates(model, columns, counted, row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_select_column_values_to_be_unique_within_record(
    model,
    column_list,
    quote_columns=false,
    ignore_row_if="all_values_are_missing",
    row_condition=none,
    mostly=none
) %}
    {% call rowcall.checked(kwargs, column_list=column_list) %}
        {% set columns = rowcall.terms(
            "column_list", column_list, 2, rowcall.switch("quote_columns", quote_columns)
        ) %}
        {{ rowcall.repeats_in_record(model, columns, ignore_row_if, row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_multicolumn_values_to_be_equal(
    model,
    column_list,
    ignore_row_if="all_values_are_missing",
    row_condition=none,
    mostly=none
) %}
    {% call rowcall.checked(kwargs, column_list=column_list) %}
        {% set columns = rowcall.terms("column_list", column_list, 2) %}
        {% set first = columns[0] ~ " is not distinct from " %}
        {% set equal = first ~ columns[1:] | join(" and " ~ first) %}
        {% set must = rowcall.only_if(rowcall.not_ignored(columns, ignore_row_if), equal) %}
        {{ rowcall.rows(model, columns, must, row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_multicolumn_sum_to_equal(
    model,
    column_list,
    sum_total,
    group_by=none,
    row_condition=none,
    per_row=false,
    mostly=none,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, column_list=column_list, sum_total=sum_total) %}
        {% set columns = rowcall.terms("column_list", column_list, 1) %}
        {% if rowcall.switch("per_row", per_row) %}
            {% if group_by %}
                {{ rowcall.refuse("group_by", "cannot go with `per_row`. Remove one") }}
            {% endif %}
            {{ rowcall.row_sums(model, columns, sum_total, row_condition, mostly) }}
        {% elif mostly is not none %} {{ rowcall.refuse("mostly", "needs `per_row: true`") }}
        {% else %}
            {{
                rowcall.grand_total(
                    model, columns, sum_total, group_by, row_condition, allow_empty
                )
            }}
        {% endif %}
    {% endcall %}
{% endtest %}

{% test expect_column_pair_ranges_to_not_overlap(
    model,
    start_column,
    end_column,
    group_by=none,
    inclusive_end=false,
    allow_gaps=true,
    row_condition=none,
    mostly=none
) %}
    {% call rowcall.checked(kwargs, start_column=start_column, end_column=end_column) %}
        {% set start = rowcall.term("start_column", start_column) %}
        {% set end = rowcall.term("end_column", end_column) %}
        {{
            rowcall.ranges(
                model,
                start,
                end,
                end ~ " is null",
                rowcall.groups(group_by),
                rowcall.with_values(row_condition, [start]),
                mostly,
                inclusive=rowcall.switch("inclusive_end", inclusive_end),
                gaps=rowcall.switch("allow_gaps", allow_gaps),
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_snapshot_to_have_valid_history(
    model,
    unique_key=none,
    valid_from=none,
    valid_to=none,
    valid_to_current=none,
    allow_deleted=none,
    row_condition=none,
    mostly=none
) %}
    {% call rowcall.checked(kwargs) %}
        {{
            rowcall.history(
                model,
                unique_key,
                valid_from,
                valid_to,
                valid_to_current,
                allow_deleted,
                row_condition,
                mostly,
            )
        }}
    {% endcall %}
{% endtest %}
