{# A relation's name, without the subqueries of a `where` config, --empty or --sample. #}
{% macro relation_name(relation) %}
    {% set pattern = '(?:[(]select [*] from )*((?:"[^"]*"|`[^`]*`|[\\w.$-])+)(?: (?:where|limit) (?s:.*))?$' %}
    {% set found = modules.re.match(pattern, relation | string | trim) %}
    {{ return(found.group(1) if found else none) }}
{% endmacro %}

{# The graph's node for a relation, sought among the test's own parents. Empty for a subquery. #}
{% macro node_of(relation) %}
    {% set name = rowcall.relation_name(relation) or "" %}
    {% set identifier = name.split(".")[-1].strip('"`').replace("__dbt__cte__", "") %}
    {% set namesakes = [] %}
    {% for id in model.depends_on.nodes %}
        {% set node = graph.nodes.get(id) or graph.sources.get(id) or {} %}
        {% if node.relation_name in [name, relation | string] %} {{ return(node) }} {% endif %}
        {# An ephemeral model has no relation, and a deferred one is in another schema. #}
        {% if node.alias == identifier %} {% do namesakes.append(node) %} {% endif %}
    {% endfor %}
    {{ return(namesakes[0] if namesakes else {}) }}
{% endmacro %}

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

{# A relation's columns and their types, now. Empty for one that is ephemeral or not yet built. #}
{% macro column_types(relation) %}
    {% set stored = rowcall.stored_relation(relation) %}
    {% if not stored or invocation_args_dict.get("introspect") is false %}
        {{ return({}) }}
    {% endif %}
    {# Asking about a table that is closed to us would stop the whole of `dbt compile`. #}
    {% if flags.WHICH in ["compile", "generate"] and not rowcall.is_listed(stored) %}
        {{ return({}) }}
    {% endif %}
    {% set types = {} %}
    {% for column in adapter.get_columns_in_relation(stored) %}
        {% do types.update({column.name: column.data_type}) %}
    {% endfor %}
    {# dbt's look-up misses a materialized view on Postgres, and a name in another case. #}
    {% if not types and rowcall.spell("describes_tables") and rowcall.is_listed(stored) %}
        {% for row in run_query(rowcall.columns_query(relation) ~ " order by 1").rows %}
            {% do types.update({row[1]: row[2]}) %}
        {% endfor %}
    {% endif %}
    {{ return(types) }}
{% endmacro %}

{# Whether a table may exist. dbt's load_relation raises an error over a name in another case. #}
{% macro is_listed(stored) %}
    {% set by_dataset = rowcall.spell("lists_columns_by_dataset") %}
    {% if not by_dataset and not rowcall.spell("describes_tables") %} {{ return(true) }} {% endif %}
    {% set builds_nothing = flags.WHICH in ["compile", "generate", "test"] %}
    {% set known = rowcall.memory("tables") if builds_nothing else {} %}
    {% set schema = stored.database ~ "." ~ stored.schema %}
    {% if schema not in known %}
        {% set names = (
            adapter.list_relations_without_caching(stored) | map(attribute="identifier")
            if by_dataset
            else list_relations_without_caching(stored).rows | map(attribute=1)
        ) %}
        {% do known.update({schema: names | map("lower") | list}) %}
    {% endif %}
    {{ return(stored.identifier | lower in known[schema]) }}
{% endmacro %}

{#
    An ephemeral model is in no catalog, but its columns are among the words of its SQL and, behind
    a star, the columns of its parents. They come in lower case; none where Jinja may write others.
#}
{% macro possible_columns(node) %}
    {% if node.config.get("materialized") != "ephemeral" %} {{ return(none) }} {% endif %}
    {% set code = modules.re.sub(
        "[{][{]-?\\s*(config|ref|source)\\s*[(][^}]*[}][}]", "", node.raw_code | lower
    ) %}
    {% if "{" in code %} {{ return(none) }} {% endif %}
    {% set words = modules.re.findall("\\w+", code) + modules.re.findall(
        '["`]([^"`]+)["`]', code
    ) %}
    {% if "*" not in code %} {{ return(words) }} {% endif %}
    {% for id in node.depends_on.nodes %}
        {% set parent = graph.nodes.get(id) or graph.sources.get(id) %}
        {% set inherited = parent and (
            rowcall.column_types(parent.relation_name)
            if parent.relation_name
            else rowcall.possible_columns(parent)
        ) %}
        {% if not inherited %} {{ return(none) }} {% endif %}
        {% do words.extend(inherited | map("lower")) %}
    {% endfor %}
    {{ return(words if node.depends_on.nodes else none) }}
{% endmacro %}

{# A mapping that all nodes of this invocation share. `graph` is the one object that they all see. #}
{% macro memory(name) %}
    {% if not execute %} {{ return({}) }} {% endif %}
    {{ return(graph.setdefault("rowcall_" ~ invocation_id, {}).setdefault(name, {})) }}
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
