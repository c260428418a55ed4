"""Cases too long to write out, each just past the size at which its test changes its SQL."""

from macros.case_format import Case

NAMES = [f"c{n}" for n in range(102)]
COUNTING = {f"{name} int": [n, n] for n, name in enumerate(NAMES)}
REPEATING = COUNTING | {"c101 int": [101, 0]}
SECOND_ROW = {name: [cells[1]] for name, cells in zip(NAMES, REPEATING.values(), strict=True)}
KEYED = {"id int": [1, 2]}
LETTERS = list("abcdefghijklmnopq")

CASES = [
    Case(
        "many_columns_unique_within_record",
        "expect_select_column_values_to_be_unique_within_record",
        REPEATING,
        arguments={"column_list": NAMES},
        fails=SECOND_ROW,
    ),
    Case(
        "many_columns_add_up",
        "expect_multicolumn_sum_to_equal",
        REPEATING,
        arguments={"column_list": NAMES, "sum_total": 5151, "per_row": True},
        fails=SECOND_ROW | {"observed": [5050], "expected": [5151]},
    ),
    Case(
        "many_columns_compared_by_key",
        "expect_table_to_equal_other_table",
        {"id int": [3, 2]} | REPEATING | {"c0 int": [0, 9]},
        other=KEYED | COUNTING,
        arguments={"compare_model": "OTHER"},
        fails={
            "id": [1, 2, 2, 3],
            "problem": ["missing", "changed", "changed", "unexpected"],
            "column_name": [None, "c0", "c101", None],
            "observed": [None, "9", "0", None],
            "expected": [None, "0", "101", None],
        },
    ),
    Case(
        "many_regexes_of_which_none_may_match",
        "expect_column_values_to_not_match_regex_list",
        {"v text": ["A", "B", "q", "xq", "zy", "x\nz", None]},
        column="v",
        arguments={"regex_list": ["(?i)^b", "(?m)^z$", *(f"^{it}|{it}y" for it in LETTERS)]},
        fails={"v": ["B", "q", "x\nz"]},
    ),
    Case(
        "many_regexes_that_must_all_match",
        "expect_column_values_to_match_regex_list",
        {"v text": ["a\n" + "".join(LETTERS[::-1]), "".join(LETTERS[:-1]), "".join(LETTERS[::-1])]},
        column="v",
        arguments={"regex_list": ["^a", *(f"{it}|z" for it in LETTERS)], "match_on": "all"},
        fails={"v": ["".join(LETTERS[:-1]), "".join(LETTERS[::-1])]},
    ),
    Case(
        "many_properties_in_a_schema",
        "expect_column_values_to_match_json_schema",
        {"v text": ['{"c0": 1, "c21": 1}', '{"c21": "x"}', '{"c2": 1.5, "c21": "x"}']},
        column="v",
        arguments={
            "json_schema": {"properties": {it: {"type": "integer"} for it in sorted(NAMES[:22])}}
        },
        fails={
            "v": ['{"c21": "x"}', '{"c2": 1.5, "c21": "x"}'],
            "problem": ["$.c21 must be integer", "$.c2 must be integer"],
        },
    ),
]
