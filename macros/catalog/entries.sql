{# The whole project as a list of entries, whatever the run selects. See catalog_fields. #}
{% macro catalog_entries() %}
    {% set skipped = rowcall.catalog_names("rowcall_catalog_skip_packages") + ["rowcall"] %}
    {% set important = rowcall.catalog_names("rowcall_catalog_important_tags", ["important"]) %}
    {% set nodes = dict(graph.nodes, **dict(graph.sources, **graph.exposures)) %}
    {% set assets = {} %}
    {% for id, node in nodes.items() if node.resource_type in ["model", "seed", "snapshot", "source", "exposure"] and node.package_name not in skipped %}
        {% do assets.update({id: node}) %}
    {% endfor %}
    {% set group_owners = {} %}
    {% for group in graph.groups.values() %}
        {% do group_owners.update(
            {group.name: rowcall.catalog_person(group.owner) or group.name}
        ) %}
    {% endfor %}
    {% set built = rowcall.catalog_warehouse_columns(assets.values()) %}
    {% set tests = rowcall.catalog_test_counts() %}
    {% set declarations = rowcall.catalog_declarations(nodes) %}
    {% set vocabulary = rowcall.catalog_vocabulary() %}

    {# This entry differs in each run, so the history also knows of a run that changed nothing. #}
    {% set entries = [{"entry_id": "build", "kind": "build", "item": invocation_id}] %}
    {% for id, node in assets.items() %}
        {% set name = (
            (node.source_name ~ "." if node.source_name else "")
            ~ node.name
            ~ (".v" ~ node.version if node.get("version") is not none else "")
        ) %}
        {% set meta = dict(node.source_meta or {}) %}
        {% do meta.update(node.meta or {}) %} {% do meta.update(node.config.meta or {}) %}
        {% set group = node.group or node.config.group or none %}
        {% set tags = ((node.tags or []) + (node.config.tags or [])) | unique(true) | sort %}
        {% set asset = {"asset_id": id, "asset_name": name} %}
        {% do entries.append(
            dict(
                asset,
                entry_id=id,
                kind="asset",
                asset_type=node.resource_type,
                package_name=node.package_name,
                file_path=node.original_file_path,
                relation_name=node.relation_name or none,
                materialization=node.config.materialized or none,
                owner=rowcall.catalog_person(node.owner or meta.get("owner"))
                or group_owners.get(group),
                group_name=group,
                tags=tags | join(", ") or none,
                description=rowcall.catalog_description(node.description),
                is_important=tags | select("in", important) | list | length > 0,
                is_in_warehouse=id in built,
                test_count=tests.get(id, {}).get(none, 0),
            )
        ) %}
        {% for parent in node.get("depends_on", {}).get("nodes", []) | unique(true) if parent in assets %}
            {% do entries.append(
                dict(asset, entry_id=id ~ " < " ~ parent, kind="upstream", item=parent)
            ) %}
        {% endfor %}
        {% do entries.extend(
            rowcall.catalog_columns(
                asset,
                node,
                built.get(id, {}),
                tests.get(id, {}),
                declarations[id],
                vocabulary,
            )
        ) %}
    {% endfor %}
    {{ return(entries) }}
{% endmacro %}


{# An asset's columns: those in the warehouse, then those that are only documented. #}
{% macro catalog_columns(asset, node, types, test_counts, declared, vocabulary) %}
    {% set documented, entries = {}, [] %}
    {% for column in node.get("columns", {}).values() %}
        {% do documented.update({column["name"] | trim('"`') | lower: column}) %}
    {% endfor %}
    {% set names, present = types | list, types | map("lower") | list %}
    {% for key in documented if key not in present %}
        {% do names.append(documented[key]["name"] | trim('"`')) %}
    {% endfor %}
    {% set sensitive = rowcall.catalog_sensitive_columns(
        asset.asset_name, names, types, declared, vocabulary
    ) %}
    {% set keeps_case = rowcall.spell("quoted_names_keep_case") %}
    {% for name in names %}
        {% set column = documented.get(name | lower, {}) %}
        {% set tags = column.get("tags", []) + (column.get("config") or {}).get("tags", []) %}
        {% do entries.append(
            dict(
                asset,
                entry_id=node["unique_id"]
                ~ " : "
                ~ (name if keeps_case else name | lower),
                kind="column",
                item=name,
                ordinal_position=loop.index if name in types else none,
                data_type=types.get(name),
                tags=tags | unique(true) | sort | join(", ") if tags else none,
                description=rowcall.catalog_description(column.get("description")),
                is_sensitive=name in sensitive,
                is_in_warehouse=name in types,
                test_count=test_counts.get(name | lower, 0),
            )
        ) %}
    {% endfor %}
    {{ return(entries) }}
{% endmacro %}


{# Enabled data tests, as {unique_id: {lower-case column: count, none: count for the table}}. #}
{% macro catalog_test_counts() %}
    {% set counts = {} %}
    {% for test in graph.nodes.values() if test["resource_type"] == "test" and test["config"]["enabled"] %}
        {% set arguments = (test.get("test_metadata") or {}).get("kwargs", {}) %}
        {% set tables = (
            [test["attached_node"]]
            if test.get("attached_node")
            else test["depends_on"]["nodes"]
        ) %}
        {% set columns = [test.get("column_name")] %}
        {% for argument in ["column_name", "column_A", "column_B", "column_list", "combination_of_columns"] if argument in arguments %}
            {% set given = arguments[argument] %}
            {% do columns.extend(given if given is sequence and given is not string else [given]) %}
        {% endfor %}
        {% set keys = (
            [none] + columns
            | select("string")
            | map("trim", '"`')
            | map("lower")
            | unique
            | list
        ) %}
        {% for id in tables | unique(true) %}
            {# dbt attaches no node to a test on a source, and `relationships` has two parents. #}
            {% set source = graph.sources.get(id) %}
            {% if not arguments or test.get("attached_node") or (
                source
                and "'%s', '%s'" % (source.source_name, source.name) in arguments["model"]
            ) %}
                {% set table = counts.setdefault(id, {}) %}
                {% for key in keys %}
                    {% do table.update({key: table.get(key, 0) + 1}) %}
                {% endfor %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(counts) }}
{% endmacro %}


{% macro catalog_person(owner) %}
    {% if owner is mapping %}
        {{ return(rowcall.catalog_person(owner.get("name") or owner.get("email"))) }}
    {% elif owner is sequence and owner is not string %}
        {% set people = [] %}
        {% for person in owner %} {% do people.append(rowcall.catalog_person(person)) %}
        {% endfor %}
        {{ return(people | select | join(", ") or none) }}
    {% endif %}
    {{ return(owner | string if owner else none) }}
{% endmacro %}


{#
    Git's line endings and YAML's last newline are no change. An entry has to fit into one statement,
    so a very long text is cut; its hash still shows a change after the cut.
#}
{% macro catalog_description(text) %}
    {% set text = (text or "").replace("\r\n", "\n").strip() %}
    {{ return(text[:50000] ~ "… " ~ local_md5(text) if text | length > 50000 else text or none) }}
{% endmacro %}
