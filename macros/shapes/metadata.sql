{#
    A query for a relation's column_index, column_name and data_type. Where the warehouse allows,
    the test itself reads them, so it compiles before the model exists. An ephemeral model is in no
    catalog: its names come from a row of NULLs, and its type only for the column `typed`.
    `sized` asks for lengths and precisions where they take a further look-up.
#}
{% macro columns_query(relation, typed=none, sized=false) %}
    {% set name = rowcall.relation_name(relation) or relation | string %}
    {% set stored = rowcall.stored_relation(relation) %}
    {% if rowcall.spell("describes_tables" if stored else "describes_queries") %}
        {{ return(rowcall.spell("columns", name, rowcall.text_literal(name))) }}
    {% elif not stored %}
        {% set blank = rowcall.spell("blank_row", name) %}
        {# The outer column stands in when the model lacks it, so the test fails and does not crash. #}
        {% set type = "(select (select {} from {}) from (select 1 as {}) absent)" %}
        {% set type = (
            type.format(rowcall.spell("type_of", typed), blank, typed) if typed else "''"
        ) %}
        {{ return(rowcall.spell("blank_columns", blank, type)) }}
    {% endif %}
    {% set columns = [] %}
    {% set sizes = (
        rowcall.bigquery_sizes(stored)
        if sized and rowcall.spell("hides_column_sizes")
        else {}
    ) %}
    {% for column in adapter.get_columns_in_relation(stored) %}
        {% do columns.append(
            [
                loop.index,
                rowcall.text_literal(column.name),
                rowcall.text_literal(column.data_type ~ sizes.get(column.name, "")),
            ]
        ) %}
    {% endfor %}
    {% if columns %}
        {{ return(rowcall.literal_rows(["column_index", "column_name", "data_type"], columns)) }}
    {% endif %}
    {# With no columns the table is not there, and reading it says so. #}
    {{
        return(
            "select 0 as column_index, '' as column_name, '' as data_type from "
            ~ name
            ~ " limit 0"
        )
    }}
{% endmacro %}

{# The declared length or precision of each column that has one, which dbt's columns leave out. #}
{% macro bigquery_sizes(stored) %}
    {% set sizes = {} %}
    {% for field in adapter.get_bq_table(stored).schema or [] if (field.max_length or field.precision) and field.mode != "REPEATED" %}
        {% set size = field.max_length or field.precision ~ ", " ~ (field.scale or 0) %}
        {% do sizes.update({field.name: "(" ~ size ~ ")"}) %}
    {% endfor %}
    {{ return(sizes) }}
{% endmacro %}

{# SQL for a column's name as `transform` has it compared. #}
{% macro folded(name, transform) %}
    {% set function = rowcall.choice(
        "transform", transform or "none", ["upper", "lower", "trim", "string", "none"]
    ) %}
    {{ return(name if function in ["string", "none"] else function ~ "(" ~ name ~ ")") }}
{% endmacro %}

{# Names without the quotes that `quote: true` or the writer put around them. #}
{% macro bare_names(name, value) %}
    {% set names = [] %}
    {% for item in rowcall.listed(name, value) | map("string") %}
        {% do names.append(item[1:-1] if item[:1] in '"`' and item[:1] == item[-1:] else item) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}

{# The columns with one of `problems`: listed but "missing", "unexpected", or listed and "forbidden". #}
{% macro column_set(relation, column_list, transform, problems) %}
    select column_name, problem
    from
        (
            select
                coalesce(column_name, listed_name) as column_name,
                case
                    when column_name is null
                    then 'missing'
                    when listed_name is null
                    then 'unexpected'
                    else 'forbidden'
                end as problem
            from ({{ rowcall.columns_query(relation) }}) found
            full join
                (
                    {{
                        rowcall.text_rows(
                            "listed_name", rowcall.bare_names("column_list", column_list)
                        )
                    }}
                ) listed
                on {{ rowcall.folded("column_name", transform) }}
                = {{ rowcall.folded("listed_name", transform) }}
        ) compared
    where problem in ({{ "'" ~ problems | join("', '") ~ "'" }})
{% endmacro %}

{# The places at which the columns and the list differ. #}
{% macro column_order(relation, column_list, transform) %}
    {% set places = [] %}
    {% for name in rowcall.bare_names(
        "column_list", rowcall.listed("column_list", column_list, 1)
    ) %}
        {% do places.append([loop.index, rowcall.text_literal(name)]) %}
    {% endfor %}
    select coalesce(column_index, place) as column_index, column_name as observed, expected
    from ({{ rowcall.columns_query(relation) }}) found
    full join
        ({{ rowcall.literal_rows(["place", "expected"], places) }}) listed on column_index = place
    where
        {{ rowcall.folded("column_name", transform) }}
        is distinct from {{ rowcall.folded("expected", transform) }}
{% endmacro %}

{# One column, if it is missing or its `observed` index or type breaks `must`. #}
{% macro column_fact(
    relation, column_name, transform, observed, expected, must, typed=none, sized=false
) %}
    {% set name = rowcall.text_literal(
        rowcall.bare_names("column_name", rowcall.listed("column_name", column_name, 1))[
            0
        ]
    ) %}
    select column_name, observed, {{ expected }} as expected
    from
        (
            select {{ name }} as column_name, min({{ observed }}) as observed
            from ({{ rowcall.columns_query(relation, typed, sized) }}) found
            where
                {{ rowcall.folded("found.column_name", transform) }}
                = {{ rowcall.folded(name, transform) }}
        ) facts
    where not coalesce({{ must }}, false)
{% endmacro %}

{% macro column_type(relation, column_name, name, types) %}
    {% set column = rowcall.term("column_name", column_name) %}
    {% set types = rowcall.listed(name, types, 1) %}
    {% set transform = (
        none if column[0] == '"' and rowcall.spell("quoted_names_keep_case") else "lower"
    ) %}
    {% set expected = rowcall.text_literal(types | join(", ")) %}
    {{
        rowcall.column_fact(
            relation,
            column_name,
            transform,
            "data_type",
            expected,
            rowcall.is_type("observed", types),
            column,
            sized="(" in expected,
        )
    }}
{% endmacro %}
