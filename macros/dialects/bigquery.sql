{#
    A branch for one type must still be valid for every other, so numbers are reached through text.
    Adding a NUMERIC zero keeps a sum of INT64 from overflowing. A window cannot be partitioned by
    a FLOAT64. Without parse_json, JSON functions break the escape of an emoji into two bad
    characters.
#}
{% macro bigquery_spellings() %}
    {{
        return(
            {
                "text": "cast({0} as string)",
                "float": "cast({0} as float64)",
                "decimal": "numeric '{0}'",
                "wide": "({0} + numeric '0')",
                "summand": "{0} + numeric '0'",
                "through_text": "safe_cast(json_value(to_json_string({0})) as float64)",
                "is_float": "typeof({0}) = 'FLOAT64'",
                "float_size": "{0}(case when typeof({1}) = 'FLOAT64' then abs(safe_cast(cast({1} as string) as float64)) end){2}",
                "whole": "cast(safe_cast(cast({0} as string) as bignumeric) as int64)",
                "in_numbers": "(cast({0} as string) in ({2}) or (typeof({0}) in ('INT64', 'NUMERIC', 'BIGNUMERIC', 'FLOAT64') and coalesce(safe_cast(cast({0} as string) as bignumeric) in ({3}), false)))",
                "in_small_integers": "cast({0} as string) in ({2})",
                "partition": "to_json_string(struct({0}))",
                "quantile": "percentile_cont({0}, {1})",
                "like": "{0} like {1}",
                "regex": "regexp_contains({0}, {1})",
                "naive": "cast({0} as datetime)",
                "is_zoned": "typeof({0}) = 'TIMESTAMP'",
                "is_temporal": "typeof({0}) in ('DATE', 'DATETIME', 'TIMESTAMP')",
                "zoned_in_utc": "datetime(cast({0} as timestamp), 'UTC')",
                "zoned": "cast({0} as timestamp)",
                "rezone": "datetime(timestamp({0}, {1}), {2})",
                "utc_now": "current_datetime('UTC')",
                "truncate": "datetime_trunc({0}, {2})",
                "add": "datetime_add({0}, interval ({1}) {2})",
                "seconds_between": "datetime_diff({1}, {0}, second)",
                "series": "{1} cross join unnest(generate_array(0, cast({0} as int64))) as n",
                "repeats": "(select count(listed) > count(distinct listed) from unnest([{0}]) as listed)",
                "is_json": "safe.parse_json({0}, wide_number_mode => 'round') is not null",
                "json": "safe.parse_json({0}, wide_number_mode => 'round')",
                "json_field": "{0}[{1}]",
                "json_type": "json_type({0})",
                "json_text": "json_value({0})",
                "has_fraction": "typeof({0}) in ('NUMERIC', 'BIGNUMERIC', 'FLOAT64')",
                "group_id": "to_json_string(struct({0}))",
                "infinity": "cast('inf' as float64)",
                "json_source": "case when typeof({0}) = 'JSON' then to_json_string({0}) else json_value(to_json_string({0})) end",
                "blank_row": "(select (select as struct * from {0} limit 0).*) blank",
                "blank_columns": 'select place + 1 as column_index, column_name, {1} as data_type from unnest(regexp_extract_all((select to_json_string(blank) from {0}), r\'"([^"]*)":\')) as column_name with offset as place',
                "type_of": "typeof({0})",
                "text_type": "string",
                "string_pattern": "'(?:[^'\\\\]|\\\\.)*'",
                "name_quote": "`",
                "plain_name": "[A-Za-z_][A-Za-z0-9_]*",
                "json_entries": "unnest(json_query_array(parse_json(entries))) as entry",
                "entry_field": "json_value(entry, '$.{0}')",
                "table_names_keep_case": true,
                "temporary_tables_expire": true,
                "lists_columns_by_dataset": true,
                "hides_column_sizes": true,
                "quantile_is_window": true,
                "compares_small_integers_as_text": true,
            }
        )
    }}
{% endmacro %}
