{#
    A rule written as SQL, which may be about rows, windows or aggregates. It has either `must`,
    a condition, or `limits` for the value of `code`.
#}
{% macro expression_rule(
    relation,
    code,
    must,
    group_by,
    row_condition,
    mostly,
    allow_empty,
    limits=[],
    show=[]
) %}
    {% set parts = rowcall.parts_of(code) %}
    {% if parts.calls or group_by is not none %}
        {% if mostly is not none %}
            {{
                rowcall.refuse(
                    "mostly", "is for rules about rows, and this expression is an aggregate"
                )
            }}
        {% endif %}
        {% if limits %}
            {% set target = rowcall.fine_limit(limits) %}
            {{
                return(
                    rowcall.aggregate(
                        relation,
                        rowcall.cancelled(code, target and rowcall.residue_of(code), target),
                        limits,
                        group_by,
                        row_condition,
                        allow_empty,
                        computed=true,
                    )
                )
            }}
        {% endif %}
        {% set calls = parts.calls | unique(case_sensitive=true) | list or ["count(*)"] %}
        {% set extra = {} %}
        {% for call in calls[1:] %}
            {% do extra.update({"observed_" ~ (loop.index + 1): call}) %}
        {% endfor %}
        {% do extra.update({"holds": must}) %}
        {{
            return(
                rowcall.aggregate(
                    relation,
                    calls[0],
                    [],
                    group_by,
                    row_condition,
                    allow_empty,
                    must="holds",
                    extra=extra,
                )
            )
        }}
    {% endif %}
    {% set columns = rowcall.columns_read(relation, parts) + show %}
    {% set value = "rowcall_value" if parts.window else code %}
    {{
        return(
            rowcall.rows(
                relation,
                columns,
                rowcall.within(value, limits) if limits else value,
                row_condition,
                mostly,
                extra={"observed": value} if limits and code not in columns else {},
                derived={value: code} if parts.window else {},
            )
        )
    }}
{% endmacro %}
