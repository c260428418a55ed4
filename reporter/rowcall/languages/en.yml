verdicts: {failed: FAILED, passed: PASSED, incomplete: INCOMPLETE}
labels: {pass: PASS, warn: WARN, fail: FAIL, error: ERROR, skipped: SKIPPED, stale: STALE, broken: BROKEN}
totals:
  error: {one: "{count} error", other: "{count} errors"}
  fail: "{count} failed"
  warn: {one: "{count} warning", other: "{count} warnings"}
  skipped: "{count} skipped"
  pass: "{count} passed"

report:
  comma: ", "
  thousands: ","
  seconds: "{seconds} s"
  billed: "{megabytes} MiB billed"
  owner: "owner: {owner}"
  note: note
  skipped: "Skipped: {names}"
  sql: SQL for all rows
  left_out: "Left out to fit the size limit: {what}. The JSON report has everything."
  left_out_sql: the SQL
  masks: "‹…› is masked: x stands for a letter and # for a digit."
  mask_groups: "‹…› is masked: x stands for a letter and # for a digit. In a column, the same letter after it means the same value."
  left_out_rows: "all but {count} rows of each check"
  left_out_checks: {one: "{count} check", other: "{count} checks"}

counts:
  rows: {one: "{count} row", other: "{count} rows"}
  rows_of: {one: "{failing} of {count} row", other: "{failing} of {count} rows"}
  values: {one: "{count} value, {rows}", other: "{count} values, {rows}"}
  groups: {one: "{count} group", other: "{count} groups"}
  results: {one: "{count} result", other: "{count} results"}
  reported: "dbt counted {count}"
  observed: observed {value}
  share: "{rows}, {share} of those tested"
  shown: "{rows} ({count} shown)"
  newest: newest row is {age} old ({time})
  unit_diff: unit test

ages:
  second: {one: "{count} second", other: "{count} seconds"}
  minute: {one: "{count} minute", other: "{count} minutes"}
  hour: {one: "{count} hour", other: "{count} hours"}
  day: {one: "{count} day", other: "{count} days"}
  week: {one: "{count} week", other: "{count} weeks"}
  month: {one: "{count} month", other: "{count} months"}
  quarter: {one: "{count} quarter", other: "{count} quarters"}
  year: {one: "{count} year", other: "{count} years"}

duties:
  fresh: "{name} must be fresh"
  fresh_within: "{name} must have been loaded within {age}"
  build: "{name} must build"
  run: the hook {name} must run

cells:
  blank: only spaces
  leading_space: leading space
  trailing_space: trailing space
  line_break: line break
  tab: tab
  full_width: full-width characters
  half_width_kana: half-width kana
  broken_character: broken character
  invisible: invisible character

remarks:
  stale: >-
    These results are out of date: dbt has been run again since, and left no test results.
    Run `dbt test` again, or use `rowcall test`.
  interrupted: The run was interrupted, so some checks never ran. Run it again.
  log_cut: >-
    The log stops before the end of the run, so results may be missing. Give the whole log,
    written without --quiet, or run the tests again.
  dbt_failed: dbt reported a failure that none of these results explains. See its log.
  sources_broke:
    one: >-
      dbt could not check the freshness of {count} source, which is listed as skipped. Its log says
      why, and so does `rowcall test --freshness`.
    other: >-
      dbt could not check the freshness of {count} sources, which are listed as skipped. Its log
      says why, and so does `rowcall test --freshness`.
  sources_unknown: >-
    The sources listed as skipped were not selected, or their queries broke. Only the dbt.log of
    that freshness check tells which: name its folder with --log-path, or use
    `rowcall test --freshness`.
  skipped_after_known: >-
    dbt skipped other checks because of a failure that the baseline knows. `rowcall build` goes on
    past those only with a dbt that it can run in its own process. Otherwise leave out --fail-fast,
    and run `dbt build --exclude-resource-types test`, then `rowcall test`.
  dbt_changed: >-
    This dbt lacks or has changed {names}, so plain dbt did the work that needs them. A newer
    Rowcall may know this dbt.
  dbt_untested: >-
    Scans are not shared on dbt {version}, which Rowcall has not been tested with. The tests ran as
    plain dbt.
  own_fault: >-
    Rowcall met an unexpected {fault}, so plain dbt did that part of the work. Please report this as
    a fault of Rowcall's.
  log_unwritten: dbt could not write all of its log. Free some space in its log folder.
  earlier_runs:
    one: The log holds {count} earlier test run; this is the last one.
    other: The log holds {count} earlier test runs; this is the last one.
  results_missing:
    one: "{count} result is not in the log."
    other: "{count} results are not in the log."
  no_project: "Only the log could be read, so there are no rows: {error}"
  unmatched: The selector {selector} matches nothing.
  nothing_ran: No test was selected, so nothing was checked.
  since_ignored: "--since needs dbt-core 1.10 to 1.12 in Rowcall's own environment, so all rows were read."
  since: Only rows from {time} on were read.
  limited:
    one: --since limited {count} check to recent rows; the others read their whole tables.
    other: --since limited {count} checks to recent rows; the others read their whole tables.
  masked: Personal data is masked; --unmask shows it.
  data_changed: The data has changed since the test ran; these are the rows that fail now.
  no_key: "{table} has no key to name a record by. Set one with meta: {{rowcall: {{key: COLUMN}}}}."
  key_missing: "{table} lacks a column of its meta.rowcall.key ({key}), so that is not used."
  key_repeats: "Several records of {table} share a value of its meta.rowcall.key ({key})."
  null_key: "To tell these records apart, give {table} meta: {{rowcall: {{show: [COLUMN]}}}}."
  no_rows: "The rows could not be fetched: {error}"
  own_rows: "This is what the test itself returns, since the records could not be fetched: {error}"

