{# The latest time that is not in the future must fall within the interval. Both are shown in UTC. #}
{% macro recency(relation, column, datepart, interval, group_by, row_condition, allow_empty) %}
    {% set period = rowcall.period("datepart", datepart) %}
    {% set count = rowcall.number("interval", interval, 0, whole=period.unit == "month") %}
    {% set now = rowcall.spell("utc_now") %}
    {% set latest = "max(case when {0} <= {1} then {0} end)".format(
        rowcall.clock(column, true), now
    ) %}
    {% set oldest = rowcall.spell("add", now, -(count * period.size) | round | int, period.unit) %}
    {{
        rowcall.aggregate(
            relation, latest, [("min_value", ">=", oldest)], group_by, row_condition, allow_empty
        )
    }}
{% endmacro %}

{# The spans of `interval` periods that hold no row. A table with no dates gives one NULL span. #}
{% macro gaps(relation, column, period, interval, start, end, kept, row_condition, allow_empty) %}
    {% set first = rowcall.period_start(start, period) if start else "min(period)" %}
    {% set last = rowcall.period_start(end, period, just_before=true) if end else "max(period)" %}
    {% set span = "floor({} / " ~ interval ~ ")" %}
    {% set count = span.format(rowcall.periods_between("first_period", "last_period", period)) %}
    {% set starts = rowcall.spell(
        "add", "first_period", "n * " ~ interval * period.size, period.unit
    ) %}
    {% set name = "date_" ~ period.part %}
    with
        rowcall_periods as (
            select {{ rowcall.period_start(column, period) }} as period
            from {{ relation }} {{ rowcall.where_clause(row_condition) }}
            group by 1
        ),
        rowcall_range as (
            select {{ first }} as first_period, {{ last }} as last_period, count(*) as n_periods
            from rowcall_periods
        ),
        rowcall_filled as (
            select distinct
                {{ span.format(rowcall.periods_between("first_period", "period", period)) }}
                as filled
            from rowcall_periods
            cross join rowcall_range
            where period <= last_period
        ),
        rowcall_gaps as (
            select {{ rowcall.period_label(starts, period) }} as {{ name }}, 0 as observed
            from
                {{
                    rowcall.spell(
                        "series", "greatest(coalesce(" ~ count ~ ", 0), 0)", "rowcall_range"
                    )
                }}
            left join rowcall_filled on filled = n
            where
                filled is null
                {% if rowcall.empty_allowed(allow_empty) %} and n_periods > 0 {% endif %}
        )
    select *
    from rowcall_gaps
    {% if kept %} where {{ name }} is null or {{ kept }} {% endif %}
{% endmacro %}

{#
    The recent, finished periods whose total strays from the trend of those before. A period with
    too little history is passed over, unless its group has no other to judge.
#}
{% macro anomalies(
    relation,
    column,
    date_column,
    period,
    lookback,
    trend,
    tested,
    low,
    high,
    diffs,
    logs,
    group_by,
    row_condition,
    allow_empty
) %}
    {% set groups = rowcall.groups(group_by) %}
    {% set partition = groups.named_partition %}
    {% set current = rowcall.period_start("current_timestamp", period) %}
    {% set start = (
        rowcall.day_of(date_column)
        if period.part == "day"
        else rowcall.period_start(date_column, period)
    ) %}
    {% set total = rowcall.spell("float", "observed") %}
    {# Zero and negative totals have no logarithm, so such a series takes one that passes through 0. #}
    {% set logged = "case when min(observed) over ({1}) > 0 then ln({0}) else sign({0}) * ln(1 + abs({0})) end" %}
    {% set earlier = "lag(rowcall_level, {}) over ({} order by metric_period)".format(
        lookback, partition
    ) %}
    {% set window = "{} order by metric_period rows between {} preceding and 1 preceding".format(
        partition, trend
    ) %}
    {% set sigma = rowcall.sigma("rowcall_tested", low, high, scale="rowcall_level") %}
    {% set recent %}
        with
            rowcall_totals as (
                select {{ groups.select }} {{ start }} as metric_period,
                    coalesce(sum({{ rowcall.spell("summand", column) }}), 0) as observed
                from {{ relation }} {{ rowcall.where_clause(row_condition) }}
                {{ rowcall.group_by_first(groups.columns | length + 1) }}
            ),
            rowcall_levels as (
                select *, {{ logged.format(total, partition) if logs else total }} as rowcall_level
                from rowcall_totals where metric_period < {{ current }}
            ),
            rowcall_changes as (
                select *, rowcall_level {{ "- " ~ earlier if diffs }} as rowcall_tested from rowcall_levels
            ),
            rowcall_trends as (
                select *, {{ rowcall.aliased(rowcall.spread("rowcall_tested", window)) | join(", ") }} from rowcall_changes
            )
        select *, count(rowcall_stdev) over ({{ partition }}) as rowcall_judged
        from rowcall_trends
        where metric_period >= {{ rowcall.spell("add", current, -tested * period.size, period.unit) }}
    {% endset %}
    {% set names = "{}{} as metric_period, observed, {} as z_score".format(
        groups.names, rowcall.period_label("metric_period", period), sigma.score
    ) %}
    {% set must = "(rowcall_stdev is null and rowcall_judged > 0) or " ~ sigma.holds %}
    select *
    from ({{ rowcall.failing_or_empty(recent, names, must, false) }}) anomalies
    {# A table that has only old rows is not empty. #}
    {% if rowcall.empty_allowed(allow_empty) %}
        where exists (select 1 from {{ relation }} {{ rowcall.where_clause(row_condition) }})
    {% endif %}
{% endmacro %}

{# A date argument as SQL: an ISO literal, or an expression. #}
{% macro date_term(name, value) %}
    {% if value is none %} {{ return(none) }} {% endif %}
    {% set moment = rowcall.moment(value) %}
    {{ return(moment.value if moment else rowcall.term(name, value)) }}
{% endmacro %}
