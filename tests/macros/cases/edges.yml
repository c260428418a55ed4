# Each kind of fault where it meets another kind, or a rarer type. Model-labelled.

negative_max_and_zero_min:
  test: expect_column_sum_to_be_between
  column: v
  arguments: {min_value: 0.0, max_value: 0}
  table: {v int: [-1, null]}
  fails: {observed: [-1], min_value: [0], max_value: [0]}

length_zero:
  test: expect_column_value_lengths_to_equal
  column: v
  arguments: {value: 0}
  table: {v text: ["", a, null]}
  fails: {v: [a]}

mostly_zero_allows_only_nulls:
  test: expect_column_values_to_not_be_null
  column: v
  arguments: {mostly: 0}
  table: {v int: [null]}
  fails: {}

mostly_exact_share:
  test: expect_column_values_to_be_between
  column: v
  arguments: {max_value: 7, mostly: 0.7}
  table: {v int: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, null]}
  fails: {}

quantile_zero_is_the_minimum:
  test: expect_column_quantile_values_to_be_between
  column: v
  arguments: {quantile: 0, max_value: 1}
  table: {v int: [1, 9]}
  fails: {}

sigma_zero:
  test: expect_column_values_to_be_within_n_stdevs
  column: v
  arguments: {sigma_threshold: 0}
  table: {v int: [1, 3]}
  fails: {v: [1, 3], mean: [2.0, 2.0], z_score: [-0.707107, 0.707107]}

distinct_below_zero:
  test: expect_column_distinct_count_to_be_less_than
  column: v
  arguments: {value: 0}
  table: {v int: [null]}
  fails: {observed: [0], max_value: [0]}

percent_of_zero_base:
  test: expect_table_aggregation_to_equal_other_table
  arguments: {expression: sum(v), compare_model: OTHER, tolerance_percent: 0.5}
  table: {v int: [1]}
  other: {v int: [0]}
  fails: {observed: [1], expected: [0]}

percent_of_two_zeros:
  test: expect_table_aggregation_to_equal_other_table
  arguments: {expression: sum(v), compare_model: OTHER, tolerance_percent: 0.5}
  table: {v int: [0]}
  other: {v int: [0]}
  fails: {}

percent_exactly_at_limit:
  test: expect_table_aggregation_to_equal_other_table
  arguments: {expression: sum(v), compare_model: OTHER, tolerance_percent: 0.07}
  table: {v int: [-107]}
  other: {v int: [-100]}
  fails: {}

null_sums_on_both_sides:
  test: expect_table_aggregation_to_equal_other_table
  arguments: {expression: sum(v), compare_model: OTHER}
  table: {v int: [null]}
  other: {v int: [null]}
  fails: {observed: [null], expected: [null]}

null_and_empty_group_keys:
  test: expect_table_row_count_to_equal_other_table
  arguments: {compare_model: OTHER, group_by: [g]}
  table: {g text: [null]}
  other: {g text: [""]}
  fails: {g: [null, ""], observed: [1, null], expected: [null, 1]}

group_keys_of_two_widths:
  test: expect_table_row_count_to_equal_other_table
  arguments: {compare_model: OTHER, group_by: [g]}
  table: {g int: [1, null]}
  other: {g numeric: [1, null]}
  fails: {}

null_group_in_a_sequence:
  test: expect_column_values_to_be_increasing
  column: v
  arguments: {sort_column: k, group_by: [g]}
  table: {g text: [null, null, a], k int: [1, 2, 3], v int: [2, 1, 0]}
  fails: {g: [null], k: [2], v: [1], previous_value: [2]}

null_group_lacks_a_member:
  test: expect_column_distinct_values_to_contain_set
  column: v
  arguments: {value_set: [1, 2], group_by: [g]}
  table: {g text: [null, null, a, a], v int: [1, 2, 1, 2]}
  fails: {}

null_listed_as_forbidden:
  test: expect_column_values_to_not_be_in_set
  column: v
  arguments: {value_set: [null, 2]}
  table: {v int: [1, null]}
  fails: {v: [null]}

null_in_a_pair:
  test: expect_column_pair_values_to_be_in_set
  arguments: {column_A: a, column_B: b, value_pairs_set: [[1, "o'k"]]}
  table: {a int: [1, 1], b text: ["o'k", null]}
  fails: {a: [1], b: [null]}

half_null_compound_key:
  test: expect_compound_columns_to_be_unique
  arguments: {column_list: [a, b]}
  table: {a int: [1, 1], b int: [null, null]}
  fails: {a: [1], b: [null], n_records: [2]}

