{# The members that a column, or a group of it, lacks; with `exact`, its other values as well. #}
{% macro members(
    relation,
    column,
    value_set,
    quote_values,
    exact,
    group_by,
    row_condition,
    allow_empty
) %}
    {% set groups = rowcall.groups(group_by) %}
    {% set name = rowcall.tallied(column, groups).name %}
    {% set listed = rowcall.labelled(
        name,
        rowcall.listed("value_set", value_set),
        rowcall.switch("quote_values", quote_values),
    ) %}
    {# Only unexpected values are shown with a count, and counting is half as slow again. #}
    {% set count = "count(*)" if exact else "1" %}
    with
        rowcall_tally as (
            {{ rowcall.tally(relation, [column], row_condition, groups=groups, count=count) }}
        ),
        rowcall_both as (
            select
                {{ groups.names }}
                {{ listed.label_of_value }} as {{ name }},
                n_records,
                0 as rowcall_listed
            from rowcall_tally
            union all
            select {{ groups.names }} rowcall_member, 0, 1
            from
                (
                    select *, 1 as rowcall_anchor
                    from ({{ rowcall.text_rows("rowcall_member", listed.labels) }}) given
                ) members
            {% if group_by %}
                left join
                    (select distinct {{ groups.names }} 1 as rowcall_found from rowcall_tally) found
                    on rowcall_anchor = rowcall_found
            {% endif %}
            {% if rowcall.empty_allowed(allow_empty) %}
                where exists (select 1 from rowcall_tally)
            {% endif %}
        )
    select
        {{ groups.names }} {{ name }},
        case when max(rowcall_listed) = 1 then 'missing' else 'unexpected' end as problem,
        sum(rowcall_both.n_records) as n_records
    from rowcall_both {{ rowcall.group_by_first(groups.columns | length + 1) }}
    having sum(rowcall_both.n_records) = 0 {% if exact %} or max(rowcall_listed) = 0 {% endif %}
{% endmacro %}

{# The values outside the set among the `top_n` commonest. Values that tie share a place. #}
{% macro commonest(
    relation,
    column,
    value_set,
    quote_values,
    top_n,
    group_by,
    row_condition,
    allow_empty
) %}
    {% set groups = rowcall.groups(group_by) %}
    {% set name = rowcall.tallied(column, groups).name %}
    {% set top %}
        select * from (
            select *, rank() over ({{ groups.named_partition }} order by n_records desc) as place
            from ({{ rowcall.tally(relation, [column], row_condition, groups=groups) }}) tally
        ) ranked
        where place <= {{ top_n }}
    {% endset %}
    {% set must = rowcall.in_set(name, value_set, quote_values) %}
    {% set names = groups.names ~ name ~ ", n_records, place" %}
    {{ rowcall.failing_or_empty(top, names, must, rowcall.empty_allowed(allow_empty)) }}
{% endmacro %}

{#
    A text label for each member, and SQL that gives a value the label of its member or else its own
    text. Plain text is its own label; 1 must also gather 1.00. Whole numbers, which come in
    thousands, share one branch.
#}
{% macro labelled(value, members, quoted) %}
    {% set labels, wholes, branches = {}, [], [] %}
    {% for member in members %}
        {% set label = member | lower if member is boolean else member %}
        {% set identity = label | int if label is float and label % 1 == 0 else label %}
        {% set identity = none if label is none else identity | string %}
        {% if identity not in labels %}
            {% do labels.update({identity: label}) %}
            {% if modules.re.fullmatch("0|-?[1-9][0-9]{0,17}", member | string) %}
                {% do wholes.append(member) %}
            {% elif member is not none and not (
                quoted and member is string and member[:1].isalpha()
            ) %}
                {% set matches = rowcall.among(value, [member], quoted, "value_set") %}
                {% if not quoted or rowcall.is_number(member) or rowcall.moment(member) %}
                    {% do branches.append(
                        "when " ~ matches ~ " then " ~ rowcall.text_literal(label)
                    ) %}
                {% endif %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {% if wholes %}
        {% set whole = rowcall.spell("text", rowcall.spell("whole", value)) %}
        {% do branches.insert(
            0,
            "when " ~ rowcall.among(value, wholes, quoted, "value_set") ~ " then " ~ whole,
        ) %}
    {% endif %}
    {% set text = rowcall.spell("text", value) %}
    {% set label = (
        "case " ~ branches | join(" ") ~ " else " ~ text ~ " end" if branches else text
    ) %}
    {{ return({"labels": labels.values() | list, "label_of_value": label}) }}
{% endmacro %}
