{#
    The frame of every test, whose body is the caller. Nothing runs while dbt is parsing, so a wrong
    argument never stops the parse. `unknown` holds the arguments that the test does not have, and
    the keyword arguments are those that it requires.
#}
{% macro checked(unknown) %}
    {% if not execute %} {{ return("") }} {% endif %}
    {% for name in unknown %}
        {{ rowcall.refuse(name, "is not an argument of this test. Check its spelling") }}
    {% endfor %}
    {% for name, value in kwargs.items() if value is undefined or value is none %}
        {{ rowcall.refuse(name, "is required. Add it to the test's arguments") }}
    {% endfor %}
    {% set query = "" if rowcall.first_refusal() else caller() %}
    {% set refusal = rowcall.first_refusal() %}
    {% if not refusal %} {{ return(query) }} {% endif %}
    {% do exceptions.warn(model.name ~ ": " ~ refusal) %}
    {{ return("select " ~ rowcall.text_literal(refusal) ~ " as problem") }}
{% endmacro %}

{#
    Makes the test an error. Any error would stop `dbt compile` and `dbt docs generate` for the whole
    project, and Jinja cannot catch one. So there the first refusal is only noted, for `checked` to
    put in place of the query, and whoever refuses must go on with a value that does no harm.
#}
{% macro refuse(name, problem) %}
    {% set refusal = "rowcall: `" ~ name ~ "` " ~ problem ~ "." %}
    {% if flags.WHICH not in ["compile", "generate"] %}
        {{ exceptions.raise_compiler_error(refusal) }}
    {% endif %}
    {% do rowcall.first_refusal(refusal) %}
{% endmacro %}

{# dbt's stored results are a node's only memory in both v1 and v2. Loading one removes it. #}
{% macro first_refusal(new=none) %}
    {% set noted = load_result("rowcall_refusal") %}
    {% set refusal = (noted and (noted.response.message or noted.response) | string) or new %}
    {% if noted or new %}
        {% do store_raw_result("rowcall_refusal", refusal or "", "", 0) %}
    {% endif %}
    {{ return(refusal) }}
{% endmacro %}

{# Switches, choices and numbers may arrive as text, from env_var() or from quotes in YAML. #}
{% macro switch(name, value) %}
    {% if value is boolean or value is none %} {{ return(value is true) }} {% endif %}
    {{ return(rowcall.choice(name, value, ["true", "false", "1", "0"]) in ["true", "1"]) }}
{% endmacro %}

{% macro choice(name, value, options) %}
    {% set chosen = value | string | trim | lower %}
    {% if chosen not in options %}
        {{
            rowcall.refuse(
                name, "must be one of " ~ options | join(", ") ~ ", not '" ~ value ~ "'"
            )
        }}
    {% endif %}
    {{ return(chosen if chosen in options else options[0]) }}
{% endmacro %}

{% macro is_number(value) %}
    {% set pattern = "[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?" %}
    {{ return(modules.re.fullmatch(pattern, value | string) is not none) }}
{% endmacro %}

{% macro number(name, value, low=none, high=none, whole=false) %}
    {% set parsed = value | float if rowcall.is_number(value) else none %}
    {% if parsed is none or (whole and parsed % 1) or (low is not none and parsed < low) or (
        high is not none and parsed > high
    ) %}
        {% set span = (
            ""
            if low is none
            else " from " ~ low ~ (" up" if high is none else " to " ~ high)
        ) %}
        {{
            rowcall.refuse(
                name,
                "must be a "
                ~ ("whole " if whole else "")
                ~ "number"
                ~ span
                ~ ", not '"
                ~ value
                ~ "'",
            )
        }}
        {{ return(1) }}
    {% endif %}
    {{ return(parsed | int if whole else parsed) }}
{% endmacro %}

{# A lone value is a list of one. #}
{% macro listed(name, value, at_least=0) %}
    {% if value is mapping %}
        {{ rowcall.refuse(name, "must be a list, not a mapping") }}
    {% endif %}
    {% set items = (
        []
        if value is none
        else value | list if value is iterable and value is not string else [value]
    ) %}
    {% if items | length < at_least %}
        {{ rowcall.refuse(name, "must list at least " ~ at_least) }} {{ return(["1"] * at_least) }}
    {% endif %}
    {{ return(items) }}
{% endmacro %}

{# SQL from an argument, safe beside any operator: `a or b` and `a -- why` keep their meaning. #}
{% macro term(name, code) %}
    {% if code is none or (code is iterable and code is not string) or not code | string | trim %}
        {{ rowcall.refuse(name, "must be a column or a piece of SQL, not '" ~ code ~ "'") }}
        {{ return("null") }}
    {% endif %}
    {% set text = code | string | trim %}
    {% if modules.re.fullmatch('[\\w.]+|"[^"]+"|`[^`]+`', text) %} {{ return(text) }} {% endif %}
    {{ return("(" ~ text ~ ("\n)" if "--" in text or "#" in text else ")")) }}
{% endmacro %}

{% macro terms(name, value, at_least=0, quote=false) %}
    {% set found = [] %}
    {% for item in rowcall.listed(name, value, at_least) %}
        {% do found.append(adapter.quote(item) if quote else rowcall.term(name, item)) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}

{# A `where` clause of a row_condition and conditions of our own; nothing when there is neither. #}
{% macro where_clause(row_condition) %}
    {% set given = (
        []
        if row_condition in [none, ""]
        else [rowcall.term("row_condition", row_condition)]
    ) %}
    {% set conditions = given + varargs | select | list %}
    {{ return("where " ~ conditions | join(" and ") if conditions else "") }}
{% endmacro %}

{% macro empty_allowed(allow_empty) %}
    {% set setting = var("rowcall_allow_empty", false) if allow_empty is none else allow_empty %}
    {{
        return(
            rowcall.switch("allow_empty", setting) or invocation_args_dict.get("empty") is true
        )
    }}
{% endmacro %}
