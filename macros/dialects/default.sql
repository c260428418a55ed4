{# Standard SQL, or the commonest spelling where there is no standard. #}
{% macro default_spellings() %}
    {{
        return(
            {
                "text": "cast({0} as varchar)",
                "float": "cast({0} as double precision)",
                "decimal": "{0}",
                "wide": "({0} + cast(0 as decimal(20, 0)))",
                "summand": "{0}",
                "through_text": "cast(cast({0} as varchar) as double precision)",
                "is_float": "false",
                "float_size": "0",
                "not_nan": "",
                "in_numbers": "{0} in ({1})",
                "whole": "cast(cast(cast({0} as varchar) as decimal(38, 0)) as bigint)",
                "only_value": "max({0})",
                "partition": "{0}",
                "quantile": "percentile_cont({1}) within group (order by {0})",
                "like": "{0} like {1} escape {2}",
                "regex": "regexp_instr({0}, {1}) > 0",
                "naive": "cast({0} as timestamp)",
                "is_zoned": "false",
                "is_temporal": "true",
                "zoned_in_utc": "cast({0} as timestamp)",
                "zoned": "cast({0} as timestamp with time zone)",
                "rezone": "(({0} at time zone {1}) at time zone {2})",
                "utc_now": "cast(current_timestamp as timestamp)",
                "truncate": "date_trunc('{1}', {0})",
                "add": "({0} + ({1}) * interval '1 {2}')",
                "seconds_between": "(extract(epoch from {1}) - extract(epoch from {0}))",
                "series": "(with recursive counted(n) as (select 0 union all select n + 1 from counted where n < (select {0} from {1})) select n from counted) counted cross join {1}",
                "repeats": "(select count(listed) > count(distinct listed) from unnest(array[{0}]) as items (listed))",
                "has_fraction": "false",
                "fence": "",
                "group_id": "cast(row({0}) as varchar)",
                "json_source": "cast({0} as varchar)",
                "infinity": "cast('Infinity' as double precision)",
            }
        )
    }}
{% endmacro %}