fixes:
  state: New or known
  new: New
  known: Known
  table: Table
  key: Key
  field: Field
  value: Current value
  value_unmasked: Current value (unmasked personal data)
  problem: Problem
  suggestion: Suggested value
  first_seen: First seen
  notes: Notes
  owner: Owner
  no_owner: No owner
  no_value: (no value)
  empty: (empty text)
  no_record: (no single record)
  masked: "{value} (masked)"
  masked_group: "{value} (masked, same value {group})"
  noted: "{problem} ({note})"
  and: "; "
  written_like: "{subject} must be written like {form}, where 9 is any digit"
  cut: "more rows fail than the {count} that are listed"
  expected: "expected: {value}"
  not_checked: could not be checked
  summary: Summary
  title: "Fix list: {project}"
  lines: Lines
  suggestions: With a suggestion
  nothing: There is nothing to fix.
  check: Check
  remarks: Remarks
  rows: Failing rows
  result: Result
  how: Each owner has a sheet, with one line for each value to fix.
  unmasked: This file holds personal data, unmasked. Share it only with those who may see it.
  marks: ␣ stands for a space that would be hard to see.

page:
  title: "{verdict}: {project}"
  skip: Skip to the content
  checks: Checks
  tables: Tables
  columns: Columns
  glossary: Glossary
  search: Search tables, columns and checks
  results: "Results for “{query}”"
  theme: Switch between light and dark
  status: Status
  state: State
  owner: Owner
  tag: Tag
  table: Table
  column: Column
  type: Type
  description: Description
  expectations: Expectations
  all: All
  clear: Clear the filters
  attention: Needs attention
  settled: Known, or no longer failing
  others: Other checks
  by_owner: Who should look
  all_clear: Nothing needs attention.
  no_match: Nothing matches.
  not_found: This report has no such page.
  more: "Show more ({count} left)"
  link: Link to this check
  copy: Copy
  copied: Copied
  sql: SQL
  observed: Observed
  expected: Expected
  trend_rows: Failing rows, run by run
  trend_observed: Observed value, run by run
  trend_status: Status, run by run
  not_run: NOT RUN
  unchecked: UNCHECKED
  no_expectation: No expectation
  coverage: "Columns with an expectation: {tested} of {count}"
  untested: "None on: {names}"
  no_columns: No column is documented. After `dbt docs generate`, all are listed with their types.
  types_unread: catalog.json could not be read, so types are missing. Run `dbt docs generate` again.
  table_checks: Checks on the whole table
  freshness: Freshness
  no_freshness: Not checked in this run. Add --freshness to check it.
  lineage: Lineage
  lineage_more: "Show the rest of the lineage ({count} more)"
  exposures: Exposures downstream
  terms: Terms
  used_by: Used by
  no_terms: The project has no docs blocks. Each one becomes a term here.
  more_with_script: "More checks that only JavaScript can show: {count}"
  no_script: Passed checks, search and the catalog need JavaScript.
  unmasked: This page holds personal data, unmasked. Share it only with those who may see it.
  key: key
  masked: masked
  model: model
  source: source
  seed: seed
  snapshot: snapshot
  exposure: exposure

