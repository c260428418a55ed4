{#
    An aggregate of one table (`observed`) beside that of another (`expected`), where they differ.
    Each `compare_` argument falls back to its twin. A missing group or value never agrees.
#}
{% macro compare(
    relation,
    expression,
    compare_model,
    compare_expression,
    group_by,
    compare_group_by,
    row_condition,
    compare_row_condition,
    allow_empty,
    tolerance=0,
    tolerance_percent=none
) %}
    {% set groups = rowcall.groups(group_by) %}
    {% set other_groups = rowcall.groups(compare_group_by or group_by, "compare_group_by") %}
    {% if groups.columns | length != other_groups.columns | length %}
        {{ rowcall.refuse("compare_group_by", "must list as many keys as `group_by`") }}
    {% endif %}
    {% set own = "from {} {} {}".format(
        relation, rowcall.where_clause(row_condition), groups.group_by
    ) %}
    {% set other = "from {} {} {}".format(
        rowcall.other_relation(compare_model or relation),
        rowcall.where_clause(
            row_condition if compare_row_condition is none else compare_row_condition
        ),
        groups.group_by,
    ) %}
    {% set observed = rowcall.term("expression", expression) %}
    {% set expected = (
        observed
        if compare_expression is none
        else rowcall.term("compare_expression", compare_expression)
    ) %}
    {% set excused = rowcall.empty_allowed(allow_empty) %}
    {% set residues = [rowcall.residue_of(observed), rowcall.residue_of(expected)] %}
    {% set rounds = residues | select | list %}
    {% set own_residue = ", " ~ (residues[0] or 0) ~ " as rowcall_own_residue" if rounds else "" %}
    {% set other_residue = ", " ~ (residues[1] or 0) ~ " as rowcall_residue" if rounds else "" %}
    {% set residue = (
        ("rowcall_residue" if group_by else "rowcall_own_residue + rowcall_residue")
        if rounds
        else 0
    ) %}
    {% set must = rowcall.agrees(tolerance, tolerance_percent, residue) %}
    {% if not group_by %}
        select observed, expected
        from
            (
                select
                    {{ observed }}
                    as observed {{ own_residue }} {{ ", count(*) as n_rows" if excused }} {{ own }}
            ) own
        cross join (select {{ expected }} as expected {{ other_residue }} {{ other }}) compared
        where {{ "n_rows > 0 and" if excused }} not coalesce({{ must }}, false)
    {% else %}
        {# Stacked and grouped, not joined, so that NULL keys meet. #}
        {% set pairs %}
            select {{ groups.names }}
                {{ rowcall.spell("only_value", "observed") }} as observed,
                {{ rowcall.spell("only_value", "expected") }} as expected,
                {{ "sum(rowcall_own_residue) as rowcall_residue," if rounds }}
                max(max(rowcall_own)) over () as rowcall_has_rows
            from (
                select {{ groups.select }} {{ observed }} as observed, null as expected, 1 as rowcall_own {{ own_residue }} {{ own }}
                union all
                select {{ other_groups.select }} null, {{ expected }}, 0 {{ other_residue }} {{ other }}
            ) sides
            {{ groups.group_by }}
        {% endset %}
        {% set must = "rowcall_has_rows = 0 or " ~ must if excused else must %}
        {{ rowcall.failing_or_empty(pairs, groups.names ~ "observed, expected", must, excused) }}
    {% endif %}
{% endmacro %}

{% macro other_relation(compare_model) %}
    {% if compare_model is number or (
        compare_model is sequence
        and compare_model is not string
        and compare_model is not mapping
    ) %}
        {{
            rowcall.refuse(
                "compare_model", "must be a ref() or a source(), not '" ~ compare_model ~ "'"
            )
        }}
    {% endif %}
    {{ return(compare_model | string) }}
{% endmacro %}

{# With no tolerance the sides may be of any type. A percentage is of the size of `observed`. #}
{% macro agrees(tolerance, tolerance_percent, residue) %}
    {% set name, given = (
        ("tolerance", tolerance or 0)
        if tolerance_percent is none
        else ("tolerance_percent", tolerance_percent)
    ) %}
    {% if rowcall.is_number(given) and rowcall.number(name, given, 0) == 0 %}
        {{ return(rowcall.same_number("observed", "expected", residue)) }}
    {% endif %}
    {% set observed = rowcall.spell("wide", "observed") %}
    {% set slack = rowcall.amount(name, given) ~ (
        "" if tolerance_percent is none else " * abs(" ~ observed ~ ")"
    ) %}
    {% set close = "abs({} - expected) <= {}".format(observed, slack) %}
    {{
        return(
            "(observed = expected or (observed * 0 = 0 and ({} or {})))".format(
                close, rowcall.near("observed", "expected", slack ~ " + " ~ residue)
            )
        )
    }}
{% endmacro %}
