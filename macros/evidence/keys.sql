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

{# The columns that name a record (`key`), and the ones that its owner asks to see (`show`). #}
{% macro record_columns(relation) %}
    {% set node = rowcall.node_of(relation) %}
    {% if not node %} {{ return({"key": [], "show": []}) }} {% endif %}
    {% set settings = (
        (node.config.get("meta") or {}).get("rowcall")
        or (node.meta or {}).get("rowcall")
        or {}
    ) %}
    {% set documented = node.columns or {} %}
    {% set inferred = [] %}
    {# dbt lists these in no fixed order, and takes a `unique` test on an expression for a key. #}
    {% for name in (node.primary_key or []) | sort if name in documented or name.isidentifier() or name[0] in '"`' %}
        {% do inferred.append(name) %}
    {% endfor %}
    {# Every test of a table comes here, so a wide one is searched as text, not in a loop. #}
    {% set conventional = [] %}
    {% if not inferred and not settings["key"] %}
        {% set names = "\n" ~ "\n".join(documented) ~ "\n" %}
        {% set lowered = names.lower() %}
        {% for wanted in rowcall.key_names(node.name | lower) if "\n" ~ wanted ~ "\n" in lowered %}
            {% set place = lowered.split("\n").index(wanted) %}
            {% do conventional.append(names.split("\n")[place]) %}
        {% endfor %}
    {% endif %}
    {% set found = {"key": [], "show": []} %}
    {% for role, fallback in [("key", inferred or conventional[:1]), ("show", [])] %}
        {% for name in rowcall.listed("meta.rowcall." ~ role, settings[role] or fallback) | map(
            "string"
        ) %}
            {% set plain = modules.re.fullmatch('[\\w.]+|".+"|`.+`', name) and (
                name.isascii() or name[0] == "`" or target.type != "bigquery"
            ) %}
            {% do found[role].append(
                name
                if plain and not documented.get(name, {}).get("quote")
                else adapter.quote(name)
            ) %}
        {% endfor %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}

{# What a table's key is usually called: `stg_shop__orders` has `id` or `order_id`. #}
{% macro key_names(table) %}
    {% set bare = modules.re.sub("^(stg|int|dim|fct|fact|raw|base|src)_(.*__)?", "", table) %}
    {% set names = ["id", table ~ "_id", bare ~ "_id"] %}
    {% for plural, singular in [("ies", "y"), ("s", ""), ("es", "")] if bare.endswith(plural) %}
        {% do names.append(bare[: -(plural | length)] ~ singular ~ "_id") %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}

{#
    Each term once, with the name that it has in the evidence: its own for a column, else the
    fallback. `taken` holds the names that the shape adds, since stored failures need distinct ones.
#}
{% macro named(terms, fallback="value", taken=[]) %}
    {% set columns, seen, used = [], [], taken | list %}
    {% for term in terms %}
        {% set is_column = modules.re.fullmatch(
            '(?!(?i:true|false|null|current_date|current_timestamp)$)[^\\W\\d][\\w.]*|"[^"]+"|`[^`]+`',
            term,
        ) %}
        {% set identity = term.strip('"`') | lower if is_column else term %}
        {% if identity not in seen %}
            {% set wanted = (
                term.split(".")[-1]
                if is_column and term[0] not in '"`'
                else term if is_column else fallback
            ) %}
            {% set clash = wanted.strip('"`') | lower in used %}
            {% set name = (
                (wanted if wanted.isidentifier() else fallback) ~ "_" ~ loop.index
                if clash
                else wanted
            ) %}
            {% do seen.append(identity) %}
            {% do used.append(name.strip('"`') | lower) %}
            {% do columns.append(
                {
                    "term": term,
                    "name": name,
                    "select": term if name == term else term ~ " as " ~ name,
                }
            ) %}
        {% endif %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}

{# The `group_by` of a test, in each form that a query needs. Every list ends in a comma. #}
{% macro groups(group_by, name="group_by") %}
    {% if not group_by %}
        {{
            return(
                {
                    "columns": [],
                    "terms": [],
                    "select": "",
                    "names": "",
                    "group_by": "",
                    "partition": "",
                    "named_partition": "",
                }
            )
        }}
    {% endif %}
    {% set taken = [
        "observed",
        "expected",
        "min_value",
        "max_value",
        "n_rows",
        "n_records",
        "problem",
        "share",
    ] %}
    {% set columns = rowcall.named(rowcall.terms(name, group_by), "group_key", taken) %}
    {% set by_term, by_name = [], [] %}
    {% for column in columns %}
        {% do by_term.append(rowcall.spell("partition", column.term)) %}
        {% do by_name.append(rowcall.spell("partition", column.name)) %}
    {% endfor %}
    {{
        return(
            {
                "columns": columns,
                "terms": columns | map(attribute="term") | list,
                "select": columns | join(", ", attribute="select") ~ ",",
                "names": columns | join(", ", attribute="name") ~ ",",
                "group_by": rowcall.group_by_first(columns | length),
                "partition": "partition by " ~ by_term | join(", "),
                "named_partition": "partition by " ~ by_name | join(", "),
            }
        )
    }}
{% endmacro %}

{% macro group_by_first(count) %}
    {{ return("group by " ~ range(1, count + 1) | join(", ") if count else "") }}
{% endmacro %}

{% macro aliased(code_by_name) %}
    {{ return(code_by_name.items() | map("reverse") | map("join", " as ") | list) }}
{% endmacro %}