# Against a baseline or a history.
comparison:
  label_new: NEW
  label_known: KNOWN
  label_fixed: FIXED
  label_worse: WORSE
  total_new: "{count} new"
  total_among: "{total} ({kinds})"
  total_known: "{count} known"
  total_fixed: "{count} fixed"
  rows_new: "{count} new"
  rows_fixed: "{count} fixed"
  rows_all_fixed: {one: "{count} row fixed", other: "{count} rows fixed"}
  counted: "{summary}; {changes}"
  state: state
  row_new: new
  row_known: known
  first_seen: Failing since {date}.
  worse: It is further from its limit than before.
  moved: Its value has changed, and there is no telling whether for the better.
  rule_changed: A test whose arguments have changed is compared with the rows recorded before that.
  unfetched: Its rows could not be compared, so it cannot count as known.
  secret: >-
    These rows hold a secret, which is not fingerprinted, so they cannot count as known. Set
    ROWCALL_FINGERPRINT_KEY to a long random text, and run `rowcall accept` again.
  label_gone: "GONE"
  label_tolerated: "TOLERATED"
  total_gone: "{count} gone"
  total_tolerated: "{count} within tolerance"
  rows_gone: "{count} gone"
  rows_all_gone: {one: "{count} row gone", other: "{count} rows gone"}
  gone_from: "{rows} ({table} has {size})"
  gone_from_empty: "{rows} ({table} is empty: {size})"
  rows_tolerated: {one: "{count} row, within tolerance", other: "{count} rows, within tolerance"}
  counts: >-
    This test returns a count or a verdict, which reads the same whichever records are bad, so it
    cannot count as known. Have it return the bad records themselves.
  outside: >-
    This test reads a table that it does not depend on, whose records cannot be named, so it cannot
    count as known. Name the table with ref() or source().
  unreadable: >-
    The records behind this test's SQL could not be found, so it cannot count as known. Move its
    query into a model that has a key, and test that model.
  personal: >-
    Only personal data tells these records apart, and that is not fingerprinted, so they cannot
    count as known. Give the table a key that is not personal, with meta.rowcall.key, or set
    ROWCALL_FINGERPRINT_KEY to a long random text; then run `rowcall accept` again.
  first_format: >-
    These rows were recorded in format 1, in a way that does not prove which records they were, so
    they no longer count as known. Look them over, and run `rowcall accept` again.
  first_format_fixed: >-
    Rows that were recorded in format 1 count as fixed once they no longer fail: that format cannot
    tell whether they were deleted.
  other_columns: >-
    The tables or the columns by which its rows were recorded are no longer there, so they cannot
    count as known. Run `rowcall accept` again.
  unverified: >-
    Some recorded rows no longer fail, but their table could not be read to tell whether they were
    fixed or deleted.
  anonymous: >-
    Nothing in these rows tells one record from another, so they cannot count as known. Have the
    test return the bad records, with the key of their table.
  other_key: ROWCALL_FINGERPRINT_KEY is not as it was when these rows were recorded, so they cannot count as known.
  keyless_window: Under --since, rows without a key cannot count as known.
  too_many: >-
    Past {limit} rows, only a checksum of all of them is compared: any change counts as new.
  prune:
    one: "{count} check has fewer failing rows than the baseline. Run `rowcall accept` to keep it so."
    other: "{count} checks have fewer failing rows than the baseline. Run `rowcall accept` to keep it so."
  downstream: The same values fail downstream in {tables}.
  upstream: The same values fail upstream in {table}.
  exposures: Affects {names}.

accept:
  recorded:
    one: "{path} now knows {count} failing check ({rows})."
    other: "{path} now knows {count} failing checks ({rows})."
  difference: "Rows added: {added}. Rows removed: {removed}."
  refused: "These cannot be accepted, and still need attention:"

alerts:
  changes: {one: "{count} change in {project}", other: "{count} changes in {project}"}
  failures: {one: "{count} check needs attention in {project}", other: "{count} checks need attention in {project}"}
  more: {one: "{count} more is in the full report.", other: "{count} more are in the full report."}
  open_run: Open the run
  could_not_run: The checks could not be run
  retried: >-
    Cloud Run has retried this task, which repeats the checks and their alerts.
    Set --max-retries to 0 on the job.

ranges:
  between: between {min} and {max}
  exactly: "{min}"
  min: at least {bound}
  max: at most {bound}
  strict_min: more than {bound}
  strict_max: less than {bound}
  both: "{lower} and {upper}"

