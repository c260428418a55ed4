{% test expression_is_true(
    model,
    expression,
    test_condition="= true",
    group_by_columns=none,
    row_condition=none,
    mostly=none,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, expression=expression) %}
        {% set code = rowcall.term("expression", expression) %}
        {% set must = (
            code
            if test_condition in [none, "", "= true"]
            else rowcall.term("test_condition", code ~ " " ~ test_condition)
        ) %}
        {{
            rowcall.expression_rule(
                model, must, must, group_by_columns, row_condition, mostly, allow_empty
            )
        }}
    {% endcall %}
{% endtest %}

{% test expression_between(
    model,
    expression,
    min_value=none,
    max_value=none,
    group_by_columns=none,
    row_condition=none,
    strictly=false,
    strict_min=false,
    strict_max=false,
    mostly=none,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, expression=expression) %}
        {% set code = rowcall.term("expression", expression) %}
        {% set limits = rowcall.limits(min_value, max_value, strictly, strict_min, strict_max) %}
        {{
            rowcall.expression_rule(
                model, code, none, group_by_columns, row_condition, mostly, allow_empty, limits
            )
        }}
    {% endcall %}
{% endtest %}
