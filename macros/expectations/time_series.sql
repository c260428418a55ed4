{% test expect_row_values_to_have_recent_data(
    model,
    column_name,
    datepart,
    interval,
    row_condition=none,
    group_by=none,
    allow_empty=none
) %}
    {% call rowcall.checked(
        kwargs, column_name=column_name, datepart=datepart, interval=interval
    ) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {{
            rowcall.recency(
                model, column, datepart, interval, group_by, row_condition, allow_empty
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_grouped_row_values_to_have_recent_data(
    model,
    group_by,
    timestamp_column,
    datepart,
    interval,
    row_condition=none,
    allow_empty=none
) %}
    {% call rowcall.checked(
        kwargs,
        group_by=group_by,
        timestamp_column=timestamp_column,
        datepart=datepart,
        interval=interval
    ) %}
        {% set column = rowcall.term("timestamp_column", timestamp_column) %}
        {{
            rowcall.recency(
                model, column, datepart, interval, group_by, row_condition, allow_empty
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_row_values_to_have_data_for_every_n_datepart(
    model,
    date_col,
    date_part="day",
    interval=none,
    row_condition=none,
    exclusion_condition=none,
    test_start_date=none,
    test_end_date=none,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, date_col=date_col) %}
        {{
            rowcall.gaps(
                model,
                rowcall.term("date_col", date_col),
                rowcall.period("date_part", date_part),
                1 if interval is none else rowcall.number("interval", interval, 1, whole=true),
                rowcall.date_term("test_start_date", test_start_date),
                rowcall.date_term("test_end_date", test_end_date),
                exclusion_condition and rowcall.term("exclusion_condition", exclusion_condition),
                row_condition,
                allow_empty,
            )
        }}
    {% endcall %}
{% endtest %}

{% test expect_column_values_to_be_within_n_moving_stdevs(
    model,
    column_name,
    date_column_name,
    group_by=none,
    period="day",
    lookback_periods=1,
    trend_periods=7,
    test_periods=14,
    sigma_threshold=3,
    sigma_threshold_upper=none,
    sigma_threshold_lower=none,
    take_diffs=true,
    take_logs=true,
    row_condition=none,
    allow_empty=none
) %}
    {% call rowcall.checked(kwargs, column_name=column_name, date_column_name=date_column_name) %}
        {% set column = rowcall.term("column_name", column_name) %}
        {% set sigmas = rowcall.number("sigma_threshold", sigma_threshold, 0) %}
        {{
            rowcall.anomalies(
                model,
                column,
                rowcall.term("date_column_name", date_column_name),
                rowcall.period("period", period),
                lookback=rowcall.number("lookback_periods", lookback_periods, 1, whole=true),
                trend=rowcall.number("trend_periods", trend_periods, 2, whole=true),
                tested=rowcall.number("test_periods", test_periods, 1, whole=true),
                low=(
                    -sigmas
                    if sigma_threshold_lower is none
                    else rowcall.number("sigma_threshold_lower", sigma_threshold_lower)
                ),
                high=(
                    sigmas
                    if sigma_threshold_upper is none
                    else rowcall.number("sigma_threshold_upper", sigma_threshold_upper)
                ),
                diffs=rowcall.switch("take_diffs", take_diffs),
                logs=rowcall.switch("take_logs", take_logs),
                group_by=group_by,
                row_condition=row_condition,
                allow_empty=allow_empty,
            )
        }}
    {% endcall %}
{% endtest %}
