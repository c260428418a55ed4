{#
    How two row sets differ. `own` and `other` are queries whose columns line up, under the names
    in `columns`. Rows are stacked and counted, so that NULLs match and repeats are noticed.
    `strays` maps `unexpected` or `missing` to a query for the `column_name`s that only one side has.
    `exact` holds the columns, in lower case, that are known to be no floats and need no rounding.
#}
{% macro difference(own, other, columns, key, allow_empty, strays={}, exact={}) %}
    {% set identities = columns | map("trim", '"`') | map("lower") | list %}
    {% set keys, floats = [], [] %}
    {% for column, identity in zip(columns, identities) if identity not in exact %}
        {% do floats.append(column) %}
    {% endfor %}
    {% for name in key %}
        {% if name.strip('"`') | lower not in identities %}
            {{
                rowcall.refuse(
                    "key", "names " ~ name ~ ", which is not among the compared columns"
                )
            }}
            {{ return("") }}
        {% endif %}
        {% do keys.append(columns[identities.index(name.strip('"`') | lower)]) %}
    {% endfor %}
    {% set values = columns | reject("in", keys) | list %}
    {% set taken = (
        ["problem", "column_name", "observed", "expected"]
        if keys
        else ["observed", "expected"]
    ) %}
    {% set shown = rowcall.named(keys or columns, taken=taken) %}
    with
        rowcall_unmatched as (
            select
                {{ columns | join(", ") }},
                sum(rowcall_own) as rowcall_observed,
                sum(1 - rowcall_own) as rowcall_expected
            from
                (
                    select 1 as rowcall_own, own.*
                    from ({{ own }}) own
                    union all
                    select 0, other.*
                    from ({{ other }}) other
                ) sides
                {{ rowcall.group_by_first(columns | length) }}
            having 2 * sum(rowcall_own) <> count(*)
        ),
        {% if floats and not keys %}
            rowcall_placed as ({{ rowcall.placed_by_floats(columns, floats) }}),
        {% endif %}
        rowcall_differences as (
            {% if keys %}
                {# A batch's cost grows with the square of its columns, and Postgres takes 1,664. #}
                {% for batch in values | batch(100) | list or [[]] %}
                    {{ "union all" if not loop.first }}
                    {{ rowcall.changes_by_key(shown, batch, floats, loop.first) }}
                {% endfor %}
            {% else %}{{ rowcall.rows_without_a_match(shown, columns, floats) }}
            {% endif %}
            {% for problem, names in strays.items() %}
                union all
                select
                    {{ "null, " * shown | length }}
                    {% if keys %} '{{ problem }}', column_name, null, null,
                    {% else %} {{ "1, 0" if problem == "unexpected" else "0, 1" }},
                    {% endif %}
                    1
                from ({{ names }}) strays
            {% endfor %}
        )
    select {{ (shown | map(attribute="name") | list + taken) | join(", ") }}
    from
        (
            select 1 as rowcall_anchor, count(*) as rowcall_rows
            from (select 1 as one from ({{ own }}) own limit 1) first_row
        ) anchor
    left join rowcall_differences on rowcall_anchor = rowcall_found
    where
        rowcall_found = 1
        {{
            (
                "and rowcall_rows > 0"
                if rowcall.empty_allowed(allow_empty)
                else "or rowcall_rows = 0"
            )
        }}
{% endmacro %}

{# On each side, the unmatched rows that are alike but for their floats, numbered by those floats. #}
{% macro placed_by_floats(columns, floats) %}
    {% set alike, order = columns | reject("in", floats) | list, [] %}
    {% for column in floats %}
        {% set is_float = rowcall.spell("is_float", column) %}
        {% do alike.append(rowcall.only_if("not (" ~ is_float ~ ")", column)) %}
        {% do order.append(rowcall.only_if(is_float, rowcall.spell("through_text", column))) %}
    {% endfor %}
    {# Each sort key takes one of Postgres' 1,664 places, of which a table may fill 1,600. #}
    {% set order = order[: [1600 - columns | length, 50] | max] | join(", ") %}
    select
        *,
        row_number() over (
            partition by rowcall_alike, rowcall_excess > 0 order by {{ order }}
        ) as rowcall_place
    from
        (
            select
                *,
                rowcall_observed - rowcall_expected as rowcall_excess,
                {{ rowcall.spell("group_id", alike | join(", ")) }} as rowcall_alike
            from rowcall_unmatched
        ) described
{% endmacro %}

{# The unmatched rows, except those that differ from the other side's only by rounding. #}
{% macro rows_without_a_match(shown, columns, floats) %}
    {% set differences = [] %}
    {% for column in (columns if floats else []) %}
        {% do differences.append(
            rowcall.differs("own." ~ column, "other." ~ column, column in floats)
        ) %}
    {% endfor %}
    select
        {{ shown | join(", ", attribute="select") }},
        rowcall_observed as observed,
        rowcall_expected as expected,
        1 as rowcall_found
    {% if floats %}
        from rowcall_placed own
        where
            not exists (
                select 1
                from rowcall_placed other
                where
                    other.rowcall_alike = own.rowcall_alike
                    and other.rowcall_place = own.rowcall_place
                    and other.rowcall_excess = - own.rowcall_excess
                    {# One condition: a warehouse would weigh each of a thousand as a way to join. #}
                    and not coalesce({{ differences | join(" or ") }}, true)
            )
    {% else %} from rowcall_unmatched
    {% endif %}
{% endmacro %}

{% macro differs(own, other, may_be_float) %}
    {% set rounding = (
        " and not coalesce({}, false)".format(rowcall.near(own, other))
        if may_be_float
        else ""
    ) %}
    {{ return(own ~ " is distinct from " ~ other ~ rounding) }}
{% endmacro %}

{# One row for each changed column of a key. With `whole`, one for a key that is missing or too many. #}
{% macro changes_by_key(keys, values, floats, whole) %}
    {% set names = values | map("trim", '"`') | list %}
    select
        {{ keys | join(", ", attribute="name") }},
        problem,
        rowcall_column as column_name,
        {% for side in ["observed", "expected"] %}
            case
                when rowcall_column is null
                then {{ rowcall.spell("text", "null") }}
                {% for name in names %}
                    when rowcall_column = {{ rowcall.text_literal(name) }}
                    then {{ rowcall.spell("text", "rowcall_" ~ side ~ loop.index) }}
                {% endfor %}
            end as {{ side }},
        {% endfor %}
        1 as rowcall_found
    from
        (
            select
                {{ keys | join(", ", attribute="select") }},
                {% for value in values %}
                    {% set place = loop.index %}
                    {% for side, sign in [("observed", ">"), ("expected", "<")] %}
                        {{
                            rowcall.spell(
                                "only_value",
                                "case when rowcall_observed "
                                ~ sign
                                ~ " rowcall_expected then "
                                ~ value
                                ~ " end",
                            )
                        }} as {{ "rowcall_" ~ side ~ place }},
                    {% endfor %}
                {% endfor %}
                case
                    when min(rowcall_observed - rowcall_expected) > 0
                    then 'unexpected'
                    when max(rowcall_observed - rowcall_expected) < 0
                    then 'missing'
                    when sum(abs(rowcall_observed - rowcall_expected)) = 2
                    then 'changed'
                    else 'repeated'
                end as problem
            from rowcall_unmatched {{ rowcall.group_by_first(keys | length) }}
        ) paired
    cross join ({{ rowcall.text_rows("rowcall_column", [none] + names if whole else names) }}) names
    where
        case
            when problem <> 'changed'
            then rowcall_column is null
            {% for name in names %}
                when rowcall_column = {{ rowcall.text_literal(name) }}
                then
                    {{
                        rowcall.differs(
                            "rowcall_observed" ~ loop.index,
                            "rowcall_expected" ~ loop.index,
                            values[loop.index0] in floats,
                        )
                    }}
            {% endfor %}
        end
{% endmacro %}
