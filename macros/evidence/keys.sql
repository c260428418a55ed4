{#
    The columns that name a record (`key`), and the ones that its owner asks to see (`show`).
    `guessed` says that only a column's name, which no YAML mentions, speaks for the key.
    The reporter follows the same rule, in evidence/keys.py.
#}
{% macro record_columns(relation) %}
    {% set node = rowcall.node_of(relation) %}
    {% if not node %} {{ return({"key": [], "show": [], "guessed": false}) }} {% endif %}
    {# A test runs after its parents are built, so their columns stay as they are. #}
    {% set known = rowcall.memory("record_columns") %}
    {% if node.unique_id in known %} {{ return(known[node.unique_id]) }} {% endif %}

    {% set settings = (
        (node.config.get("meta") or {}).get("rowcall")
        or (node.meta or {}).get("rowcall")
        or {}
    ) %}
    {% set documented = node.columns or {} %}
    {% set types = rowcall.column_types(relation) %}
    {% set words = none if types else rowcall.possible_columns(node) %}
    {% set present = types or documented %}
    {% set real = dict(zip(present | map("lower"), present)) %}

    {% set stated = [rowcall.names_in(settings["key"])] + rowcall.stated_keys(node) %}
    {% set by_name = rowcall.key_names(node.name | lower) | select("in", real) | list %}
    {% set found = {"key": [], "show": [], "guessed": false} %}
    {% for names in stated + by_name | batch(1) | list if names %}
        {% if not found.key %}
            {% set columns = rowcall.real_columns(names, documented, real, types, words) %}
            {% set guessed = (
                names not in stated and names[0] not in documented | map("lower") | list
            ) %}
            {% if columns | length == names | length %}
                {% do found.update({"key": columns, "guessed": guessed}) %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {% set shown = rowcall.names_in(settings["show"]) %}
    {% do found.update({"show": rowcall.real_columns(shown, documented, real, types, words)}) %}
    {% do known.update({node.unique_id: found}) %}
    {{ return(found) }}
{% endmacro %}

{#
    The keys that a snapshot's settings, the constraints and the tests state, the best first. Those
    that dbt infers too are returned in the order of their names, on which stored baselines depend.
#}
{% macro stated_keys(node) %}
    {% set keys = [] %}
    {% if node.resource_type == "snapshot" and node.config.get("unique_key") %}
        {% set renamed = node.config.get("snapshot_meta_column_names") or {} %}
        {% do keys.append(
            rowcall.names_in(node.config.unique_key)
            + [renamed.get("dbt_valid_from") or "dbt_valid_from"]
        ) %}
    {% endif %}
    {% for constraint in node.get("constraints") or [] if constraint["type"] == "primary_key" %}
        {% do keys.append(rowcall.names_in(constraint["columns"]) | sort) %}
    {% endfor %}
    {% for column in (node.columns or {}).values() | selectattr("constraints") %}
        {% if "primary_key" in column["constraints"] | map(attribute="type") | list %}
            {% do keys.append([column["name"]]) %}
        {% endif %}
    {% endfor %}

    {% set unique, filled, ranked = [], [], {} %}
    {% for id in rowcall.key_tests().get(node.unique_id, []) %}
        {% set test = graph.nodes[id] %}
        {% set given = test["test_metadata"]["kwargs"] %}
        {% if not (test["config"].get("where") or given.get("row_condition")) and given.get(
            "mostly"
        ) is none %}
            {% set listed = given.get("combination_of_columns") or given.get("column_list") %}
            {% set names = rowcall.names_in(
                listed or [given.get("column_name") or test.get("column_name")]
            ) %}
            {% if "null" in test["test_metadata"]["name"] %}
                {% do filled.extend(names | map("trim", '"`') | map("lower")) %}
            {% else %} {% do unique.append([names, "combination_of_columns" in given]) %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {% for names, is_sorted in unique %}
        {% set bare = names | map("trim", '"`') | map("lower") | list %}
        {% set rank = [
            1 if bare | reject("in", filled) | list else 0,
            1000 + names | length,
        ] + bare %}
        {% do ranked.update({rank | join(" "): names | sort if is_sorted else names}) %}
    {% endfor %}
    {% for rank in ranked | sort %} {% do keys.append(ranked[rank]) %} {% endfor %}
    {{ return(keys) }}
{% endmacro %}

{# The ids of each table's tests of uniqueness and of NULLs. Disabled ones are not in the graph. #}
{% macro key_tests() %}
    {% set known = rowcall.memory("key_tests") %}
    {% if not known %}
        {% set names = [
            "unique",
            "expect_column_values_to_be_unique",
            "unique_combination_of_columns",
            "expect_compound_columns_to_be_unique",
            "not_null",
            "expect_column_values_to_not_be_null",
        ] %}
        {% set generic = graph.nodes.values() | selectattr("test_metadata") %}
        {% set by_table = {} %}
        {% for test in generic | selectattr("test_metadata.name", "in", names) %}
            {# A test on a source is attached to no node. #}
            {% set table = test["attached_node"] or test["depends_on"]["nodes"] | last %}
            {% do by_table.setdefault(table, []).append(test["unique_id"]) %}
        {% endfor %}
        {# Only now, since other threads must not see it half made. #}
        {% do known.update({"by_table": by_table}) %}
    {% endif %}
    {{ return(known["by_table"]) }}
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

{# The names in a setting: a list, or a text with commas. #}
{% macro names_in(setting) %}
    {% set is_list = setting is iterable and setting is not string and setting is not mapping %}
    {% set names = setting if is_list else ((setting or "") | string).split(",") %}
    {{ return(names | select | map("string") | map("trim") | select | list) }}
{% endmacro %}

{#
    Those of the names that are columns, as SQL. `real` has each column by its lower-case name.
    Where the warehouse gave no `types`, a name passes unless the `words` rule it out.
#}
{% macro real_columns(names, documented, real, types, words) %}
    {% set reserved = "all and any array as asc both by case cast check column constraint create current default desc distinct do else end except for foreign from full group groups having in inner into is join left like limit new no not null offset on only or order outer over partition primary range references right rows select set table then to union unique user using when where window with".split() %}
    {% set columns = [] %}
    {% for name in names %}
        {% set bare = name.strip('"`') %}
        {% set actual = real.get(bare | lower, bare) %}
        {% set path = (bare | lower).split(".") %}
        {% set is_quoted = name != bare or documented.get(actual, {}).get("quote") %}
        {% set is_name = (
            modules.re.fullmatch("[\\w. ]+", bare) or is_quoted or actual in documented
        ) %}
        {% set is_field = (
            not is_quoted
            and path[1:]
            and actual not in types
            and modules.re.fullmatch("[\\w.]+", bare)
        ) %}
        {% if not types %} {% set exists = is_name and (words is none or path[0] in words) %}
        {% elif is_field %}
            {# A struct's type names its fields. #}
            {% set fields = modules.re.findall(
                "\\w+", types.get(real.get(path[0], ""), "") | lower
            ) %}
            {% set exists = not path[1:] | reject("in", fields) | list %}
        {% else %} {% set exists = actual in types %}
        {% endif %}
        {% set is_plain = (
            not is_quoted
            and modules.re.fullmatch(rowcall.spell("plain_name"), bare)
            and path[0] not in reserved
            and not (
                types
                and actual != actual | lower
                and rowcall.spell("quoted_names_keep_case")
            )
        ) %}
        {% if exists %}
            {% do columns.append(name if is_plain or is_field else adapter.quote(actual)) %}
        {% endif %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
