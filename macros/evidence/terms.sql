{#
    Each term once, with the name that it has in the evidence: its own for a column, else the
    fallback. `taken` holds the names that the shape adds, since stored failures need distinct ones.
#}
{% macro named(terms, fallback="value", taken=[]) %}
    {# Many tests return the same columns. #}
    {% set known, asked = rowcall.memory("named"), [terms, fallback, taken] | string %}
    {% if asked in known %} {{ return(known[asked] | list) }} {% endif %}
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
    {% do known.update({asked: columns | list}) %}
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
