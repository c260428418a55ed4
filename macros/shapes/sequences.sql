{# The rows that are out of order with the last value before them. Rows that tie are in order. #}
{% macro ordered(
    relation,
    column,
    operator,
    sort_column,
    strictly,
    step,
    group_by,
    row_condition,
    mostly
) %}
    {% if not sort_column %}
        {{
            rowcall.refuse(
                "sort_column",
                "is required, because rows have no order of their own. Name the column to sort by",
            )
        }}
    {% endif %}
    {% set groups = rowcall.groups(group_by) %}
    {% set sort = rowcall.terms("sort_column", sort_column) %}
    {% set order = sort + (
        [] if column in sort else [column ~ (" desc" if operator == "<" else "")]
    ) %}
    {% set previous = "lag({}) over ({} order by {})".format(
        column, groups.partition, order | join(", ")
    ) %}
    {% set strict = rowcall.switch("strictly", strictly) %}
    {% set must = column ~ " " ~ operator ~ ("" if strict else "=") ~ " rowcall_previous" %}
    {% if step is not none %}
        {% if rowcall.is_number(step) %} {% do rowcall.number("step", step, 0) %} {% endif %}
        {% set next = (
            "(rowcall_previous "
            ~ ("+ " if operator == ">" else "- ")
            ~ rowcall.amount("step", step)
            ~ ")"
        ) %}
        {# The order is checked first, so that a step past the type's limit is seldom taken. #}
        {% set must = "case when {} {}= rowcall_previous then {} else false end".format(
            column, operator, rowcall.same_number(column, next)
        ) %}
    {% endif %}
    {{
        rowcall.rows(
            relation,
            groups.terms + sort + [column],
            "rowcall_previous is null or " ~ must,
            rowcall.with_values(row_condition, sort + [column]),
            mostly,
            extra={"previous_value": "rowcall_previous"},
            derived={"rowcall_previous": previous},
        )
    }}
{% endmacro %}

{# A row_condition that also leaves out the rows in which any of the columns is NULL. #}
{% macro with_values(row_condition, columns) %}
    {% set present = columns | join(" is not null and ") ~ " is not null" %}
    {% set filter = rowcall.guarded(row_condition, present) if "(" in present else present %}
    {{ return(rowcall.where_clause(row_condition, filter)[6:]) }}
{% endmacro %}

{#
    The ranges that clash with any earlier one of their group, with the `problem` in words.
    A range whose `open` condition holds has no end. `current` asks that the last range is open.
#}
{% macro ranges(
    relation,
    start,
    end,
    open,
    groups,
    row_condition,
    mostly,
    inclusive=false,
    gaps=true,
    current=false
) %}
    {% set order = "{} order by {}, {} nulls last".format(groups.partition, start, end) %}
    {% set earlier = " over (" ~ order ~ " rows between unbounded preceding and 1 preceding)" %}
    {% set derived = {
        "rowcall_reached": "max(" ~ end ~ ")" ~ earlier,
        "rowcall_open": "count(case when " ~ open ~ " then 1 end)" ~ earlier,
    } %}
    {% if current %}
        {% do derived.update({"rowcall_later": "lead(1) over (" ~ order ~ ")"}) %}
    {% endif %}
    {% set problem %}
        case
            when {{ start }} is null then 'no start'
            when {{ end }} < {{ start }} then 'ends before it starts'
            when rowcall_open > 0 and {{ open }} then 'more than one open row'
            when rowcall_open > 0 or {{ start }} {{ "<=" if inclusive else "<" }} rowcall_reached then 'overlap'
            {% if not gaps %} when {{ start }} > rowcall_reached {{ "+ 1" if inclusive }} then 'gap' {% endif %}
            {% if current %} when rowcall_later is null and not {{ open }} then 'no current row' {% endif %}
        end
    {% endset %}
    {% set extra = {"previous_end": "rowcall_reached", "problem": problem} %}
    {{
        rowcall.rows(
            relation,
            groups.terms + [start, end],
            problem ~ " is null",
            row_condition,
            mostly,
            extra,
            derived,
        )
    }}
{% endmacro %}

{# A snapshot's versions as ranges. What the test does not say comes from the snapshot's config. #}
{% macro history(
    relation,
    unique_key,
    valid_from,
    valid_to,
    valid_to_current,
    allow_deleted,
    row_condition,
    mostly
) %}
    {% set settings = rowcall.node_of(relation).get("config", {}) %}
    {% set names = settings.get("snapshot_meta_column_names") or {} %}
    {% set key = unique_key or settings.get("unique_key") %}
    {% if not key %}
        {{ rowcall.refuse("unique_key", "is required where the model's config has none") }}
    {% endif %}
    {% set start = rowcall.term(
        "valid_from", valid_from or names.get("dbt_valid_from") or "dbt_valid_from"
    ) %}
    {% set end = rowcall.term(
        "valid_to", valid_to or names.get("dbt_valid_to") or "dbt_valid_to"
    ) %}
    {% set marker = rowcall.date_term(
        "valid_to_current", valid_to_current or settings.get("dbt_valid_to_current")
    ) %}
    {% set open = (
        "({0} is null or {0} = {1})".format(end, marker)
        if marker
        else "(" ~ end ~ " is null)"
    ) %}
    {% set invalidates = settings.get("hard_deletes") == "invalidate" or settings.get(
        "invalidate_hard_deletes"
    ) %}
    {% set deleted = rowcall.switch(
        "allow_deleted", invalidates if allow_deleted is none else allow_deleted
    ) %}
    {{
        rowcall.ranges(
            relation,
            start,
            end,
            open,
            rowcall.groups(key, "unique_key"),
            row_condition,
            mostly,
            gaps=deleted,
            current=not deleted,
        )
    }}
{% endmacro %}
