{% test expect_column_values_to_be_valid_email(
    model, column_name, row_condition=none, mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {% set word = "[a-z0-9!#$%&'*+/=?^_`{|}~-]+" %}
        {% set regex = word ~ "([.]" ~ word ~ ")*@" ~ rowcall.host_regex() %}
        {{ rowcall.formatted(model, column_name, regex, row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_be_valid_url(
    model, column_name, schemes=none, row_condition=none, mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {% set regex = rowcall.url_regex(["http", "https"] if schemes is none else schemes) %}
        {{ rowcall.formatted(model, column_name, regex, row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_be_valid_uuid(
    model, column_name, row_condition=none, mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {% set regex = "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}" %}
        {{ rowcall.formatted(model, column_name, regex, row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_be_valid_ip_address(
    model, column_name, version=none, row_condition=none, mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {% set regex = rowcall.ip_regex(
            none if version is none else rowcall.choice("version", version, ["4", "6"])
        ) %}
        {{ rowcall.formatted(model, column_name, regex, row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_be_valid_phone_number(
    model, column_name, country=none, row_condition=none, mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {{
            rowcall.formatted(
                model, column_name, rowcall.phone_regex(country), row_condition, mostly
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_be_valid_postal_code(
    model, column_name, country, row_condition=none, mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, country=country) %}
        {{
            rowcall.formatted(
                model, column_name, rowcall.postal_code_regex(country), row_condition, mostly
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_be_dateutil_parseable(
    model, column_name, row_condition=none, mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {{ rowcall.formatted(model, column_name, rowcall.any_date_regex(), row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_match_strftime_format(
    model, column_name, strftime_format, row_condition=none, mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, strftime_format=strftime_format) %}
        {% set regex = rowcall.strftime_regex(strftime_format | string) %}
        {{ rowcall.formatted(model, column_name, regex, row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_have_no_stray_whitespace(
    model, column_name, allow_repeated=false, row_condition=none, mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {% set space = "[\\s\\x{a0}\\x{2000}-\\x{200a}\\x{202f}\\x{3000}]" %}
        {% set repeated = (
            ""
            if rowcall.switch("allow_repeated", allow_repeated)
            else "|[ \\x{a0}\\x{3000}]{2}"
        ) %}
        {{
            rowcall.free_of(
                model,
                column_name,
                "^" ~ space ~ "|" ~ space ~ "$" ~ repeated,
                row_condition,
                mostly,
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_have_no_invisible_characters(
    model, column_name, allow_line_breaks=false, row_condition=none, mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {% set controls = (
            "\\x00-\\x09\\x0b\\x0c\\x0e-\\x1f"
            if rowcall.switch("allow_line_breaks", allow_line_breaks)
            else "\\x00-\\x1f"
        ) %}
        {% set blanks = "\\x7f-\\xa0\\xad\\x{34f}\\x{61c}\\x{115f}\\x{1160}\\x{180e}\\x{2000}-\\x{200f}" %}
        {% set marks = "\\x{2028}-\\x{202f}\\x{205f}-\\x{206f}\\x{3164}\\x{feff}\\x{ffa0}\\x{e0000}-\\x{e007f}" %}
        {{
            rowcall.free_of(
                model, column_name, "[" ~ controls ~ blanks ~ marks ~ "]", row_condition, mostly
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_have_no_full_width_characters(
    model, column_name, row_condition=none, mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {% set regex = "[\\x{3000}\\x{ff01}-\\x{ff60}\\x{ffe0}-\\x{ffe6}]" %}
        {{ rowcall.free_of(model, column_name, regex, row_condition, mostly) }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_be_json_parseable(
    model, column_name, row_condition=none, mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set valid = rowcall.spell("is_json", rowcall.spell("json_source", column)) %}
        {{
            rowcall.rows(
                model,
                [column],
                rowcall.only_if(column ~ " is not null", valid),
                row_condition,
                mostly,
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_match_json_schema(
    model, column_name, json_schema, row_condition=none, mostly=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, json_schema=json_schema) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set schema = (
            fromjson(json_schema, json_schema) if json_schema is string else json_schema
        ) %}
        {{ rowcall.json_rows(model, column, schema, row_condition, mostly) }}
    {% endcall %}
{% endtest %}
