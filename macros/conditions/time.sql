{# The zone in which dates and zoneless timestamps are read. The session's zone plays no part. #}
{% macro project_zone() %}
    {{ return(rowcall.text_literal(var("rowcall_time_zone", "UTC"))) }}
{% endmacro %}

{# Any date or time as a zoneless timestamp: on the project's wall clock, or in UTC. #}
{% macro clock(value, utc=false) %}
    {% set zone = rowcall.project_zone() %}
    {% set zoned = rowcall.spell("zoned_in_utc", value) %}
    {% set naive = rowcall.spell("naive", value) %}
    {% if zone != "'UTC'" and utc %} {% set naive = rowcall.spell("rezone", naive, zone, "'UTC'") %}
    {% elif zone != "'UTC'" %} {% set zoned = rowcall.spell("rezone", zoned, "'UTC'", zone) %}
    {% endif %}
    {{
        return(
            "case when "
            ~ rowcall.spell("is_zoned", value)
            ~ " then "
            ~ zoned
            ~ " else "
            ~ naive
            ~ " end"
        )
    }}
{% endmacro %}

{# An ISO date or time, bare or in SQL's quotes, taken apart. Anything else gives none. #}
{% macro moment(value) %}
    {% set pattern = "'?([0-9]{4}-[0-9]{2}-[0-9]{2})(?:[ T]((?:[01][0-9]|2[0-3]):[0-5][0-9])(:[0-5][0-9.]+)? ?(Z|UTC|[-+][0-9:]{2,5})?)?'?$" %}
    {% set found = modules.re.match(pattern, value | string | trim) %}
    {% if not found %} {{ return(none) }} {% endif %}
    {% set day, minute, second, offset = found.groups() %}
    {# A placeholder such as 0000-00-00 only looks like a date. #}
    {% set year, month, date = day.split("-") | map("int") | list %}
    {% set leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0) %}
    {% set days = (29 if leap else 28) if month == 2 else 30 if month in [4, 6, 9, 11] else 31 %}
    {% if not (year and month and month <= 12 and date and date <= days) %}
        {{ return(none) }}
    {% endif %}
    {% set text = day ~ " " ~ (minute or "00:00") ~ (second or ":00") %}
    {% if offset %}
        {% set zoned = rowcall.spell(
            "zoned", "'" ~ text ~ ("+00" if offset in ["Z", "UTC"] else offset) ~ "'"
        ) %}
        {{ return({"sql": rowcall.spell("zoned_in_utc", zoned), "value": zoned, "utc": true}) }}
    {% endif %}
    {% set naive = rowcall.spell("naive", "'" ~ text ~ "'") %}
    {% set day_only = none if minute else "'" ~ day ~ "'" %}
    {{
        return(
            {
                "sql": naive,
                "value": "date " ~ day_only if day_only else naive,
                "utc": false,
                "day": day_only,
            }
        )
    }}
{% endmacro %}

{# A date part as a count of seconds or of months, the two units that every warehouse agrees on. #}
{% macro period(name, value) %}
    {% set seconds = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800} %}
    {% set months = {"month": 1, "quarter": 3, "year": 12} %}
    {% set part = rowcall.choice(
        name, (value | string | lower).rstrip("s"), seconds | list + months | list
    ) %}
    {{
        return(
            {
                "part": part,
                "unit": "month" if part in months else "second",
                "size": months.get(part) or seconds[part],
                "within_day": part in ["second", "minute", "hour"],
            }
        )
    }}
{% endmacro %}

{# Hours are counted in UTC, where daylight saving skips and repeats none. Weeks start on Monday. #}
{% macro period_start(value, period, just_before=false) %}
    {% set time = rowcall.clock(value, period.within_day) %}
    {% if just_before %} {% set time = rowcall.spell("add", time, -1, "second") %} {% endif %}
    {{
        return(
            rowcall.spell("truncate", time, period.part, period.part.replace("week", "isoweek"))
        )
    }}
{% endmacro %}

{# The day on the project's wall clock. A date is left as it is, which is quicker to group by. #}
{% macro day_of(value) %}
    {% set day = "cast(" ~ rowcall.clock(value) ~ " as date)" %}
    {% if not rowcall.spell("groups_faster_by_plain_dates") %} {{ return(day) }} {% endif %}
    {{
        return(
            "case when {} then {} else cast({} as date) end".format(
                rowcall.spell("is_zoned", value), day, value
            )
        )
    }}
{% endmacro %}

{% macro periods_between(first, last, period) %}
    {% set months = "((extract(year from {1}) - extract(year from {0})) * 12 + extract(month from {1}) - extract(month from {0}))" %}
    {% set units = (
        months.format(first, last)
        if period.unit == "month"
        else rowcall.spell("seconds_between", first, last)
    ) %}
    {{ return("(" ~ units ~ " / " ~ period.size ~ ".0)") }}
{% endmacro %}

{# A period's start as people read it: a date, or a time on the project's wall clock. #}
{% macro period_label(start, period) %}
    {% set zone = rowcall.project_zone() %}
    {% if not period.within_day %} {{ return("cast(" ~ start ~ " as date)") }} {% endif %}
    {{ return(start if zone == "'UTC'" else rowcall.spell("rezone", start, "'UTC'", zone)) }}
{% endmacro %}