or_with_where_and_mostly:
  test: expect_column_values_to_be_in_set
  column: v
  arguments: {value_set: [1], row_condition: g = 1 or g = 2, mostly: 0.5}
  config: {where: g = 2 or g = 3}
  table: {g int: [1, 2, 2, 3], v int: [9, 1, 9, 9]}
  fails: {}

or_in_the_other_table:
  test: expect_compound_columns_to_exist_in_other_table
  arguments: {column_list: [a, b], compare_model: OTHER, compare_row_condition: a = 1 or a = 2}
  table: {a int: [3], b int: [3]}
  other: {a int: [1, 3], b int: [1, 3]}
  fails: {a: [3], b: [3]}

or_in_excluded_days:
  test: expect_row_values_to_have_data_for_every_n_datepart
  arguments: {date_col: d, exclusion_condition: "date_day <> date '2024-01-02' or date_day is null"}
  table: {d date: [2024-01-01, 2024-01-03]}
  fails: {}

or_in_a_bound_expression:
  test: expression_is_true
  arguments: {expression: a = 1 or b = 1, test_condition: = false}
  table: {a int: [1, 0], b int: [0, 0]}
  fails: {a: [1], b: [0]}

months_from_a_month_end:
  test: expect_row_values_to_have_data_for_every_n_datepart
  arguments: {date_col: d, date_part: month}
  table: {d date: [2024-01-31, 2024-02-29, 2024-04-01]}
  fails: {date_month: [2024-03-01], observed: [0]}

weeks_over_new_year:
  test: expect_row_values_to_have_data_for_every_n_datepart
  arguments: {date_col: d, date_part: week}
  table: {d date: [2020-12-27, 2021-01-03, 2021-01-04]}
  fails: {}

hours_over_a_clock_change:
  test: expect_row_values_to_have_data_for_every_n_datepart
  arguments: {date_col: t, date_part: hour}
  table: {t timestamptz: ["2024-11-03 08:30:00+00", "2024-11-03 10:10:00+00"]}
  fails: {date_hour: [2024-11-03 09:00:00], observed: [0]}

only_future_rows_are_not_recent:
  test: expect_row_values_to_have_recent_data
  column: t
  arguments: {datepart: hour, interval: 2}
  table: {t timestamptz: [now+5h, now-3h]}
  fails: {observed: [now-3h], min_value: [now-2h]}

row_on_a_limit_with_an_offset:
  test: expect_column_values_to_be_between
  column: t
  arguments: {min_value: "2024-01-01T09:00+09:00"}
  table: {t timestamptz: ["2024-01-01 00:00:00+00"]}
  fails: {}

set_with_quote_backslash_and_percent:
  test: expect_column_distinct_values_to_equal_set
  column: v
  arguments: {value_set: ["a\\'b", "100%", "%s", ""]}
  table: {v text: ["a\\'b", "100%", "%s", ""]}
  fails: {}

like_with_a_literal_underscore:
  test: expect_column_values_to_match_like_pattern
  column: v
  arguments: {like_pattern: "o'\\_%"}
  table: {v text: ["o'_x", "o'ax"]}
  fails: {v: ["o'ax"]}

dollar_before_a_line_end:
  test: expect_column_values_to_match_regex
  column: v
  arguments: {regex: '^[\w-]+$'}
  table: {v text: [a-b, "ab\n", é]}
  fails: {v: ["ab\n", é]}

negated_class_in_brackets:
  test: expect_column_values_to_match_regex
  column: v
  arguments: {regex: '^[\D]+$'}
  table: {v text: [ab, "１", a1]}
  fails: {v: [a1]}

empty_set_allows_nothing:
  test: expect_column_most_common_value_to_be_in_set
  column: v
  arguments: {value_set: []}
  table: {v int: [1]}
  fails: {v: [1], n_records: [1], place: [1]}

set_of_booleans:
  test: expect_column_distinct_values_to_equal_set
  column: v
  arguments: {value_set: [true, false]}
  table: {v boolean: [true, false]}
  fails: {}

set_of_whole_numbers_on_decimals:
  test: expect_column_distinct_values_to_equal_set
  column: v
  arguments: {value_set: [1, 2.5]}
  table: {v numeric: [1, 2.5]}
  fails: {}

set_of_tenths_on_reals:
  test: expect_column_values_to_be_in_set
  column: v
  arguments: {value_set: [0.1]}
  table: {v real: [0.1]}
  fails: {}

limit_of_a_tenth_on_reals:
  test: expect_column_values_to_be_between
  column: v
  arguments: {max_value: 0.1}
  table: {v real: [0.1]}
  fails: {}

set_beyond_doubles:
  test: expect_column_values_to_be_in_set
  column: v
  arguments: {value_set: [9007199254740993, 0.5]}
  table: {v bigint: [9007199254740992, 9007199254740993]}
  fails: {v: [9007199254740992]}

