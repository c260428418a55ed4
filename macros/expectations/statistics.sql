{% test expect_column_min_to_be_between(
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
                model, "min(" ~ column ~ ")", limits, group_by, row_condition, allow_empty
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_column_max_to_be_between(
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
                model, "max(" ~ column ~ ")", limits, group_by, row_condition, allow_empty
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_column_mean_to_be_between(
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
                rowcall.summed("avg", column, limits),
                limits,
                group_by,
                row_condition,
                allow_empty,
                computed=true,
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_column_sum_to_be_between(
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
                rowcall.summed("sum", column, limits),
                limits,
                group_by,
                row_condition,
                allow_empty,
                computed=true,
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_column_stdev_to_be_between(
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
                "stddev_samp(" ~ column ~ ")",
                limits,
                group_by,
                row_condition,
                allow_empty,
                computed=true,
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_column_median_to_be_between(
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
        {{ rowcall.quantile(model, column, 0.5, limits, group_by, row_condition, allow_empty) }}
    {% endcall %}
{% endtest %}

{% test expect_column_quantile_values_to_be_between(
    model,
    column_name,
    quantile,
    min_value=none,
    max_value=none,
    group_by=none,
    row_condition=none,
    strictly=false,
    strict_min=false,
    strict_max=false,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, quantile=quantile) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set limits = rowcall.limits(min_value, max_value, strictly, strict_min, strict_max) %}
        {% set fraction = rowcall.number("quantile", quantile, 0, 1) %}
        {{
            rowcall.quantile(
                model, column, fraction, limits, group_by, row_condition, allow_empty
            )
        }}
    {% endcall %}
{% endtest %}
