{% test expect_column_value_lengths_to_be_between(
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
        {% set size = "length(" ~ rowcall.spell("text", column) ~ ")" %}
        {% set limits = rowcall.limits(min_value, max_value, strictly, strict_min, strict_max) %}
        {{ rowcall.rows(model, [column], rowcall.within(size, limits), row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_column_value_lengths_to_equal(
    model, column_name, value, row_condition=none, mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, value=value) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set size = "length(" ~ rowcall.spell("text", column) ~ ")" %}
        {{
            rowcall.rows(
                model,
                [column],
                size ~ " = " ~ rowcall.term("value", value),
                row_condition,
                mostly,
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_match_regex(
    model, column_name, regex, row_condition=none, is_raw=false, flags="", mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, regex=regex) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set match = rowcall.matches_regex(column, regex, flags) %}
        {{ rowcall.rows(model, [column], match, row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_match_regex_list(
    model,
    column_name,
    regex_list,
    match_on="any",
    row_condition=none,
    is_raw=false,
    flags="",
    mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, regex_list=regex_list) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set must = rowcall.matches_list(column, "regex_list", regex_list, match_on, flags) %}
        {{ rowcall.rows(model, [column], must, row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_match_like_pattern(
    model, column_name, like_pattern, row_condition=none, mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, like_pattern=like_pattern) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set match = rowcall.matches_like(column, like_pattern) %}
        {{ rowcall.rows(model, [column], match, row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_match_like_pattern_list(
    model,
    column_name,
    like_pattern_list,
    match_on="any",
    row_condition=none,
    mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, like_pattern_list=like_pattern_list) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set must = rowcall.matches_list(
            column, "like_pattern_list", like_pattern_list, match_on
        ) %}
        {{ rowcall.rows(model, [column], must, row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_not_match_regex(
    model, column_name, regex, row_condition=none, is_raw=false, flags="", mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, regex=regex) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set match = rowcall.matches_regex(column, regex, flags) %}
        {{ rowcall.rows(model, [column], match, row_condition, mostly, negated=true) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_not_match_regex_list(
    model,
    column_name,
    regex_list,
    match_on="all",
    row_condition=none,
    is_raw=false,
    flags="",
    mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, regex_list=regex_list) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set must = rowcall.matches_list(
            column, "regex_list", regex_list, match_on, flags, negated=true
        ) %}
        {{ rowcall.rows(model, [column], must, row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_not_match_like_pattern(
    model, column_name, like_pattern, row_condition=none, mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, like_pattern=like_pattern) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set match = rowcall.matches_like(column, like_pattern) %}
        {{ rowcall.rows(model, [column], match, row_condition, mostly, negated=true) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_not_match_like_pattern_list(
    model,
    column_name,
    like_pattern_list,
    match_on="all",
    row_condition=none,
    mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, like_pattern_list=like_pattern_list) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set must = rowcall.matches_list(
            column, "like_pattern_list", like_pattern_list, match_on, negated=true
        ) %}
        {{ rowcall.rows(model, [column], must, row_condition, mostly) }}
    {% endcall %}
{% endtest %}
