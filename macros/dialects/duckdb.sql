{#
    typeof() is settled while the query is planned, so the branches on it cost nothing a row.
    quantile_cont() would cut its answer to the scale of a DECIMAL, hence `* 1e0`.
    json_valid() lets NaN, Infinity and trailing commas through; JSON does not. Each
    json_extract() parses the whole text, so one call lists every field that a schema reads.
#}
{% macro duckdb_spellings() %}
    {{
        return(
            {
                "through_text": "try_cast(cast({0} as varchar) as double)",
                "is_float": "typeof({0}) in ('FLOAT', 'DOUBLE')",
                "float_size": "case when typeof(max({1})) in ('FLOAT', 'DOUBLE') then {0}(abs(try_cast({1} as double))){2} end",
                "not_nan": "not isnan({0})",
                "in_numbers": "case when typeof({0}) = 'VARCHAR' or typeof({0}) like 'ENUM%' then cast({0} as varchar) in ({2}) else {0} in ({1}) end",
                "whole": "try_cast({0} as bigint)",
                "repeats": "list_unique([{0}]) < list_count([{0}])",
                "quantile": "quantile_cont({0} * 1e0, {1})",
                "regex": "regexp_matches({0}, {1})",
                "is_zoned": "typeof({0}) = 'TIMESTAMP WITH TIME ZONE' and isfinite(cast({0} as timestamptz))",
                "is_temporal": "(typeof({0}) = 'DATE' or typeof({0}) like 'TIMESTAMP%')",
                "zoned_in_utc": "make_timestamp(epoch_us(cast({0} as timestamptz)))",
                "utc_now": "make_timestamp(epoch_us(now()))",
                "series": "(select *, unnest(generate_series(0, cast({0} as bigint))) as n from {1}) counted",
                "is_json": "(json_valid({0}) and not regexp_matches(regexp_replace({0}, '\"([^\"\\\\]|\\\\.)*\"', '0', 'g'), '(?i)nan|inf|,\\s*[]\\x7d]'))",
                "json": "json_extract(cast({0} as json), [{1}])",
                "json_field": "rowcall_json[{2}]",
                "json_type": "case json_type({0}) when 'VARCHAR' then 'string' when 'BIGINT' then 'number' when 'UBIGINT' then 'number' when 'HUGEINT' then 'number' when 'DOUBLE' then 'number' else lower(json_type({0})) end",
                "json_text": "json_extract_string({0}, '$')",
                "has_fraction": "(typeof({0}) in ('FLOAT', 'DOUBLE') or typeof({0}) like 'DECIMAL%')",
                "columns": "select row_number() over () as column_index, column_name, column_type as data_type from (describe select * from {0})",
                "json_root": "rowcall_json[1]",
                "json_entries": "unnest(cast(entries as json[])) as unpacked(entry)",
                "schema_columns": "select lower(database_name), lower(schema_name), lower(table_name), column_name, data_type from duckdb_columns() where lower(schema_name) in ({0}) order by column_index",
                "describes_tables": true,
                "describes_queries": true,
                "groups_faster_by_plain_dates": true,
                "casts_numbers_to_times": true,
            }
        )
    }}
{% endmacro %}
