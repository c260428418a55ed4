import pytest
from hypothesis import given
from hypothesis import strategies as st

from rowcall.masking import errors

FRAME = "Database Error in model m (models/m.sql)\n  {}\n  compiled code at target/run/m2.sql"
CODE = "select nick::int, 7 from people"


def masked(cause, code=CODE, **options):
    heading, trailer = FRAME.split("{}")
    found = errors.warehouse_error(FRAME.format(cause), code, **options)
    assert found.startswith(heading)
    assert found.endswith(trailer)
    return found[len(heading) : -len(trailer)]


@pytest.mark.parametrize(
    "cause",
    [
        "Operation did not complete within the designated timeout of 300 seconds.",
        "Job execution was cancelled: Job timed out after 5 min 0 sec",
        "Query exceeded limit for bytes billed: 1000. 10485760 or higher required.",
        "403 Quota exceeded: Your project exceeded quota for free query bytes scanned.",
        "Exceeded rate limits: too many table update operations for this table.",
        "Access Denied: Table p-1:d.t: User does not have permission to query table p-1:d.t.",
        "Not found: Dataset p-1:shop was not found in location asia-northeast1",
        'Syntax error: Expected ")" but got keyword FROM at [12:5]',
        "Unrecognized name: nik; Did you mean nick? at [3:8]",
        "Column 2 in UNION ALL has incompatible types: INT64, STRING at [9:1]",
        "Scalar subquery produced more than one element",
        'connection to server at "10.0.0.5", port 5432 failed: Connection refused',
        'could not translate host name "db.internal" to address: Name or service not known',
        'could not resize shared memory segment "/PostgreSQL.1" to 8388608 bytes: No space left',
        "SSL SYSCALL error: EOF detected",
        "value too long for type character varying(5)",
        "ゼロによる除算が行われました",
        "Out of Memory Error: failed to allocate data of size 16.0 MiB (1.9 GiB/2.0 GiB used)",
        'IO Error: Could not set lock on file "/data/x1.duckdb": held in python (PID 12)',
    ],
)
def test_an_error_that_quotes_no_value_stays_whole(cause):
    assert masked(cause) == cause


@pytest.mark.parametrize(
    ("cause", "expected"),
    [
        ("Bad int64 value: Taro Y", "Bad int64 value: xxxx x"),
        (
            "Query error: Invalid date: '1971-3' at [2:1]",
            "Query error: Invalid date: '####-#' at [2:1]",
        ),
        (
            'Could not cast literal "Taro" to type DATE',
            'Could not cast literal "xxxx" to type DATE',
        ),
        ("Type INT64 with value 7", "Type INT64 with value #"),
        (
            "Conversion Error: string 'O'Neil' to INT32",
            "Conversion Error: string 'x'xxxx' to INT32",
        ),
        (
            'invalid input value for enum connection: "a"',
            'invalid input value for enum connection: "x"',
        ),
        ('syntax error in tsquery: "no table"', 'syntax error in tsquery: "xx xxxxx"'),
        ("Failing row contains (7, no, null).", "Failing row contains (#, xx, null)."),
        ("Invalid Input Error: Taro", "Invalid Input Error: xxxx"),
        (
            "syntax error at or near \"Neil\"\n  LINE 1: select 'O'Neil', 12",
            "syntax error at or near \"xxxx\"\n  LINE 1: select 'x'xxxx', ##",
        ),
    ],
)
def test_an_error_keeps_its_cause_and_loses_the_value(cause, expected):
    assert masked(cause) == expected


