{#
    What a piece of SQL is made of, outside its subqueries: the names in it, its aggregate calls,
    whether it has a window, and whether it is so plain that every name must be a column.
#}
{% macro parts_of(code) %}
    {% set aggregates = "any_value|approx_\\w+|arg_?m(in|ax)|array_agg|avg|bit_(and|or|xor)|bool_(and|or)|corr|count(_?if)?|covar_\\w+|every|list(agg)?|logical_(and|or)|m(in|ax)(_by)?|mean|median|mode|percentile_\\w+|quantile\\w*|regr_\\w+|stddev\\w*|string_agg|sum|var(iance|_pop|_samp)" %}
    {% set functions = "abs ceil coalesce concat floor greatest least length lower mod nullif round trim upper".split() %}
    {% set keywords = "and between case else end false ilike in is like not null or then true unknown when current_date current_timestamp".split() %}
    {% set string = rowcall.spell("string_pattern") %}
    {% set quote = rowcall.spell("name_quote") %}
    {% set pattern = "(?s)\\s+|--[^\\n]*|/[*].*?[*]/|" ~ string ~ '|"[^"]*"|`[^`]*`|[0-9][\\w.]*|\\w+|->|.' %}
    {% set matches, read = [], namespace(end=0) %}
    {% for text in modules.re.findall(pattern, code) %}
        {% set start = read.end %}
        {% set read.end = start + text | length %}
        {% if text | trim and text[:2] not in ["--", "/*"] %}
            {% do matches.append({"text": text, "start": start, "end": read.end}) %}
        {% endif %}
    {% endfor %}
    {% set found = namespace(
        names=[], calls=[], open=[], window=false, plain=true, after_operand=false
    ) %}
    {% for match in matches %}
        {% set token = match.text %}
        {% set word = token | lower %}
        {% set next = "" if loop.last else loop.nextitem.text | lower %}
        {% set hidden = "subquery" in found.open %}
        {% set is_name = word not in keywords and (token.isidentifier() or token[0] == quote) %}
        {% set is_operand = is_name or token[0] in "'\"0123456789" %}
        {% if token == "(" %}
            {% set call = (
                not hidden
                and not loop.first
                and modules.re.fullmatch(aggregates, loop.previtem.text | lower)
            ) %}
            {% do found.open.append(
                "subquery"
                if next in ["select", "with"]
                else loop.previtem.start if call else none
            ) %}
        {% elif token == ")" and found.open %}
            {% set start = found.open.pop() %}
            {% if start is number and next != "over" %}
                {% set rest = modules.re.match(
                    "(?i)\\s*(filter|within group)\\s*[(]([^()]|[(][^()]*[)])*[)]",
                    code[match.end :],
                ) %}
                {% do found.calls.append(
                    code[start : match.end] ~ (rest.group() if rest else "")
                ) %}
            {% endif %}
        {% elif word == "over" and not hidden %} {% set found.window = true %}
        {% elif is_name and next != "(" %} {% do found.names.append(token) %}
        {% endif %}
        {% if (is_operand and found.after_operand) or (
            is_name and next == "(" and word not in functions
        ) or token in [".", ":", "[", "{", "->", "$", "@", "#"] or word == "select" %}
            {% set found.plain = false %}
        {% endif %}
        {% set found.after_operand = is_operand or token == ")" or word in ["end", "null", "is"] %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}

{# The columns that an expression reads. The warehouse is asked only when its text leaves doubt. #}
{% macro columns_read(relation, parts) %}
    {% if parts.plain %} {{ return(parts.names) }} {% endif %}
    {% set known = (
        (rowcall.column_types(relation) or rowcall.node_of(relation).get("columns", {}))
        | map("lower")
        | list
    ) %}
    {% set columns = [] %}
    {% for name in parts.names if name.strip('"`') | lower in known %}
        {% do columns.append(name) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
