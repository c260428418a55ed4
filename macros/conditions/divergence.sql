{# The Kullback-Leibler divergence of a column from a given distribution, as one aggregate. #}
{% macro divergence(column, partition) %}
    {% set buckets = rowcall.buckets(column, partition) %}
    {% set weights = [] %}
    {% for condition, weight in buckets %}
        {% do weights.append(rowcall.number("partition_object.weights", weight, 0, 1)) %}
    {% endfor %}
    {% set total = weights | sum %}
    {% if (total - 1) | abs > 0.001 %}
        {{ rowcall.refuse("partition_object.weights", "must add up to 1, not " ~ total) }}
        {{ return("null") }}
    {% endif %}
    {% set counts, parts = [], [] %}
    {% for (condition, given), weight in zip(buckets, weights) if weight %}
        {% do counts.append("count(case when " ~ condition ~ " then 1 end)") %}
        {% set share = (
            rowcall.spell("float", "nullif(" ~ counts[-1] ~ ", 0)")
            ~ " / count("
            ~ column
            ~ ")"
        ) %}
        {% do parts.append("coalesce({0} * ln({0} / {1}), 0)".format(share, weight / total)) %}
    {% endfor %}
    {# A value to which the distribution gives no weight is infinitely surprising. #}
    case
        when count({{ column }}) > {{ counts | join(" + ") }}
        then {{ rowcall.spell("infinity") }}
        when count({{ column }}) > 0
        then {{ parts | join(" + ") }}
    end
{% endmacro %}

{# Pairs of a condition and its weight, from `values`, or from `bins` and their two tails. #}
{% macro buckets(column, partition) %}
    {% set form = partition | list | sort if partition is mapping else [] %}
    {% if form not in [
        ["values", "weights"],
        ["bins", "weights"],
        ["bins", "tail_weights", "weights"],
    ] %}
        {{
            rowcall.refuse(
                "partition_object",
                "must have `weights` with either `values`, or `bins` and optionally `tail_weights`",
            )
        }}
        {{ return([]) }}
    {% endif %}
    {% set weights = rowcall.listed("partition_object.weights", partition["weights"]) %}
    {% set conditions = [] %}
    {% if "values" in partition %}
        {% for value in rowcall.listed("partition_object.values", partition["values"], 1) %}
            {% do conditions.append(
                column
                ~ " is not null and "
                ~ rowcall.in_set(column, [value], name="partition_object.values")
            ) %}
        {% endfor %}
    {% else %}
        {% set edges = [] %}
        {% for edge in rowcall.listed("partition_object.bins", partition["bins"], 2) %}
            {% if rowcall.number("partition_object.bins", edge) <= loop.previtem | default(
                "-inf"
            ) | float %}
                {{
                    rowcall.refuse(
                        "partition_object.bins", "must rise from each edge to the next"
                    )
                }}
            {% endif %}
            {% do edges.append(rowcall.amount("partition_object.bins", edge)) %}
        {% endfor %}
        {% for low, high in zip(edges, edges[1:]) %}
            {% do conditions.append(
                "{0} >= {1} and {0} {2} {3}".format(
                    column, low, "<=" if loop.last else "<", high
                )
            ) %}
        {% endfor %}
        {% do conditions.extend([column ~ " < " ~ edges[0], column ~ " > " ~ edges[-1]]) %}
        {% set weights = weights + rowcall.listed(
            "partition_object.tail_weights", partition.get("tail_weights", [0, 0])
        ) %}
    {% endif %}
    {% if weights | length != conditions | length %}
        {{
            rowcall.refuse(
                "partition_object.weights",
                "must have one weight for each value or bin, and `tail_weights` two",
            )
        }}
    {% endif %}
    {{ return(zip(conditions, weights) | list) }}
{% endmacro %}
