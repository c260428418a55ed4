{#
    A branch for one type must still be valid for every other, so numbers are reached through text.
    `+ 0` makes a sum of reals a sum of doubles. NaN sorts above Infinity, and the first comparison
    spares ordinary numbers the cast.

    pg_typeof() runs for each row. `case when false then x else y end` is y in the type of x, which
    the planner works out once, dropping the branches that it rules out. Only with a zone are the
    two times of `is_zoned` equal, and only in floats do three thirds make 1.

    Before version 16 a cast is the only JSON parser, and it stops the query at the first bad
    value. So `is_json` reduces strings to chr(1) and other scalars to chr(2), then folds the
    innermost arrays and objects until nothing changes: valid text ends as one value. jsonb
    finds a field without parsing again, but holds no NUL or lone surrogate: those become their digits.
#}
{% macro postgres_spellings() %}
    {{
        return(
            {
                "text": "cast({0} as text)",
                "wide": "({0} + 0.0)",
                "summand": "case when false then {0} + 0 else {0} end",
                "float_size": "case when case when false then {0}({1}) else '1' end / 3 * 3 = '1' then cast(cast({0}(greatest({1}, {1} * -1)){2} as text) as double precision) end",
                "is_float": "pg_typeof({0}) in ('real', 'double precision')",
                "not_nan": "({0} <= 9223372036854775807 or {0} <= cast('Infinity' as double precision))",
                "in_small_integers": "{0} in ({2})",
                "in_numbers": "case when pg_typeof({0}) in ('smallint', 'integer', 'bigint', 'numeric', 'real', 'double precision') then cast(cast({0} as text) as numeric) in ({1}) else cast({0} as text) in ({2}) end",
                "only_value": "(array_agg({0}) filter (where {0} is not null))[1]",
                "like": "{0} like {1}",
                "regex": "{0} ~ {1}",
                "is_zoned": "case when false then {0} else '2000-01-01 23:00-01' end = '2000-01-02 00:00+00' and isfinite(cast({0} as timestamptz))",
                "is_temporal": "pg_typeof({0}) in ('date', 'timestamp', 'timestamptz')",
                "zoned_in_utc": "(timestamp 'epoch' + (cast({0} as timestamptz) - timestamptz 'epoch'))",
                "utc_now": "(timestamp 'epoch' + (now() - timestamptz 'epoch'))",
                "series": "{1} cross join generate_series(0, cast({0} as bigint)) as n",
                "is_json": "({0} !~ '[\\x01\\x02]' and exists (with recursive folded(rest) as (select translate(regexp_replace(regexp_replace({0}, '\"([^\"\\\\\\x01-\\x1f]|\\\\[\"\\\\/bfnrt]|\\\\u[0-9a-fA-F][0-9a-fA-F][0-9a-fA-F][0-9a-fA-F])*\"', chr(1), 'g'), 'true|false|null|-?(0|[1-9][0-9]*)([.][0-9]+)?([eE][-+]?[0-9]+)?', chr(2), 'g'), E' \\t\\n\\r', '') union select regexp_replace(rest, '\\[([\\x01\\x02](,[\\x01\\x02])*)?\\]|\\x7b(\\x01:[\\x01\\x02](,\\x01:[\\x01\\x02])*)?\\x7d', chr(2), 'g') from folded) select 1 from folded where rest in (chr(1), chr(2))))",
                "json": "cast(regexp_replace({0}, '(\\\\ud[89ab]..\\\\ud[c-f]..|\\\\[^u])|\\\\u(0000|d[89a-f]..)', '\\1\\2', 'gi') as jsonb)",
                "json_field": "({0} -> {1})",
                "json_type": "jsonb_typeof({0})",
                "json_text": "({0} #>> array[]::text[])",
                "has_fraction": "pg_typeof({0}) = 'numeric'::regtype",
                "fence": "offset 0",
                "columns": "select row_number() over (order by attnum) as column_index, cast(attname as text) as column_name, format_type(atttypid, atttypmod) as data_type from pg_catalog.pg_attribute where attrelid = cast({1} as regclass) and attnum > 0 and not attisdropped",
                "blank_row": "(select nothing.* from (select 1) anchor left join (select * from {0} limit 0) nothing on true) blank",
                "blank_columns": "select column_index, column_name, {1} as data_type from json_object_keys((select row_to_json(blank.*) from {0})) with ordinality as names (column_name, column_index)",
                "type_of": "cast(pg_typeof({0}) as text)",
                "schema_columns": "select current_database(), nspname, relname, attname, format_type(atttypid, atttypmod) from pg_catalog.pg_attribute inner join pg_catalog.pg_class on pg_class.oid = attrelid inner join pg_catalog.pg_namespace on pg_namespace.oid = relnamespace where attnum > 0 and not attisdropped and relkind in ('r', 'v', 'm', 'f', 'p') and nspname in ({0}) order by attnum",
                "quoted_names_keep_case": true,
                "describes_tables": true,
                "widens_reals": true,
                "splits_large_expressions": true,
                "has_posix_regexes": true,
                "joins_regexes": true,
                "groups_faster_by_plain_dates": true,
                "compares_small_integers_as_text": true,
            }
        )
    }}
{% endmacro %}
