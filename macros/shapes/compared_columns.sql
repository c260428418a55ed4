{# Two tables, by the names of their columns. A column that only one has is a difference too. #}
{% macro table_difference(
    relation,
    other,
    key,
    columns,
    exclude_columns,
    row_condition,
    compare_row_condition,
    allow_empty
) %}
    {% set excluded = rowcall.listed("exclude_columns", exclude_columns) | map("lower") | list %}
    {% set keys = (
        rowcall.shared_key(relation, other, columns)
        if key is none
        else rowcall.terms("key", key)
    ) %}
    {% set compared = rowcall.named(keys + rowcall.terms("columns", columns)) if columns else [] %}
    {% set strays = {} %}
    {% if not columns %}
        {% set own_names = rowcall.column_types(relation) | list %}
        {% set other_names = rowcall.column_types(other) | list %}
        {% if not own_names and not other_names %}
            {{ return(rowcall.columns_unknown()) }}
        {% endif %}
        {% set own_set = own_names | map("lower") | reject("in", excluded) | sort %}
        {% set other_set = other_names | map("lower") | reject("in", excluded) | sort %}
        {% if own_set and other_set and own_set != other_set %}
            {% set wanted = other_set + own_names | map("lower") | select("in", excluded) | list %}
            {{ return(rowcall.column_set(relation, wanted, "lower", ["missing", "unexpected"])) }}
        {% endif %}
        {# An ephemeral model's columns are known only to the test's own query. #}
        {% for problem, side, names in [("unexpected", relation, own_names), ("missing", other, other_names)] if not names %}
            {% do strays.update(
                {
                    problem: rowcall.column_set(
                        side, (own_set or other_set) + excluded, "lower", ["unexpected"]
                    )
                }
            ) %}
        {% endfor %}
        {% for name in own_names or other_names if name | lower not in excluded %}
            {% do compared.append({"name": adapter.quote(name), "select": adapter.quote(name)}) %}
        {% endfor %}
        {% if key is none and keys | map("trim", '"`') | map("lower") | select(
            "in", excluded
        ) | list %}
            {% set keys = [] %}
        {% endif %}
    {% endif %}
    {% if not compared %}
        {{ rowcall.refuse("exclude_columns", "leaves no column to compare") }}
    {% endif %}
    {% set selected = "select " ~ compared | join(", ", attribute="select") ~ " from " %}
    {% set other_condition = (
        row_condition if compare_row_condition is none else compare_row_condition
    ) %}
    {{
        return(
            rowcall.difference(
                selected ~ relation ~ " " ~ rowcall.where_clause(row_condition),
                selected ~ other ~ " " ~ rowcall.where_clause(other_condition),
                compared | map(attribute="name") | list,
                keys,
                allow_empty,
                strays,
                rowcall.exact_columns([relation, other]),
            )
        )
    }}
{% endmacro %}

{# A table's own key, where the other has it too. A mere guess adds no column to those compared. #}
{% macro shared_key(relation, other, columns) %}
    {% set record = rowcall.record_columns(relation) %}
    {% if not columns or not record.key %} {{ return(record.key) }} {% endif %}
    {% set offered = (
        rowcall.terms("columns", columns)
        if record.guessed
        else rowcall.column_types(other)
    ) %}
    {% set present = offered | map("trim", '"`') | map("lower") | list %}
    {% set lacking = record.key | map("trim", '"`') | map("lower") | reject("in", present) | list %}
    {{ return([] if present and lacking else record.key) }}
{% endmacro %}

{# Two queries, by the places of their columns. #}
{% macro query_difference(query, compare_query, columns, key, allow_empty) %}
    {% set queries = [] %}
    {% for given in [query | string, compare_query | string] %}
        {% do queries.append(
            "select * from " ~ given
            if rowcall.relation_name(given)
            else given.strip().rstrip(";") ~ "\n"
        ) %}
    {% endfor %}
    {% set names = rowcall.terms("columns", columns) %}
    {% if not names %}
        {# The docs must not hang on whether a test's query can run. #}
        {% if flags.WHICH == "generate" or not rowcall.parents_built() %}
            {{ return(rowcall.columns_unknown()) }}
        {% endif %}
        {% for name in run_query("select * from (" ~ queries[0] ~ ") own limit 0").column_names %}
            {% do names.append(adapter.quote(name)) %}
        {% endfor %}
    {% endif %}
    {{
        return(
            rowcall.difference(
                queries[0], queries[1], names, rowcall.terms("key", key), allow_empty
            )
        )
    }}
{% endmacro %}

{# `dbt compile` may come before the tables do. It must not stop there, and the test must not pass. #}
{% macro columns_unknown() %}
    select
        'The columns to compare are unknown. Build the models first, or list `columns` if they are ephemeral.'
        as problem
{% endmacro %}
