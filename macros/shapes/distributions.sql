{# An interpolated quantile against limits. BigQuery has the exact one only as a window. #}
{% macro quantile(relation, column, fraction, limits, group_by, row_condition, allow_empty) %}
    {% set observed = rowcall.spell("quantile", column, fraction) %}
    {% if rowcall.spell("quantile_is_window") %}
        {% set relation %}
            (
                select *, {{ observed }} over ({{ rowcall.groups(group_by).partition }}) as rowcall_quantile
                from {{ relation }} {{ rowcall.where_clause(row_condition) }}
            ) quantiles
        {% endset %}
        {% set observed, row_condition = "max(rowcall_quantile)", none %}
    {% endif %}
    {{
        rowcall.aggregate(
            relation, observed, limits, group_by, row_condition, allow_empty, computed=true
        )
    }}
{% endmacro %}

{# The rows beyond Tukey's fences: more than `multiplier` interquartile ranges outside a quartile. #}
{% macro outside_fences(relation, column, multiplier, group_by, row_condition, mostly) %}
    {% set groups = rowcall.groups(group_by) %}
    {% set id = rowcall.spell("group_id", groups.terms | join(", ")) if group_by else "1" %}
    {% set windowed = rowcall.spell("quantile_is_window") %}
    {% set window = " over (partition by " ~ id ~ ")" if group_by else " over ()" %}
    {% set joined %}
        join (
            select rowcall_group, q1 - {{ multiplier }} * (q3 - q1) as rowcall_low, q3 + {{ multiplier }} * (q3 - q1) as rowcall_high
            from (
                select {{ "distinct" if windowed }} {{ id }} as rowcall_group,
                    {{ rowcall.spell("quantile", column, 0.25) }} {{ window if windowed }} as q1,
                    {{ rowcall.spell("quantile", column, 0.75) }} {{ window if windowed }} as q3
                from {{ relation }} {{ rowcall.where_clause(row_condition) }} {{ "group by 1" if group_by and not windowed }}
            ) quartiles
        ) fences on rowcall_group = {{ id }}
    {% endset %}
    {% set must = "{0} between rowcall_low - 1e-12 * abs(rowcall_low) and rowcall_high + 1e-12 * abs(rowcall_high)" %}
    {% set extra = {"min_value": "rowcall_low", "max_value": "rowcall_high"} %}
    {{
        rowcall.rows(
            relation,
            groups.terms + [column],
            must.format(column),
            row_condition,
            mostly,
            extra,
            joined=joined,
        )
    }}
{% endmacro %}

{#
    A value's distance from `rowcall_mean` in units of `rowcall_stdev`, and whether it keeps the
    limits. With no spread, any value but the mean breaks them; with one value, the verdict is NULL.
#}
{% macro sigma(value, low, high, strict=false, scale="rowcall_mean") %}
    {% set gap = "(" ~ value ~ " - rowcall_mean)" %}
    {% set noise = "1e-12 * abs(" ~ scale ~ ")" %}
    {% set rules = [
        gap ~ " <= " ~ high ~ " * rowcall_stdev " ~ ("- " if strict else "+ ") ~ noise
    ] %}
    {% if low is not none %}
        {% do rules.append(
            gap ~ " >= " ~ low ~ " * rowcall_stdev " ~ ("+ " if strict else "- ") ~ noise
        ) %}
    {% endif %}
    {% set flat = "rowcall_stdev <= {1} and abs({0}) <= {1}".format(gap, noise) %}
    {{
        return(
            {
                "score": gap ~ " / nullif(rowcall_stdev, 0)",
                "holds": "({0} * 0 = 0 and (({1}) or ({2})))".format(
                    gap, flat, rules | join(" and ")
                ),
            }
        )
    }}
{% endmacro %}

{% macro spread(value, window) %}
    {% set number = rowcall.spell("float", value) %}
    {{
        return(
            {
                "rowcall_mean": "avg(" ~ number ~ ") over (" ~ window ~ ")",
                "rowcall_stdev": "stddev_samp(" ~ number ~ ") over (" ~ window ~ ")",
            }
        )
    }}
{% endmacro %}

{# The rows too many standard deviations from the mean of their group. #}
{% macro z_scores(
    relation, column, threshold, both_sides, strict, group_by, row_condition, mostly
) %}
    {% set groups = rowcall.groups(group_by) %}
    {% set sigma = rowcall.sigma(column, -threshold if both_sides else none, threshold, strict) %}
    {% set must = "case when {} is not null then coalesce({}, false) end".format(
        column, sigma.holds
    ) %}
    {% set extra = {"mean": "rowcall_mean", "z_score": sigma.score} %}
    {% set derived = rowcall.spread(column, groups.partition) %}
    {{
        rowcall.rows(
            relation, groups.terms + [column], must, row_condition, mostly, extra, derived
        )
    }}
{% endmacro %}

{# The groups whose total is too many standard deviations from the mean of all totals. #}
{% macro outlying_totals(relation, column, threshold, group_by, row_condition, allow_empty) %}
    {% set groups = rowcall.groups(group_by) %}
    {% set sigma = rowcall.sigma("observed", -threshold, threshold) %}
    {% set totals %}
        select *, {{ rowcall.aliased(rowcall.spread("observed", "")) | join(", ") }}
        from (
            select {{ groups.select }} sum({{ rowcall.spell("summand", column) }}) as observed
            from {{ relation }} {{ rowcall.where_clause(row_condition) }} {{ groups.group_by }}
        ) totals
    {% endset %}
    {% set names = (
        groups.names ~ "observed, rowcall_mean as mean, " ~ sigma.score ~ " as z_score"
    ) %}
    {{ rowcall.failing_or_empty(totals, names, sigma.holds, rowcall.empty_allowed(allow_empty)) }}
{% endmacro %}
