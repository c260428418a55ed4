{# For singular tests: a one-off rule with the same evidence as any other. #}
{% macro assert_rows(relation, must, row_condition=none, mostly=none, show=none) %}
    {% call rowcall.checked(kwargs, relation=relation, must=must) %}
        {% set code = rowcall.term("must", must) %}
        {{
            rowcall.expression_rule(
                relation,
                code,
                code,
                none,
                row_condition,
                mostly,
                none,
                show=rowcall.terms("show", show),
            )
        }}
    {% endcall %}
{% endmacro %}

{% macro assert_aggregate(
    relation, expression, must, group_by=none, row_condition=none, allow_empty=none
) %}
    {% call rowcall.checked(kwargs, relation=relation, expression=expression, must=must) %}
        {% set observed = rowcall.term("expression", expression) %}
        {{
            rowcall.aggregate(
                relation,
                observed,
                [],
                group_by,
                row_condition,
                allow_empty,
                must=rowcall.term("must", must),
            )
        }}
    {% endcall %}
{% endmacro %}

{% macro assert_queries_match(query, compare_query, key=none, columns=none, allow_empty=none) %}
    {% call rowcall.checked(kwargs, query=query, compare_query=compare_query) %}
        {{ rowcall.query_difference(query, compare_query, columns, key, allow_empty) }}
    {% endcall %}
{% endmacro %}
