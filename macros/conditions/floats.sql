{#
    True for floats that differ by no more than the slack and their own rounding: 0.1 + 0.2 is 0.3,
    and the order of a sum does not matter. False for exact types. Valid SQL for any type.
#}
{% macro near(left, right, slack=0) %}
    {% set a = rowcall.spell("through_text", left) %}
    {% set b = rowcall.spell("through_text", right) %}
    {% set floats = rowcall.spell("is_float", left) %}
    {% if not rowcall.is_number(right) and not right.startswith("numeric '") %}
        {% set floats = floats ~ " or " ~ rowcall.spell("is_float", right) %}
    {% endif %}
    {# The smaller side sets the scale, so that nothing is near to Infinity. #}
    {% set gap = "abs({0} - {1}) <= {2} + 1e-12 * least(abs({0}), abs({1}))".format(a, b, slack) %}
    {{ return("case when " ~ floats ~ " then " ~ gap ~ " else false end") }}
{% endmacro %}

{% macro same_number(left, right, slack=0) %}
    {{ return("(" ~ left ~ " = " ~ right ~ " or " ~ rowcall.near(left, right, slack) ~ ")") }}
{% endmacro %}

{# What rounding may leave of floats this large when they cancel: 0.1 + 0.2 - 0.3 is 5.6e-17. #}
{% macro residue(terms) %}
    {% set sizes = [] %}
    {% for term in terms %}
        {% do sizes.append("coalesce(abs(" ~ rowcall.spell("through_text", term) ~ "), 0)") %}
    {% endfor %}
    {# The cap keeps Infinity and NaN from excusing everything. #}
    {{ return("least(1e-13 * (" ~ rowcall.added(sizes) ~ "), 1e290)") }}
{% endmacro %}

{#
    The residue of an expression that adds, subtracts and scales sums and means: the same expression
    over the sizes of their summands. None for any other, whose rounding we cannot tell.
#}
{% macro residue_of(code) %}
    {% if not modules.re.search("(?i)\\b(sum|avg)\\s*[(]", code) %} {{ return(none) }} {% endif %}
    {% set call_pattern = "(?is)(sum|avg)\\s*[(](?!\\s*(?:distinct|all)\\b|.*\\border\\s+by\\b)(.*?)[)](\\s*filter\\s*[(].*)?$" %}
    {% set rest, sizes = namespace(code=code), [] %}
    {% for call in rowcall.parts_of(code).calls %}
        {% set found = modules.re.match(call_pattern, call) %}
        {% if not found %} {{ return(none) }} {% endif %}
        {% set function, summand, filter = found.groups("") %}
        {% set size = rowcall.spell("float_size", function, "(" ~ summand ~ ")", filter) %}
        {% do sizes.append("coalesce(" ~ size ~ ", 0)") %}
        {% set rest.code = rest.code.replace(call, "{}", 1) %}
    {% endfor %}
    {% set linear = "(?i)([-+()\\s]|[{][}]|[*/]\\s*[0-9.]+|,\\s*0|coalesce|abs)+" %}
    {% if not sizes or "--" in rest.code or not modules.re.fullmatch(linear, rest.code) %}
        {{ return(none) }}
    {% endif %}
    {{ return(rowcall.residue([rest.code.replace("-", "+").format(*sizes)])) }}
{% endmacro %}

{# An aggregate, or the `target` where only the residue of floats stands between the two. #}
{% macro cancelled(total, residue, target) %}
    {% if not residue or target is none %} {{ return(total) }} {% endif %}
    {% set reached = rowcall.near(total, target, residue) %}
    {{ return("case when {} then {} else {} end".format(reached, target, total)) }}
{% endmacro %}

{#
    The limit that floats which cancel must meet to the last digit: 0, or the only value allowed.
    Their residue costs a second aggregate, which other limits are spared.
#}
{% macro fine_limit(limits) %}
    {% set values = limits | map("last") | list %}
    {% for value in values if rowcall.is_number(value) %}
        {% if value | float == 0 or values == [value, value] %}
            {{ return(rowcall.amount("min_value", value) if value | float else "0") }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{# The sum or the mean of a column, to be held against the limits. #}
{% macro summed(function, column, limits) %}
    {% set widened = function == "sum" and rowcall.is_number(limits[0][2] if limits else none) %}
    {% set total = (
        function ~ "(" ~ (rowcall.spell("summand", column) if widened else column) ~ ")"
    ) %}
    {% set target = rowcall.fine_limit(limits) %}
    {% set residue = target and rowcall.residue(
        [rowcall.spell("float_size", function, column, "")]
    ) %}
    {{ return(rowcall.cancelled(total, residue, target)) }}
{% endmacro %}