qualifiers:
  per: "{sentence}, per {groups}"
  where: "{sentence}, where {condition}"
  other_where: "{sentence}, counting only the other table's rows where {condition}"
  mostly: "{sentence}, in at least {share} of rows"
  more: "{listed} and {count} more"
  tolerance: "{sentence}, give or take {tolerance}"

# One sentence for each kind of test. It can use the test's arguments, and {table}, {column},
# {subject} (table.column), {range} (from its bounds) and {span} (from its interval and date part).
# `name+argument` is the wording when that argument is set, and `name+argument=value` when it has
# that value. The wording with the most conditions that hold is used.
tests:
  any: "{subject} must pass {test}"

  not_null: "{subject} must have a value"
  unique: "{subject} must be unique"
  accepted_values: "{subject} must be one of {values}"
  relationships: "{subject} must exist in {to}.{field}"

  accepted_range: "{subject} must be {range}"
  at_least_one: "{subject} must have at least one value"
  cardinality_equality: "{subject} must have each value as often as {to}.{field}"
  equal_rowcount: "{table} must have as many rows as {compare_model}"
  equality: "{table} must equal {compare_model}"
  equality+compare_columns: "{table} must equal {compare_model} in {compare_columns}"
  fewer_rows_than: "{table} must have fewer rows than {compare_model}"
  mutually_exclusive_ranges: "{table}: ranges from {lower_bound_column} to {upper_bound_column} must not overlap"
  mutually_exclusive_ranges+gaps=not_allowed: "{table}: ranges from {lower_bound_column} to {upper_bound_column} must have no overlap and no gap"
  mutually_exclusive_ranges+gaps=required: "{table}: ranges from {lower_bound_column} to {upper_bound_column} must neither overlap nor touch"
  not_accepted_values: "{subject} must not be any of {values}"
  not_constant: "{subject} must have more than one value"
  not_empty_string: "{subject} must not be empty"
  not_null_proportion: "{table}: the share of rows with a {column} must be {range}"
  recency: "{table}: the newest {field} must be at most {span} old"
  relationships_where: "{subject} must exist in {to}.{field}"
  sequential_values: "{subject} must rise in even steps, with no gap"
  sequential_values+datepart: "{subject} must rise in steps of {span}, with no gap"
  unique_combination_of_columns: "{table}: {combination_of_columns} must be unique together"

  equal_expression: "{table}: {expression} must equal {compare_expression}"
  equal_expression+compare_expression+compare_model: "{table}: {expression} must equal {compare_expression} of {compare_model}"
  equal_expression+compare_model: "{table}: {expression} must agree with {compare_model}"
  expression_between: "{table}: {expression} must be {range}"
  expression_is_true: "{table}: {expression} must hold"
  expression_is_true+column_name: "{table}: {column} {expression} must hold"
  expression_is_true+test_condition: "{table}: ({expression}) {test_condition} must hold"
  expect_column_distinct_count_to_be_greater_than: "{subject} must have more than {value} distinct values"
  expect_column_distinct_count_to_be_less_than: "{subject} must have fewer than {value} distinct values"
  expect_column_distinct_count_to_equal: "{subject} must have {value} distinct values"
  expect_column_distinct_count_to_equal_other_table: "{subject} must have as many distinct values as in {compare_model}"
  expect_column_distinct_count_to_equal_other_table+compare_column_name: "{subject} must have as many distinct values as {compare_column_name}"
  expect_column_distinct_count_to_equal_other_table+compare_column_name+compare_model: "{subject} must have as many distinct values as {compare_model}.{compare_column_name}"
  expect_column_distinct_values_to_be_in_set: "{subject} must be one of {value_set}"
  expect_column_distinct_values_to_contain_set: "{subject} must include each of {value_set}"
  expect_column_distinct_values_to_equal_set: "{subject} must have exactly the values {value_set}"
  expect_column_max_to_be_between: "{table}: maximum of {column} must be {range}"
  expect_column_mean_to_be_between: "{table}: mean of {column} must be {range}"
  expect_column_median_to_be_between: "{table}: median of {column} must be {range}"
  expect_column_min_to_be_between: "{table}: minimum of {column} must be {range}"
  expect_column_most_common_value_to_be_in_set: "{table}: the commonest values of {column} must be among {value_set}"
  expect_column_kl_divergence_to_be_less_than: "{subject} must keep its expected distribution (KL divergence at most {threshold})"
  expect_column_proportion_of_non_null_values_to_be_between: "{table}: the share of rows with a {column} must be {range}"
  expect_column_proportion_of_unique_values_to_be_between: "{table}: the share of distinct values in {column} must be {range}"
  expect_column_quantile_values_to_be_between: "{table}: quantile {quantile} of {column} must be {range}"
  expect_column_stdev_to_be_between: "{table}: standard deviation of {column} must be {range}"
  expect_column_sum_to_be_between: "{table}: sum of {column} must be {range}"
  expect_column_unique_value_count_to_be_between: "{table}: the number of distinct values in {column} must be {range}"
  expect_column_values_to_be_between: "{subject} must be {range}"
  expect_column_values_to_be_decreasing: "{subject} must decrease"
  expect_column_values_to_be_decreasing+sort_column+strictly=false: "{subject} must never rise with {sort_column}"
  expect_column_values_to_be_decreasing+sort_column: "{subject} must decrease with {sort_column}"
  expect_column_values_to_be_increasing: "{subject} must increase"
  expect_column_values_to_be_increasing+sort_column+strictly=false: "{subject} must never fall with {sort_column}"
  expect_column_values_to_be_increasing+sort_column: "{subject} must increase with {sort_column}"
  expect_column_values_to_be_in_set: "{subject} must be one of {value_set}"
  expect_column_values_to_not_be_in_set: "{subject} must not be any of {value_set}"
  expect_column_values_to_be_in_type_list: "{subject} must have one of the types {column_type_list}"
  expect_column_values_to_be_of_type: "{subject} must be of type {column_type}"
  expect_column_values_to_be_null: "{subject} must have no value"
  expect_column_values_to_not_be_null: "{subject} must have a value"
  expect_column_values_to_be_unique: "{subject} must be unique"
  expect_column_values_to_have_consistent_casing: "{subject} must spell each value in one letter case"
  expect_column_values_to_be_within_n_moving_stdevs: "{subject} must stay near its recent trend over {date_column_name}"
  expect_column_values_to_be_within_n_stdevs: "{subject} must stay near its mean"
  expect_column_values_to_be_within_n_stdevs+sigma_threshold: "{subject} must stay within {sigma_threshold} standard deviations of its mean"
  expect_column_value_z_scores_to_be_less_than: "{table}: the z-score of {column} must be within ±{threshold}"
  expect_column_value_z_scores_to_be_less_than+double_sided=false: "{table}: the z-score of {column} must be less than {threshold}"
  expect_column_values_to_not_be_outliers: "{subject} must not be an outlier"
  expect_column_values_to_be_valid_email: "{subject} must be an email address"
  expect_column_values_to_be_valid_url: "{subject} must be a URL"
  expect_column_values_to_be_valid_url+schemes: "{subject} must be a URL ({schemes})"
  expect_column_values_to_be_valid_uuid: "{subject} must be a UUID"
  expect_column_values_to_be_valid_ip_address: "{subject} must be an IP address"
  expect_column_values_to_be_valid_ip_address+version: "{subject} must be an IPv{version} address"
  expect_column_values_to_be_valid_phone_number: "{subject} must be a phone number"
  expect_column_values_to_be_valid_phone_number+country: "{subject} must be a phone number ({country})"
  expect_column_values_to_be_valid_postal_code: "{subject} must be a postal code ({country})"
  expect_column_values_to_be_dateutil_parseable: "{subject} must be a date"
  expect_column_values_to_match_strftime_format: "{subject} must be a date or time written as {strftime_format}"
  expect_column_values_to_have_no_stray_whitespace: "{subject} must have no stray spaces"
  expect_column_values_to_have_no_invisible_characters: "{subject} must have no invisible characters"
  expect_column_values_to_have_no_full_width_characters: "{subject} must have no full-width letters, digits, symbols or spaces"
  expect_column_values_to_be_json_parseable: "{subject} must be valid JSON"
  expect_column_values_to_match_json_schema: "{subject} must fit its JSON Schema"
  expect_row_values_to_have_data_for_every_n_datepart: "{table} must have data for each period of {span} in {date_col}"
  expect_column_pair_values_A_to_be_greater_than_B: "{table}: {column_A} must be more than {column_B}"
  expect_column_pair_values_A_to_be_greater_than_B+or_equal: "{table}: {column_A} must be at least {column_B}"
  expect_column_pair_values_to_be_equal: "{table}: {column_A} must equal {column_B}"
  expect_column_pair_values_to_be_in_set: "{table}: ({column_A}, {column_B}) must be one of {value_pairs_set}"
  expect_compound_columns_to_be_unique: "{table}: {column_list} must be unique together"
  expect_multicolumn_sum_to_equal: "{table}: {column_list} must add up to {sum_total} over all rows"
  expect_multicolumn_sum_to_equal+per_row: "{table}: {column_list} must add up to {sum_total} in each row"
  expect_multicolumn_values_to_be_equal: "{table}: {column_list} must equal each other"
  expect_column_pair_ranges_to_not_overlap: "{table}: ranges from {start_column} to {end_column} must not overlap"
  expect_column_pair_ranges_to_not_overlap+allow_gaps=false: "{table}: ranges from {start_column} to {end_column} must have no overlap and no gap"
  expect_snapshot_to_have_valid_history: "{table}: the versions of each record must follow one another"
  expect_compound_columns_to_exist_in_other_table: "{table}: {column_list} must exist together in {compare_model}"
  expect_table_to_equal_other_table: "{table} must equal {compare_model}"
  expect_table_to_equal_other_table+columns: "{table} must equal {compare_model} in {columns}"
  expect_query_results_to_match_comparison: "{table}: two queries must return the same rows"
  expect_select_column_values_to_be_unique_within_record: "{table}: {column_list} must differ from each other"
  expect_column_value_lengths_to_be_between: "{table}: length of {column} must be {range}"
  expect_column_value_lengths_to_equal: "{table}: length of {column} must be {value}"
  expect_column_values_to_match_like_pattern: "{subject} must be like {like_pattern}"
  expect_column_values_to_match_like_pattern_list: "{subject} must be like one of {like_pattern_list}"
  expect_column_values_to_match_like_pattern_list+match_on=all: "{subject} must be like all of {like_pattern_list}"
  expect_column_values_to_match_regex: "{subject} must match {regex}"
  expect_column_values_to_match_regex_list: "{subject} must match one of {regex_list}"
  expect_column_values_to_match_regex_list+match_on=all: "{subject} must match all of {regex_list}"
  expect_column_values_to_not_match_like_pattern: "{subject} must not be like {like_pattern}"
  expect_column_values_to_not_match_like_pattern_list: "{subject} must not be like any of {like_pattern_list}"
  expect_column_values_to_not_match_like_pattern_list+match_on=any: "{subject} must not be like all of {like_pattern_list} at once"
  expect_column_values_to_not_match_regex: "{subject} must not match {regex}"
  expect_column_values_to_not_match_regex_list: "{subject} must not match any of {regex_list}"
  expect_column_values_to_not_match_regex_list+match_on=any: "{subject} must not match all of {regex_list} at once"
  expect_column_to_exist: "{table} must have the column {column}"
  expect_column_to_exist+column_index: "{table} must have the column {column}, in position {column_index}"
  expect_grouped_row_values_to_have_recent_data: "{table}: the newest {timestamp_column} must be at most {span} old"
  expect_row_values_to_have_recent_data: "{table}: the newest {column} must be at most {span} old"
  expect_table_aggregation_to_equal_other_table: "{table}: {expression} must agree with {compare_model}"
  expect_table_aggregation_to_equal_other_table+compare_expression: "{table}: {expression} must equal {compare_expression} of {compare_model}"
  expect_table_column_count_to_be_between: "{table}: the number of columns must be {range}"
  expect_table_column_count_to_equal: "{table} must have {value} columns"
  expect_table_column_count_to_equal_other_table: "{table} must have as many columns as {compare_model}"
  expect_table_columns_to_contain_set: "{table} must have the columns {column_list}"
  expect_table_columns_to_match_ordered_list: "{table} must have exactly the columns {column_list}, in that order"
  expect_table_columns_to_match_set: "{table} must have exactly the columns {column_list}"
  expect_table_columns_to_not_contain_set: "{table} must not have the columns {column_list}"
  expect_table_row_count_to_be_between: "{table}: the number of rows must be {range}"
  expect_table_row_count_to_equal: "{table} must have {value} rows"
  expect_table_row_count_to_equal_other_table: "{table} must have as many rows as {compare_model}"
  expect_table_row_count_to_equal_other_table+factor: "{table} must have {factor} times as many rows as {compare_model}"
  expect_table_row_count_to_equal_other_table_times_factor: "{table} must have {factor} times as many rows as {compare_model}"
