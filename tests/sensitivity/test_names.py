import pytest

from harness import column_names
from rowcall.sensitivity.names import Sensitivity, by_its_name, words_of


def misjudged(names, level, kind=None):
    return [name for name in names.split() if by_its_name(name, kind).name != level]


@pytest.mark.parametrize("kind", ["text", None])
@pytest.mark.parametrize("level", ["SECRET", "PERSONAL", "ORDINARY"])
def test_what_a_name_says_of_text(level, kind):
    assert misjudged(getattr(column_names, level), level, kind) == []


@pytest.mark.parametrize(
    ("kind", "level", "names"),
    [
        ("integer", "SECRET", "pin pin_number cvv otp"),
        ("integer", "PERSONAL", "phone mobile phone_home ssn birth_year card_number cpf 電話番号"),
        ("integer", "ORDINARY", "emails tokens email_id mobile_users revenue_mobile pin_code"),
        ("text", "PERSONAL", "contact contact_2"),
        ("fraction", "PERSONAL", "phone_number"),
        ("fraction", "ORDINARY", "salt card_payment email_lift phone_bill"),
        ("date", "PERSONAL", "dob born_on"),
        ("time", "ORDINARY", "last_email password_changed token_refreshed"),
        ("boolean", "ORDINARY", "email mobile ssn password"),
        ("uuid", "SECRET", "api_token"),
        ("uuid", "ORDINARY", "address card"),
    ],
)
def test_the_type_tells_a_measure_or_a_flag_from_personal_data(kind, level, names):
    assert misjudged(names, level, kind) == []


def test_a_bare_name_is_personal_in_a_table_of_people():
    tables = ["dim_customers", "crm.contacts_v2", "会員", "products", "user_roles", "orders"]
    found = [table for table in tables if by_its_name("name", "text", table)]
    assert found == tables[:3]


def test_text_in_doubt_is_masked():
    names = "navigator_name oppname owner sender emailed_to encrypted_pii_multi_region"
    names += " sent_as creator_string google_oauth2_id"
    assert misjudged(names, "ORDINARY", "text") == names.split()
    assert misjudged(names, "ORDINARY", "integer") == []


@pytest.mark.parametrize(
    ("name", "table", "level"),
    [
        ("number", "patient_phone_numbers", "PERSONAL"),
        ("name_in_characters", "application_forms", "PERSONAL"),
        ("document_number", "voters", "PERSONAL"),
        ("value", "api_tokens", "SECRET"),
        ("code", "invites", "SECRET"),
    ],
)
def test_the_table_says_what_a_vague_name_holds(name, table, level):
    assert by_its_name(name, "text", table).name == level
    assert by_its_name(name, "text", "invoices") is Sensitivity.ORDINARY


@pytest.mark.parametrize("table", ["employees", "accounts", "smtp_settings", "api_tokens"])
def test_unknown_text_is_masked_in_a_table_of_people_accounts_or_credentials(table):
    for name in ["upin", "dd_account", "dri_num", "zorp_key", "zorp_hash"]:
        assert by_its_name(name, "text", table), name
        assert not by_its_name(name, "integer", table), name
        assert not by_its_name(name, "json", table), name
        assert not by_its_name(name, "text", "invoices"), name
        assert not by_its_name(name, "text"), name
    assert by_its_name("zorp_key", "text", table) is Sensitivity.SECRET


@pytest.mark.parametrize("table", ["customers", "dim_customers", "accounts", "orders"])
def test_keys_codes_and_statuses_are_not_in_doubt(table):
    names = """
        customer_key order_key date_key surrogate_key household_key row_hash product_code
        order_number customer_number country_code zorp_id zorp_status segment gender created
        mobile_revenue cost_per_token emails_sent _fivetran_synced
    """
    assert [name for name in names.split() if by_its_name(name, "text", table)] == []


def test_an_unknown_key_in_a_modelled_table_is_a_surrogate():
    assert by_its_name("zorp_key", "text", "dim_customers") is Sensitivity.ORDINARY


def test_names_are_split_into_words():
    assert words_of("custDateofbirth_2") == "cust date of birth 2"
    assert words_of("emailssent") == "emails sent"
    assert words_of("xyzphoneno") == "xyz phone no"


def test_a_name_that_splits_in_many_ways_is_judged_at_once():
    assert by_its_name("username" * 5000 + "q") is Sensitivity.PERSONAL


def test_japanese_codes_and_classes_are_shown_in_a_table_of_people():
    names = ["顧客コード", "会員番号", "状態", "会員ランク", "国", "氏名", "住所"]
    assert [name for name in names if by_its_name(name, "text", "customers")] == ["氏名", "住所"]
