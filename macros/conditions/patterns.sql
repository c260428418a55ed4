{# True when the pattern is found anywhere in the value's text. Patterns are RE2, as in BigQuery. #}
{% macro matches_regex(value, regex, flags="", name="regex") %}
    {% set modes, pattern = rowcall.local_regex(regex, flags, name) %}
    {{
        return(
            rowcall.spell(
                "regex", rowcall.spell("text", value), rowcall.text_literal(modes ~ pattern)
            )
        )
    }}
{% endmacro %}

{# A pattern as the warehouse reads it, and the prefix that sets its modes. #}
{% macro local_regex(regex, flags, name) %}
    {% if regex is none or (regex is iterable and regex is not string) %}
        {{ rowcall.refuse(name, "must be text, not '" ~ regex ~ "'. Put the pattern in quotes") }}
    {% endif %}
    {% set inline, pattern = modules.re.match(
        "(?s)(?:[(][?]([ims]+)[)])?(.*)", regex | string
    ).groups("") %}
    {% set letters = (flags or "") | string %}
    {% if letters.strip("cgimns") %}
        {{ rowcall.refuse("flags", "takes the letters i, c, m, n and s, not '" ~ flags ~ "'") }}
    {% endif %}
    {% set letters = modules.re.sub("i(?=.*c)|[cg]", "", letters).replace("n", "m") ~ inline %}
    {% set modes = letters | unique | join %}
    {% if rowcall.spell("has_posix_regexes") %}
        {% set pattern = rowcall.postgres_regex(pattern, "s" in modes) %}
        {% set modes = modes.replace("s", "").replace("m", "w") %}
        {% elif "\\u" in pattern %}
        {% set pattern = modules.re.sub(
            "(?<!\\\\)((?:\\\\\\\\)*)\\\\u([0-9a-fA-F]{4})", "\\1\\\\x{\\2}", pattern
        ) %}
    {% endif %}
    {{ return(["(?" ~ modes ~ ")" if modes else "", pattern]) }}
{% endmacro %}

{# In Postgres \b is a backspace, a dot crosses lines, and \d, \s and \w follow the locale. #}
{% macro postgres_regex(pattern, dot_matches_newline) %}
    {% set word = "[0-9A-Za-z_]" %}
    {% set classes = {
        "[:alpha:]": "A-Za-z",
        "[:alnum:]": "0-9A-Za-z",
        "[:upper:]": "A-Z",
        "[:lower:]": "a-z",
        "[:digit:]": "0-9",
        "\\d": "0-9",
        "\\w": word[1:-1],
        "\\s": " \\t\\n\\f\\r",
    } %}
    {% set outside = {
        ".": "." if dot_matches_newline else "[^\\n]",
        "\\b": "(?:(?<={0})(?!{0})|(?<!{0})(?={0}))".format(word),
        "\\B": "(?:(?<={0})(?={0})|(?<!{0})(?!{0}))".format(word),
        "\\z": "\\Z",
    } %}
    {% set tokens = "(?s)\\\\x[{][0-9a-fA-F]+[}]|\\\\x..|\\\\.|\\[:\\w+:\\]|\\[\\^?\\]?|[(][?]P?<\\w+>|[^\\\\\\[\\](.]+|." %}
    {% set state = namespace(in_class=false) %}
    {% set parts = [] %}
    {% for token in modules.re.findall(tokens, pattern) %}
        {% if token.startswith("\\x") %}
            {% do parts.append("\\U" ~ token[2:].strip("{}").zfill(8)) %}
        {% elif state.in_class %}
            {% set state.in_class = token not in ["]", "[]", "[^]"] %}
            {% do parts.append(classes.get(token, token)) %}
        {% elif token | lower in classes %}
            {% do parts.append(
                ("[" if token in classes else "[^") ~ classes[token | lower] ~ "]"
            ) %}
        {% else %}
            {% set state.in_class = token in ["[", "[^", "[]", "[^]"] %}
            {% do parts.append("(" if token.startswith("(?") else outside.get(token, token)) %}
        {% endif %}
    {% endfor %}
    {{ return(parts | join) }}
{% endmacro %}

{# A backslash escapes the next character on every warehouse. #}
{% macro matches_like(value, pattern, name="like_pattern") %}
    {% if pattern is none or (pattern is iterable and pattern is not string) or (
        pattern | string
    ).replace("\\\\", "").endswith("\\") %}
        {{
            rowcall.refuse(
                name, "must be text that does not end in a lone backslash, not '" ~ pattern ~ "'"
            )
        }}
    {% endif %}
    {% set text = rowcall.spell("text", value) %}
    {% set literal = rowcall.text_literal(pattern) %}
    {% if "\\" not in literal %} {{ return(text ~ " like " ~ literal) }} {% endif %}
    {{ return(rowcall.spell("like", text, literal, rowcall.text_literal("\\"))) }}
{% endmacro %}

{# Any or all of a list of patterns must match, or with `negated`, must miss. #}
{% macro matches_list(value, name, patterns, match_on, flags="", negated=false) %}
    {% set every = rowcall.choice("match_on", match_on, ["any", "all"]) == "all" %}
    {% set patterns, matches = rowcall.listed(name, patterns), [] %}
    {% if name == "regex_list" %}
        {% set text = rowcall.spell("text", value) %}
        {% for regex in rowcall.local_regexes(patterns, flags, one_is_enough=every == negated) %}
            {% do matches.append(rowcall.spell("regex", text, rowcall.text_literal(regex))) %}
        {% endfor %}
    {% else %}
        {% for pattern in patterns %}
            {% do matches.append(rowcall.matches_like(value, pattern, name)) %}
        {% endfor %}
    {% endif %}
    {% set conditions = [] %}
    {% for match in matches %}
        {% do conditions.append("not (" ~ match ~ ")" if negated else match) %}
    {% endfor %}
    {# With no patterns nothing is forbidden, and nothing can be matched. #}
    {% set otherwise = (
        "case when " ~ value ~ " is not null then " ~ (every or negated) | lower ~ " end"
    ) %}
    {{ return(conditions | join(" and " if every else " or ") or otherwise) }}
{% endmacro %}

{#
    Postgres keeps 32 compiled regexes, and with more it compiles each anew for every row. So there a
    long list is joined into fewer: as alternatives, or as lookaheads if each must be found.
#}
{% macro local_regexes(regexes, flags, one_is_enough) %}
    {% set by_modes, joined = {}, [] %}
    {% set joins = regexes | length > 16 and rowcall.spell("joins_regexes") %}
    {% for regex in regexes %}
        {% set modes, pattern = rowcall.local_regex(regex, flags, "regex_list") %}
        {# A back reference counts the groups before it. #}
        {% if not joins or modules.re.search("\\\\[1-9]", pattern) %}
            {% do joined.append(modes ~ pattern) %}
        {% else %} {% do by_modes.setdefault(modes, []).append(pattern) %}
        {% endif %}
    {% endfor %}
    {% set start, before = ("", "(?:") if one_is_enough else ("\\A", "(?=.*(?:") %}
    {% set after, between = (")", "|") if one_is_enough else ("))", "") %}
    {% for modes, patterns in by_modes.items() %}
        {% for batch in patterns | batch(regexes | length // 16 + 1) %}
            {% do joined.append(
                modes ~ start ~ before ~ batch | join(after ~ between ~ before) ~ after
            ) %}
        {% endfor %}
    {% endfor %}
    {{ return(joined) }}
{% endmacro %}

{% macro regex_literal(text) %}
    {{ return(modules.re.sub("[\\]\\[\\\\^$.|?*+(){}]", "\\\\\\g<0>", text)) }}
{% endmacro %}
