{#
    Every difference between warehouses is a template in `<adapter>_spellings`, filled from the
    arguments. One table a warehouse, in place of a dispatched macro a difference, because dbt
    wraps each macro of a package anew for each node of the project.
#}
{% macro spell(name) %}
    {% if target.type == "bigquery" %} {% set template = rowcall.bigquery_spellings().get(name) %}
    {% elif target.type == "duckdb" %} {% set template = rowcall.duckdb_spellings().get(name) %}
    {% elif target.type == "postgres" %} {% set template = rowcall.postgres_spellings().get(name) %}
    {% else %} {% set template = none %}
    {% endif %}
    {% if template is none %} {% set template = rowcall.default_spellings()[name] %} {% endif %}
    {% if template is undefined %}
        {{
            return(
                rowcall.refuse(
                    name, "is needed by this test, and is not available on " ~ target.type
                )
            )
        }}
    {% endif %}
    {{ return(template.format(*varargs) if varargs else template) }}
{% endmacro %}

{% macro text_literal(value) %}
    {% set text = value | string %}
    {% if target.type in ["bigquery", "databricks", "redshift", "snowflake", "spark"] %}
        {% set text = text.replace("\\", "\\\\").replace("'", "\\'") %}
        {{ return("'" ~ text.replace("\n", "\\n").replace("\r", "\\r") ~ "'") }}
    {% endif %}
    {{ return("'" ~ text.replace("'", "''") ~ "'") }}
{% endmacro %}

{# A number, or SQL that gives one. BigQuery would read 0.1 as a float, and lose exact limits. #}
{% macro amount(name, value) %}
    {% set fraction = modules.re.fullmatch("-?[0-9]{1,28}[.][0-9]{1,9}", value | string) %}
    {{ return(rowcall.spell("decimal", value) if fraction else rowcall.term(name, value)) }}
{% endmacro %}

{# A query of rows of literals. A long `union all` is slow to plan, and then too deep. #}
{% macro literal_rows(names, rows) %}
    {% set first = rowcall.aliased(dict(zip(names, rows[0]))) | join(", ") %}
    {% set lines = rows | map("join", ", ") | list %}
    {% if target.type in ["duckdb", "postgres"] %}
        {{
            return(
                "select * from (values ({})) listed ({})".format(
                    lines | join("), ("), names | join(", ")
                )
            )
        }}
    {% elif target.type == "bigquery" %}
        {{
            return(
                "select * from unnest([struct({})])".format(
                    ([first] + lines[1:]) | join("), struct(")
                )
            )
        }}
    {% endif %}
    {{ return("select " ~ ([first] + lines[1:]) | join(" union all select ")) }}
{% endmacro %}

{# A query with one text column and a row for each value. #}
{% macro text_rows(name, values) %}
    {% set rows = [] %}
    {% for value in values or [none] %}
        {% do rows.append(
            [
                (
                    rowcall.spell("text", "null")
                    if value is none
                    else rowcall.text_literal(value)
                )
            ]
        ) %}
    {% endfor %}
    {% set query = rowcall.literal_rows([name], rows) %}
    {{ return(query if values else "select * from (" ~ query ~ ") listed where false") }}
{% endmacro %}
