{#
    SQL for the first way in which a JSON value breaks the schema, in words. `pointer` leads to the
    value, and `pointers` numbers all that are read, for DuckDB to find them in one pass.
#}
{% macro schema_problem(json, schema, pointers, pointer="", path="$") %}
    {% set notes = ["$schema", "$id", "$comment", "title", "description", "examples", "default"] %}
    {% if schema is not mapping %}
        {{
            rowcall.refuse(
                "json_schema", "must be a mapping at " ~ path ~ ", not '" ~ schema ~ "'"
            )
        }}
        {{ return("null") }}
    {% endif %}
    {% for keyword in schema if keyword not in notes + ["type", "required", "enum", "properties"] %}
        {{
            rowcall.refuse(
                "json_schema",
                "uses `"
                ~ keyword
                ~ "` at "
                ~ path
                ~ ", which is not supported. Use type, required, enum and properties",
            )
        }}
    {% endfor %}
    {% set type = rowcall.spell("json_type", json) %}
    {% set text = rowcall.spell("json_text", json) %}
    {% set number = "case when {} = 'number' then {} end".format(
        type, rowcall.spell("float", text)
    ) %}
    {% set faults, types, options = [], [], [] %}

    {% set names = rowcall.listed(
        "json_schema.type",
        [none] if schema.get("type", []) is none else schema.get("type"),
    ) %}
    {% for given in names %}
        {% set name = rowcall.choice(
            "json_schema.type",
            "null" if given is none else given,
            ["string", "number", "integer", "boolean", "object", "array", "null"],
        ) %}
        {% do types.append(
            "coalesce({0} = floor({0}), false)".format(number)
            if name == "integer"
            else type ~ " = '" ~ name ~ "'"
        ) %}
    {% endfor %}
    {% if types %}
        {% do faults.append(
            (
                type ~ " is not null and not (" ~ types | join(" or ") ~ ")",
                path ~ " must be " ~ names | join(" or "),
            )
        ) %}
    {% endif %}

    {% for option in rowcall.listed("json_schema.enum", schema.get("enum")) %}
        {% if option is none %} {% do options.append(type ~ " = 'null'") %}
        {% elif option is boolean %}
            {% do options.append(
                "{} = 'boolean' and {} = '{}'".format(type, text, option | lower)
            ) %}
        {% elif option is number %}
            {% do options.append("coalesce({} = {}, false)".format(number, option)) %}
        {% elif option is string or option is not iterable %}
            {% do options.append(
                "{} = 'string' and {} = {}".format(
                    type, text, rowcall.text_literal(option)
                )
            ) %}
        {% else %} {{ rowcall.refuse("json_schema.enum", "must list plain values at " ~ path) }}
        {% endif %}
    {% endfor %}
    {% if "enum" in schema %}
        {% do faults.append(
            (
                type
                ~ " is not null and not ("
                ~ (options | join(" or ") or "false")
                ~ ")",
                path ~ " is not an allowed value",
            )
        ) %}
    {% endif %}

    {% set properties = schema.get("properties", {}) %}
    {% if properties is not mapping %}
        {{ rowcall.refuse("json_schema.properties", "must be a mapping at " ~ path) }}
        {{ return("null") }}
    {% endif %}
    {% set inside = [] %}
    {% for key in rowcall.listed("json_schema.required", schema.get("required")) %}
        {% set field = rowcall.json_field(json, key, pointers, pointer) %}
        {% do inside.append(
            rowcall.only_if(
                field.sql ~ " is null",
                rowcall.text_literal(path ~ "." ~ key ~ " is required"),
            )
        ) %}
    {% endfor %}
    {% for key, inner in properties.items() %}
        {% set field = rowcall.json_field(json, key, pointers, pointer) %}
        {% do inside.append(
            rowcall.schema_problem(
                field.sql, inner, pointers, field.pointer, path ~ "." ~ key
            )
        ) %}
    {% endfor %}

    {% set branches = [] %}
    {% for condition, words in faults %}
        {% do branches.append("when " ~ condition ~ " then " ~ rowcall.text_literal(words)) %}
    {% endfor %}
    {# Postgres' JIT takes far longer over one large expression than over several small ones. #}
    {% if inside | length > 20 and rowcall.spell("splits_large_expressions") %}
        {% set parts = inside | batch(5) | map("join", ", ") | join(")), (select coalesce(") %}
        {% set inside = ["(select coalesce(" ~ parts ~ "))"] %}
    {% endif %}
    {% if inside %}
        {% do branches.append(
            "when {} = 'object' then coalesce({}, null)".format(
                type, inside | join(",\n")
            )
        ) %}
    {% endif %}
    {{
        return(
            "case " ~ branches | join(" ") ~ " end"
            if branches
            else rowcall.spell("text", "null")
        )
    }}
{% endmacro %}

{% macro json_field(json, key, pointers, parent) %}
    {% set pointer = parent ~ "/" ~ (key | string).replace("~", "~0").replace("/", "~1") %}
    {% set place = pointers.setdefault(rowcall.text_literal(pointer), pointers | length + 1) %}
    {{
        return(
            {
                "sql": rowcall.spell("json_field", json, rowcall.text_literal(key), place),
                "pointer": pointer,
            }
        )
    }}
{% endmacro %}

{# The rows that are not JSON or that break the schema, each with its first problem. #}
{% macro json_rows(relation, column, schema, row_condition, mostly) %}
    {% set source = rowcall.spell("json_source", column) %}
    {% set pointers = {"'$'": 1} %}
    {% set root = rowcall.spell("json_root") %}
    {% set problem = "case when rowcall_json is null then 'not JSON' else {} end".format(
        rowcall.schema_problem(root, schema, pointers)
    ) %}
    {% set parsed = rowcall.only_if(
        rowcall.spell("is_json", source),
        rowcall.spell("json", source, pointers | join(", ")),
    ) %}
    {% set present = rowcall.with_values(row_condition, [column]) %}
    {{
        rowcall.rows(
            relation,
            [column],
            problem ~ " is null",
            present,
            mostly,
            {"problem": problem},
            {"rowcall_json": parsed},
        )
    }}
{% endmacro %}
