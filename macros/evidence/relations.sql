{# The relation behind a `where` config, as an object. None for an ephemeral model or a subquery. #}
{% macro stored_relation(relation) %}
    {% set name = rowcall.relation_name(relation) %}
    {% if not name or name.startswith("__dbt__cte__") %} {{ return(none) }} {% endif %}
    {% set parts = [] %}
    {% for part in modules.re.findall('"[^"]*"|`[^`]*`|[^.]+', name) %}
        {% do parts.append(part.strip('"`')) %}
    {% endfor %}
    {% set database, schema, identifier = (
        ([target.database, target.schema] + parts)[-3:]
        if parts | length != 2
        else [target.database] + parts
    ) %}
    {{
        return(
            api.Relation.create(
                database,
                schema,
                identifier,
                quote_policy={
                    "database": name[0] in '"`',
                    "schema": name[0] in '"`',
                    "identifier": name[-1] in '"`',
                },
            )
        )
    }}
{% endmacro %}

{# The names of a relation's columns, now. Empty for one that is ephemeral or not yet built. #}
{% macro column_names(relation) %}
    {% set stored = rowcall.stored_relation(relation) %}
    {% if not stored or not load_relation(stored) %} {{ return([]) }} {% endif %}
    {% if target.type in ["duckdb", "postgres"] %}
        {{ return(run_query("select * from " ~ stored ~ " limit 0").column_names | list) }}
    {% endif %}
    {{ return(adapter.get_columns_in_relation(stored) | map(attribute="name") | list) }}
{% endmacro %}

{# Whether a query over the test's parents can run now, outside the test. #}
{% macro parents_built() %}
    {% for id in model.depends_on.nodes %}
        {% set node = graph.nodes.get(id) %}
        {% if node and (
            not node.relation_name
            or not load_relation(
                builtins.ref(node.package_name, node.name, version=node.get("version"))
            )
        ) %}
            {{ return(false) }}
        {% endif %}
    {% endfor %}
    {{ return(true) }}
{% endmacro %}

{# The columns, in lower case, that dbt knows to be no float in any of the relations. #}
{% macro exact_columns(relations) %}
    {% set counts, exact = {}, {} %}
    {% for relation in relations %}
        {% set stored = rowcall.stored_relation(relation) %}
        {% set columns = (
            adapter.get_columns_in_relation(stored)
            if stored and load_relation(stored)
            else []
        ) %}
        {% for column in columns if not modules.re.search("(?i)float|double|real", column.dtype) %}
            {% set name = column.name | lower %}
            {% do counts.update({name: counts.get(name, 0) + 1}) %}
            {% if counts[name] == relations | length %}
                {% do exact.update({name: true}) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(exact) }}
{% endmacro %}
