{#
    A large catalog does not fit into one BigQuery statement. So a pre-hook sends it to a scratch
    table in batches of JSON, and the model unpacks them in one step that succeeds or fails whole.
#}
{% macro catalog_upload() %}
    {% set scratch = rowcall.catalog_scratch() %}
    {% set batches, size = [[]], namespace(bytes=0) %}
    {% for entry in rowcall.catalog_entries() %}
        {# JSON is ASCII. It spells NUL in a way that Postgres refuses. #}
        {% set json = tojson(entry).replace("\\\\", "\\u005c").replace("\\u0000", "\\ufffd") %}
        {% set bytes = json | length + json.count("\\") + json.count("'") + 1 %}
        {% if size.bytes + bytes > 900000 %}
            {% do batches.append([]) %} {% set size.bytes = 0 %}
        {% endif %}
        {% do batches[-1].append(json) %}
        {% set size.bytes = size.bytes + bytes %}
    {% endfor %}

    {% set kept = config.get("materialized") == "view" %}
    {% if kept %} {% do adapter.drop_relation(scratch) %} {% endif %}
    {# If the build fails, BigQuery lets the table expire and the others roll it back. #}
    {% set expires = rowcall.spell("temporary_tables_expire") and not kept %}
    {% for batch in batches %}
        {% set rows = "select " ~ rowcall.text_literal("[" ~ batch | join(",") ~ "]") %}
        {% call statement("upload") %}
            {% if loop.first %} {{ create_table_as(expires, scratch, rows ~ " as entries") }}
            {% else %} insert into {{ scratch }} (entries) {{ rows }}
            {% endif %}
        {% endcall %}
    {% endfor %}
    {{ return("") }}
{% endmacro %}


{% macro catalog_upload_cleanup() %}
    {% if config.get("materialized") != "view" %}
        {{ return("drop table " ~ rowcall.catalog_scratch()) }}
    {% endif %}
    {{ return("") }}
{% endmacro %}


{#
    Named for the run, so that two runs at once cannot mix their batches. A project can force every
    model to be a view, ours too, and then the table has to stay.
#}
{% macro catalog_scratch() %}
    {% set run = "rows" if config.get("materialized") == "view" else invocation_id[:8] %}
    {{ return(this.incorporate(path={"identifier": this.identifier ~ "__" ~ run}, type="table")) }}
{% endmacro %}


{% macro catalog_select() %}
    select
    {%- for name, type in rowcall.catalog_fields().types.items() %}
            cast({{ rowcall.spell("entry_field", name) }} as {{ type }}) as {{ name }}{{ "," if not loop.last }}
    {%- endfor %}
    from {{ rowcall.catalog_scratch() }}
    cross join {{ rowcall.spell("json_entries") }}
{% endmacro %}