@pytest.mark.parametrize(
    "form",
    [
        "Conversion Error: Type VARCHAR with value '{}' can't be cast to the destination type DATE",
        'TransactionContext Error: Failed to commit: constraint violation: duplicate key "{}"',
        'Conversion Error: invalid timestamp field format: "{}", expected format is (HH:MM[:SS])',
        "Conversion Error: Could not convert string '{{'': {}}}' to INT32",
        'Conversion Error: Malformed JSON at byte 6 of input. Input: "{{"": {}}}" when casting',
        'Invalid Input Error: Could not parse string "{0}"\n{0}\n^\nError: Expected a number',
        "invalid regular expression: parentheses () not balanced",
        "invalid input syntax for type json\nDETAIL:  The input string ended unexpectedly.\n"
        "CONTEXT:  JSON data, line 1: {}",
        "Conversion Error: CSV Error on Line: 3\nOriginal Line: {0},{0}\n"
        """Error when converting column "born". Could not convert string "{0}" to 'DATE'\n\n"""
        "Column born is being converted as type DATE\n* Check (e.g., nullstr = 'N/A')\n\n"
        "  file = /shop/seeds/people.csv\n  sample_size = 20480",
    ],
)
def test_the_warehouses_words_stay_where_the_same_words_as_data_do_not(form):
    assert masked(form.format("not valid")) == form.format("xxx xxxxx")


@pytest.mark.parametrize(
    "form",
    [
        'Binder Error: Referenced column "{}" not found in FROM clause!',
        'column "{}" does not exist',
        'relation "{}" does not exist',
        "function {}(integer) does not exist",
    ],
)
def test_data_that_is_taken_for_a_name_is_masked(form):
    assert masked(form.format("taro"), has_data=True) == form.format("xxxx")
    assert masked(form.format("taro"), "select nick::regclass") == form.format("xxxx")
    assert masked(form.format("nick"), has_data=True) == form.format("nick")


@pytest.mark.parametrize(
    ("cause", "expected"),
    [
        ("Invalid Input Error: index Long, Taro", "Invalid Input Error: index ‹xxxx, xxxx›"),
        ("Failing row contains (1971-03-01, null).", "Failing row contains (‹####-##-##›, null)."),
        ('FATAL: no role "a@b.co"', 'FATAL: no role "‹x@x.xx›"'),
        ("LINE 1: 'Taro', nick\n                ^", "LINE 1: '‹xxxx›', nick\n                  ^"),
    ],
)
def test_each_run_of_masks_is_marked_once(cause, expected):
    assert errors.marked(cause, masked(cause, has_data=True)) == expected
    assert "‹‹" not in errors.fatal_error(expected)


def test_code_that_raises_or_holds_data_can_put_it_anywhere():
    assert masked("Taro has a timeout", "select error(nick)") == "xxxx has a timeout"
    assert masked("declared disabled", "select error(nick)") == "xxxxxxxx xxxxxxxx"
    assert masked("Unrecognized name: Taro", has_data=True) == "Unrecognized name: xxxx"


@given(
    st.sampled_from(
        [
            'invalid input syntax for type integer: "{}"',
            "Conversion Error: Could not convert string '{}' to INT32",
            "Bad double value: {}",
            'duplicate key value violates unique constraint "c"\nDETAIL:  Key (a)=({}) exists.',
            "Python model failed:\nValueError: {}",
        ]
    ),
    st.lists(st.sampled_from([*"'\"`()\n :,\\", "ZQ", "8", " to ", "timeout", "佐藤"])).map(
        "".join
    ),
)
def test_no_value_gets_out_however_it_is_quoted(form, value):
    assert not set(masked(form.format(value))) & set("ZQ8佐藤")


@pytest.mark.parametrize(
    ("said", "expected"),
    [("Taro is 7", "‹xxxx› is ‹#›"), ("'nope' is undefined", "'nope' is undefined")],
)
def test_what_a_hook_raises_is_masked(said, expected):
    error = "Compilation Error in operation shop-on-run-end-0 (./dbt_project.yml)\n  {}\n"
    error += "  > in macro check (macros/check.sql). This can happen when calling a macro that "
    error += 'does not exist. Check for typos and/or install package dependencies with "dbt deps".'
    assert errors.fatal_error(error.format(said)) == error.format(expected)


def test_what_stops_dbt_before_any_query_stays_whole():
    error = "dbt could not run.\n  Runtime Error\n    Could not find profile named 'shop2'"
    assert errors.fatal_error(error) == error
