{#
    The columns that each node's table has now, as {unique_id: {name: type}}, in the table's order.
    A table that does not exist is left out. One query in all, or one for each BigQuery dataset.
#}
{% macro catalog_warehouse_columns(nodes) %}
    {% set wanted, schemas = {}, [] %}
    {% set keeps_case = rowcall.spell("table_names_keep_case") %}
    {% set quotes_keep_case = rowcall.spell("quoted_names_keep_case") %}
    {% for node in nodes if node.relation_name %}
        {% set path = [] %}
        {% for part in [node.database, node.schema, node.identifier or node.alias] %}
            {# Postgres keeps the case of a quoted name alone. DuckDB ignores case. #}
            {% set is_quoted = adapter.quote(part) in node.relation_name %}
            {% set exact = keeps_case or (is_quoted and quotes_keep_case) %}
            {% do path.append(part if exact else part | lower) %}
        {% endfor %}
        {% if (path[0], path[1]) not in wanted %}
            {% do schemas.append(rowcall.text_literal(path[1])) %}
        {% endif %}
        {% set tables = wanted.setdefault((path[0], path[1]), {}) %}
        {% do tables.setdefault(path[2], []).append(node.unique_id) %}
    {% endfor %}

    {% set query = rowcall.spell("schema_columns", schemas | join(", ")) %}
    {% set rows = [] %}
    {% if rowcall.spell("lists_columns_by_dataset") %}
        {% for (project, dataset), tables in wanted.items() %}
            {% do rows.extend(rowcall.catalog_dataset_columns(project, dataset, tables)) %}
        {% endfor %}
    {% elif not query %}
        {% do exceptions.raise_compiler_error(
            "The Rowcall catalog works on BigQuery, DuckDB and Postgres, not on "
            ~ target.type
            ~ ". Set the var rowcall_catalog to false."
        ) %}
    {% elif schemas %} {% do rows.extend(run_query(query).rows) %}
    {% endif %}

    {% set columns = {} %}
    {% for database, schema, table, name, type in rows %}
        {% for id in wanted.get((database, schema), {}).get(table, []) %}
            {% do columns.setdefault(id, {}).update({name: type}) %}
        {% endfor %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# Rows of project, dataset, table, column and type. An external table has no field paths. #}
{% macro catalog_dataset_columns(project, dataset, tables) %}
    {% set schema = api.Relation.create(project, dataset) %}
    {# Empty for a dataset that is missing or closed to us, where a query would fail. #}
    {% set listed = adapter.list_relations_without_caching(schema) %}
    {% set existing = listed | map(attribute="identifier") | list %}
    {% set read_as, literals = {}, [] %}
    {% for table in tables if table.endswith("*") or table in existing %}
        {# A wildcard source such as events_* is described by its last shard. #}
        {% set shards = [] if table.endswith("*") else [table] %}
        {% for name in (existing if not shards else []) if name.startswith(table[:-1]) %}
            {% do shards.append(name) %}
        {% endfor %}
        {% for name in (shards | sort)[-1:] %}
            {% do read_as.setdefault(name, []).append(table) %}
            {% do literals.append(rowcall.text_literal(name)) %}
        {% endfor %}
    {% endfor %}
    {% if not read_as %} {{ return([]) }} {% endif %}

    {% set query %}
        select
            c.table_name,
            coalesce(f.field_path, c.column_name) as column_path,
            coalesce(f.data_type, c.data_type) as column_type
        from {{ schema }}.INFORMATION_SCHEMA.COLUMNS as c
        left join {{ schema }}.INFORMATION_SCHEMA.COLUMN_FIELD_PATHS as f
            on f.table_name = c.table_name and f.column_name = c.column_name
        where c.ordinal_position is not null and c.table_name in ({{ literals | join(", ") }})
        order by c.ordinal_position, column_path
    {% endset %}
    {% set rows = [] %}
    {% for shard, name, type in run_query(query).rows %}
        {% for table in read_as[shard] %}
            {% do rows.append([project, dataset, table, name, type]) %}
        {% endfor %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}