type_synonym_in_capitals:
  test: expect_column_values_to_be_in_type_list
  column: v
  arguments: {column_type_list: [INT8]}
  table: {v bigint: [1]}
  config: {where: v > 5}
  fails: {}

step_past_int32:
  test: expect_column_values_to_be_increasing
  column: v
  arguments: {sort_column: k, step: 4000000000}
  table: {k int: [1, 2], v int: [-2000000000, 2000000000]}
  fails: {}

row_sum_past_int32:
  test: expect_multicolumn_sum_to_equal
  arguments: {column_list: [a, b], sum_total: 4000000000, per_row: true}
  table: {a int: [2000000000], b int: [2000000000]}
  fails: {}

mean_of_tenths:
  test: expect_column_mean_to_be_between
  column: v
  arguments: {min_value: 0.2, max_value: 0.2}
  table: {v float: [0.1, 0.2, 0.3]}
  fails: {}

floats_that_cancel:
  test: expect_column_sum_to_be_between
  column: v
  arguments: {min_value: 0, max_value: 0}
  table: {v float: [0.1, 0.2, -0.3]}
  fails: {}

quoted_column_with_a_dot:
  test: expect_column_values_to_be_unique
  column: Unit No.
  quote: true
  table: {Unit No. int: [1, 1]}
  engines: [duckdb, postgres]
  fails: {Unit No.: [1], n_records: [2]}

quoted_column_with_a_brace:
  test: expect_column_median_to_be_between
  column: "a {0}"
  quote: true
  arguments: {max_value: 1}
  table: {"a {0} int": [1]}
  engines: [duckdb, postgres]
  fails: {}

ephemeral_with_where:
  test: expect_table_columns_to_match_ordered_list
  arguments: {column_list: [a, b]}
  ephemeral: true
  config: {where: a = 2}
  table: {a int: [1], b int: [1]}
  fails: {}

column_named_observed:
  test: expect_column_max_to_be_between
  column: observed
  arguments: {max_value: 1, group_by: [expected]}
  table: {observed int: [2], expected int: [1]}
  fails: {expected_1: [1], observed: [2], max_value: [1]}

strict_limit_of_a_tenth_on_reals:
  test: expect_column_max_to_be_between
  column: v
  arguments: {min_value: 0.1, strictly: true}
  table: {v real: [0.1]}
  fails: {observed: [0.1], min_value: [0.1]}

mean_of_floats_that_cancel:
  test: expect_column_mean_to_be_between
  column: v
  arguments: {min_value: 0, strictly: true}
  table: {v float: [0.1, 0.2, -0.3]}
  fails: {observed: [0], min_value: [0]}

small_floats_do_not_cancel:
  test: expect_column_sum_to_be_between
  column: v
  arguments: {max_value: 0}
  table: {v float: [1000000.01, -1000000]}
  fails: {observed: [0.01], max_value: [0]}

row_of_floats_that_cancel:
  test: expect_multicolumn_sum_to_equal
  arguments: {column_list: [a, b, c], sum_total: 0, per_row: true}
  table: {a float: [0.1, .inf], b float: [0.2, 0], c float: [-0.3, 0]}
  fails: {a: [.inf], b: [0], c: [0], observed: [.inf], expected: [0]}

columns_of_floats_that_cancel:
  test: expect_multicolumn_sum_to_equal
  arguments: {column_list: [a, b], sum_total: 0}
  table: {a float: [0.1, 0.2], b float: [-0.3, 0]}
  fails: {}

two_sums_that_cancel:
  test: expect_table_aggregation_to_equal_other_table
  arguments: {expression: sum(v), compare_model: OTHER}
  table: {v float: [0.1, 0.2, -0.3]}
  other: {v float: [0.000001]}
  fails: {observed: [0.0], expected: [0.000001]}
  passes: {other: {v float: [-0.3, 0.2, 0.1]}}

grouped_sums_that_nearly_cancel:
  test: expect_table_aggregation_to_equal_other_table
  arguments:
    expression: (coalesce(sum(v), 0) - SUM(w)) / 100
    compare_expression: avg(v)
    compare_model: OTHER
    group_by: [g]
  table: {g int: [1, 2], v float: [1000000.01, 1000000.02], w float: [1000000, 1000000]}
  other: {g int: [1, 2], v numeric: [0.0001, 0.0001]}
  fails: {g: [2], observed: [0.0002], expected: [0.0001]}

a_percentage_of_sums_that_cancel:
  test: equal_expression
  arguments: {expression: sum(v), compare_expression: sum(w), tolerance_percent: 0.01}
  table: {v float: [0.1, 0.2, -0.3], w int: [1, -1, 0]}
  fails: {}

