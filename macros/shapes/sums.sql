{% macro row_sums(relation, columns, sum_total, row_condition, mostly) %}
    {% set observed = rowcall.total(columns) %}
    {% set expected = rowcall.amount("sum_total", sum_total) %}
    {% set must = rowcall.only_if(
        observed ~ " + " ~ expected ~ " is not null",
        rowcall.same_number(observed, expected, rowcall.residue(columns)),
    ) %}
    {{
        rowcall.rows(
            relation,
            columns,
            must,
            row_condition,
            mostly,
            {"observed": observed, "expected": expected},
        )
    }}
{% endmacro %}

{# The sum of every value of the columns. A `sum_total` that is not a number is summed as well. #}
{% macro grand_total(relation, columns, sum_total, group_by, row_condition, allow_empty) %}
    {% set fixed = rowcall.is_number(sum_total) %}
    {% set sums, sizes = [], [] %}
    {% for column in columns + ([] if fixed else [rowcall.term("sum_total", sum_total)]) %}
        {% do sums.append("sum(" ~ rowcall.spell("summand", column) ~ ")") %}
        {% do sizes.append(rowcall.spell("float_size", "sum", column, "")) %}
    {% endfor %}
    {% set expected = rowcall.amount("sum_total", sum_total) if fixed else sums.pop() %}
    {% set must = rowcall.same_number("observed", "expected") %}
    {{
        rowcall.aggregate(
            relation,
            rowcall.cancelled(rowcall.total(sums), rowcall.residue(sizes), expected),
            [],
            group_by,
            row_condition,
            allow_empty,
            must=must,
            extra={"expected": expected},
        )
    }}
{% endmacro %}
