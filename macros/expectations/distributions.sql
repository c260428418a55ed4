{% test expect_column_values_to_be_within_n_stdevs(
    model,
    column_name,
    group_by=none,
    sigma_threshold=3,
    row_condition=none,
    mostly=none,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set sigmas = rowcall.number("sigma_threshold", sigma_threshold, 0) %}
        {% if not group_by %}
            {{ rowcall.z_scores(model, column, sigmas, true, false, none, row_condition, mostly) }}
        {% elif mostly is not none %}
            {{ rowcall.refuse("mostly", "cannot go with `group_by`, which compares totals") }}
        {% else %}
            {{
                rowcall.outlying_totals(
                    model, column, sigmas, group_by, row_condition, allow_empty
                )
            }}
        {% endif %}
    {% endcall %}
{% endtest %}

{% test expect_column_value_z_scores_to_be_less_than(
    model,
    column_name,
    threshold,
    double_sided=true,
    group_by=none,
    row_condition=none,
    mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, threshold=threshold) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set both = rowcall.switch("double_sided", double_sided) %}
        {% set limit = rowcall.number("threshold", threshold, 0) %}
        {{ rowcall.z_scores(model, column, limit, both, true, group_by, row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_not_be_outliers(
    model,
    column_name,
    method="iqr",
    multiplier=1.5,
    group_by=none,
    row_condition=none,
    mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set width = rowcall.number("multiplier", multiplier, 0) %}
        {% if rowcall.choice("method", method, ["iqr", "std"]) == "iqr" %}
            {{ rowcall.outside_fences(model, column, width, group_by, row_condition, mostly) }}
        {% else %}
            {{
                rowcall.z_scores(
                    model, column, width, true, true, group_by, row_condition, mostly
                )
            }}
        {% endif %}
    {% endcall %}
{% endtest %}

{% test expect_column_kl_divergence_to_be_less_than(
    model,
    column_name,
    partition_object,
    threshold,
    group_by=none,
    row_condition=none,
    allow_empty=none
) %}
    {% call rowcall.checked(
        kwargs,
        column_name=column_name,
        partition_object=partition_object,
        threshold=threshold
    ) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set limits = [("max_value", "<=", rowcall.number("threshold", threshold, 0))] %}
        {% set observed = rowcall.divergence(column, partition_object) %}
        {{
            rowcall.aggregate(
                model,
                observed,
                limits,
                group_by,
                row_condition,
                allow_empty,
                must="observed <= max_value + 1e-12",
            )
        }}
    {% endcall %}
{% endtest %}