large_summands_do_not_excuse_a_ratio:
  test: equal_expression
  arguments: {expression: sum(v) / sum(w), compare_expression: max(r)}
  table: {v float: [1.0e+15], w float: [2.0e+15], r float: [0.75]}
  fails: {observed: [0.5], expected: [0.75]}

large_exact_summands_excuse_nothing:
  test: equal_expression
  arguments: {expression: sum(v), compare_expression: sum(w)}
  table: {v bigint: [4000000000000000, -3999999999999999], w float: [0, 0]}
  fails: {observed: [1], expected: [0]}

summands_that_a_filter_leaves_out_excuse_nothing:
  test: equal_expression
  arguments: {expression: sum(v) filter (where v < 5), compare_expression: sum(w)}
  table: {v float: [1.0e+20, 1], w float: [1, 1]}
  engines: [duckdb, postgres]
  fails: {observed: [1], expected: [2]}

sums_of_intervals_are_compared:
  test: equal_expression
  arguments: {expression: sum(v), compare_expression: sum(w)}
  table: {v interval: [1 hour, 1 hour], w interval: [2 hours, 0 hours]}
  engines: [postgres]
  fails: {}

an_expression_of_floats_that_cancel:
  test: expression_between
  arguments: {expression: sum(v) - sum(w), min_value: 0, max_value: 0}
  table: {v float: [0.1, 0.2], w float: [0.3, 0]}
  fails: {}

floats_that_cancel_to_the_only_value_allowed:
  test: expect_column_sum_to_be_between
  column: v
  arguments: {min_value: 0.01, max_value: 0.01}
  table: {v float: [1000000.02, -1000000]}
  fails: {observed: [0.02], min_value: [0.01], max_value: [0.01]}
  passes: {table: {v float: [1000000.01, -1000000]}}

columns_that_cancel_like_their_total:
  test: expect_multicolumn_sum_to_equal
  arguments: {column_list: [a], sum_total: b}
  table: {a float: [0.1, 0.2, -0.3], b float: [-0.3, 0.2, 0.1]}
  fails: {}

rounding_in_tables_without_a_key:
  test: expect_table_to_equal_other_table
  arguments: {compare_model: OTHER}
  table: {g text: [a, a, b, b, c, null], v float: [0.30000000000000004, 0.7999999999999999, 0.3, 0.3, 1, 0.3]}
  other: {g text: [a, a, b, c, null], v float: [0.8, 0.3, 0.30000000000000004, 1.5, 0.30000000000000004]}
  fails: {g: [b, b, c, c], v: [0.3, 0.3, 1.0, 1.5], observed: [2, 0, 1, 0], expected: [0, 1, 0, 1]}

further_column_of_an_ephemeral_model:
  test: expect_table_to_equal_other_table
  arguments: {compare_model: OTHER, key: k, exclude_columns: x}
  ephemeral: true
  table: {k int: [1], v int: [1], w int: [1], x int: [1]}
  other: {k int: [1], v int: [1]}
  fails: {k: [null], problem: [unexpected], column_name: [w], observed: [null], expected: [null]}

further_column_of_an_ephemeral_model_without_a_key:
  test: expect_table_to_equal_other_table
  arguments: {compare_model: OTHER}
  ephemeral: true
  table: {v int: [1], w int: [1]}
  other: {v int: [1]}
  fails: {v: [null], observed: [1], expected: [0]}

whole_members_gather_their_spellings:
  test: expect_column_distinct_values_to_equal_set
  column: v
  arguments: {value_set: [0, 1, 1.0, "1", -20000, 1000000, 2.5, 7]}
  table: {v numeric: [0, 1, -20000, 1000000, 2.5]}
  fails: {v: ["7"], problem: [missing], n_records: [0]}
  passes: {table: {v real: [0, 1, -20000, 1000000, 2.5, 7]}}

json_escapes_that_postgres_cannot_store:
  test: expect_column_values_to_match_json_schema
  column: v
  arguments: {json_schema: {required: [a], properties: {a: {enum: ["😀", '\u0000']}}}}
  table: {v text: ['{"a": "\ud83d\ude00", "b": "\u0000"}', '{"a": "\\u0000"}', '{"a": "x"}']}
  engines: [duckdb, postgres]
  fails: {v: ['{"a": "x"}'], problem: [$.a is not an allowed value]}

a_precision_that_bigquery_does_not_have:
  test: expect_column_values_to_be_of_type
  column: v
  arguments: {column_type: "numeric(10, 2)"}
  table: {v numeric: [1]}
  engines: [bigquery]
  fails: {column_name: [v], observed: [NUMERIC], expected: ["numeric(10, 2)"]}
