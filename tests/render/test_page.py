"""The page in headless Chromium. Every test also fails on a console error or on a request."""

import base64
import re
import shutil
import zlib
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from harness import commands, reports
from harness.browser import chromium
from rowcall.dbt.artifacts import read_manifest
from rowcall.project import Column, Exposure, Table, Term
from rowcall.render.page import WRITTEN_WHOLE, render
from rowcall.reporting.model import TrendPoint

HOSTILE = "</script><img src=x onerror=alert(1)>\"'&amp;{{7*7}}<!--"
POSTAL = r"customers.postal_cd must match ^\d{3}-\d{4}$"
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """The demo, with dbt's catalog and two runs of history, between which a row went bad."""
    import duckdb

    folder = tmp_path_factory.mktemp("page") / "shop"
    history = ("--history", folder.parent / "history")
    assert commands.run("rowcall", "demo", folder, *history, cwd=folder.parent).code == 0
    assert commands.run("dbt", "docs", "generate", "--no-compile", cwd=folder).code == 0
    with duckdb.connect(next(folder.glob("*.duckdb"))) as warehouse:
        warehouse.execute("update customers set postal_cd = '15' where customer_id = 'C030'")
    arguments = ("test", "--freshness", *history, "--out", "report.html")
    assert commands.run("rowcall", *arguments, cwd=folder).code == 1
    return folder / "report.html"


@pytest.fixture
def visit(browser, tmp_path):
    contexts, faults = [], []

    def open_page(source, fragment="", **options):
        path = source
        if not hasattr(source, "as_uri"):
            (path := tmp_path / "report.html").write_bytes(render(source))
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("console", lambda it: faults.append(it.text))
        page.on("pageerror", lambda it: faults.append(str(it)))
        page.on("request", lambda it: it.url.startswith(path.as_uri()) or faults.append(it.url))
        page.goto(path.as_uri() + fragment)
        if options.get("java_script_enabled", True):
            page.wait_for_selector("html.ready")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def card(page, sentence):
    return page.locator(".check:visible").filter(has=page.get_by_text(sentence, exact=True))


def sentences(page):
    return page.locator(".sentence:visible")


def test_the_demo_is_small_and_holds_no_personal_data_even_in_its_packed_parts(shop):
    text = shop.read_text("utf-8")
    assert shop.stat().st_size < 300_000
    packed = re.findall(r'octet-stream" id="\w+">(.*?)<', text)
    assert len(packed) == 2
    text += "".join(zlib.decompress(base64.b64decode(it)).decode() for it in packed)
    seed = (shop.parent / "seeds/raw_customers.csv").read_text("utf-8")
    addresses = re.findall(r"[\w.]+@+[\w.]+", seed)
    assert len(addresses) > 30
    assert not [it for it in addresses if it in text]


def test_the_failures_can_be_read_without_scripts_and_the_new_one_is_first(visit, shop):
    page = visit(shop, java_script_enabled=False)
    expect(page.locator("h1")).to_have_text("FAILED")
    expect(page.locator(".tile").first).to_have_text("1NEW")
    first = page.locator(".check").first
    expect(first.locator(".sentence")).to_have_text(POSTAL)
    expect(first.locator(".sentence")).to_be_in_viewport()
    expect(first.locator("mark")).to_have_text(["15", "１５０-０００１", "150-0001␠"])
    expect(first.locator("td.state")).to_have_text(["new", "known", "known"])
    expect(page.locator(".comparison dd").last).to_have_text("between 1000 and 6000")
    expect(page.locator(".folded .sentence")).to_have_text(["orders.order_id must be unique"])
    expect(page.get_by_role("searchbox")).to_be_hidden()


def test_filters_combine_and_have_a_link(visit, shop):
    page = visit(shop)
    page.select_option("[name=owner]", "CRM")
    page.select_option("[name=status]", "warn")
    page.reload()
    expect(sentences(page)).to_have_text(["customers.prefecture must have a value"])
    page.select_option("[name=table]", label="orders")
    expect(page.locator(".empty")).to_have_text("Nothing matches.")
    page.get_by_role("button", name="Clear the filters").click()
    page.locator(".tile").first.click()
    expect(sentences(page)).to_have_text([POSTAL])


def test_a_check_has_a_link_a_trend_and_sql_to_copy(visit, shop):
    page = visit(shop, permissions=["clipboard-read", "clipboard-write"])
    card(page, POSTAL).get_by_role("link", name="Link to this check").click()
    page.reload()
    expect(sentences(page)).to_have_text([POSTAL])
    expect(page.locator("#view .trend .value")).to_have_text(["2", "3"])
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == page.locator("#view pre").text_content()
    assert "postal_cd" in copied

    page.get_by_role("link", name="Rowcall").click()
    passed = card(page, "products.product_id must be unique")
    passed.locator(".sentence").click()
    expect(passed.locator("pre")).to_contain_text("product_id")


def test_a_table_shows_its_columns_lineage_freshness_and_terms(visit, shop):
    page = visit(shop, "#tables")
    expect(page.locator("#view .remark")).to_have_text(re.compile(r"expectation: \d\d of \d\d$"))
    page.locator("#view .row", has_text="Each order, with").click()
    expect(page.locator("#view h1")).to_have_text("orders")
    quantity = page.locator(".columns tr", has_text="数量")
    expect(quantity.locator("small").first).to_have_text("INTEGER")
    expect(quantity.locator(".expectation")).to_contain_text("quantity must be between 1 and 20")
    expect(page.locator(".untested")).to_contain_text("ordered_on, status")
    expect(page.locator(".node.exposure b")).to_have_text("Weekly sales")
    expect(page.locator(".node.fail b")).to_have_text(["raw.products", "stg_orders", "orders"])
    fresh = card(page, "raw.orders must have been loaded within 1 day")
    expect(fresh.locator(".summary")).to_contain_text("newest row is")

    page.get_by_role("link", name="net_amount").click()
    expect(page.locator(".uses a")).to_have_text(["orders.net", "stg_orders.net"])
    page.get_by_role("link", name="stg_orders.net").click()
    expect(page.locator("tr.target code")).to_have_text("net")
    page.go_back()
    expect(page.locator("#view h1")).to_have_text("net_amount")


def test_search_works_by_keyboard_and_in_japanese(visit, shop):
    page = visit(shop)
    page.keyboard.press("/")
    for query, found in [
        ("郵便", "customers.postal_cd"),
        ("めーる", "customers.email"),
        ("ﾒｰﾙｱﾄﾞﾚｽ", "customers.email"),
        ("ＨＹＰＨＥＮ seven", "customers.postal_cd"),
    ]:
        page.fill("#search", query)
        expect(page.locator("#view .row")).to_have_text([re.compile(f"^{found}")])
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("tr.target code")).to_have_text("postal_cd")
    page.fill("#search", "must be one of")
    expect(sentences(page)).to_have_text([re.compile("^stg_orders.status")])


def test_it_fits_a_phone_and_follows_the_dark_setting(visit, shop):
    page = visit(shop, viewport={"width": 360, "height": 700}, color_scheme="dark")
    for fragment in ("tables", "table/model.shop.orders", "glossary", "search?q=order", ""):
        page.goto(f"{shop.as_uri()}#{fragment}")
        page.reload()
        page.wait_for_selector("html.ready")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, fragment
    expect(page.locator("body")).to_have_css("background-color", "rgb(15, 18, 24)")
    page.click("#theme")
    expect(page.locator("body")).to_have_css("background-color", "rgb(245, 246, 248)")


def test_a_damaged_dbt_catalog_costs_only_the_types(visit, shop, tmp_path):
    shutil.copy(shop.parent / "target/manifest.json", tmp_path)
    (tmp_path / "catalog.json").write_text('{"nodes": ')
    project = read_manifest(tmp_path, shop.parent)[0]
    page = visit(reports.report_of([], project), "#table/model.shop.products")
    expect(page.locator("#view .remark").first).to_contain_text("catalog.json could not be read")
    expect(page.locator(".expectation.not_run")).to_have_count(3)


def test_hostile_values_stay_text_everywhere(visit):
    column = Column(HOSTILE, HOSTILE, HOSTILE, {"label": HOSTILE}, terms=(HOSTILE,))
    table = Table(f"model.{HOSTILE}%", "model", HOSTILE, description=HOSTILE, owner=HOSTILE)
    table = replace(table, tags=(HOSTILE,), columns={HOSTILE.lower(): column})
    test = replace(reports.generic(HOSTILE, HOSTILE), table=table.unique_id)
    parents = (table.unique_id,)
    exposure = Exposure("e", HOSTILE, HOSTILE, HOSTILE, HOSTILE, "javascript:alert(1)", parents)
    terms = {HOSTILE: Term(HOSTILE, HOSTILE, "shop", HOSTILE)}
    project = reports.project_of([test], [table], exposures={"e": exposure}, terms=terms)
    check = reports.failure(
        test,
        [(HOSTILE, HOSTILE)],
        **dict.fromkeys(("summary", "owner", "file", "message", "sql"), HOSTILE),
        table_id=table.unique_id,
        notes=(HOSTILE,),
        tags=(HOSTILE,),
        trend=(TrendPoint(HOSTILE, "fail", 1, HOSTILE),) * 2,
    )
    page = visit(reports.report_of([check], replace(project, name=HOSTILE), problem=HOSTILE))
    expect(page.locator("mark")).to_have_text(HOSTILE)
    page.select_option("[name=tag]", HOSTILE)
    for link in (
        ".owners a",
        ".permalink",
        "#view .facts a",
        "#view .term",
        ".uses a",
        ".node.exposure",
    ):
        page.locator(link).first.click()
        expect(page.locator("main :is(h1, .sentence):visible").last).to_have_text(HOSTILE)
        expect(page.locator("img, [onerror], [href^=javascript]")).to_have_count(0)
    page.fill("#search", HOSTILE)
    expect(page.locator("#view section > h2")).to_have_count(4)
    expect(page.locator("img")).to_have_count(0)
    for fragment in ("check/%", "table/constructor", "term/__proto__"):
        page.goto(f"{page.url.partition('#')[0]}#{fragment}")
        expect(page.locator("#view")).to_have_text("This report has no such page.")


def test_what_a_baseline_accepts_needs_no_attention_and_can_still_be_opened(visit):
    test = reports.generic("unique")
    known = reports.failure(test, [(1, "a")], state="known", accepted=True, owner="CRM")
    page = visit(reports.report_of([known], reports.project_of([test])))
    expect(page.locator(".banner")).to_have_text("Nothing needs attention.")
    expect(page.locator("h2:visible")).to_have_text(["Known, or no longer failing 1"])
    expect(page.locator("mark")).to_be_hidden()
    page.locator(".sentence").click()
    expect(page.locator("mark")).to_be_visible()


def test_descriptions_show_common_markdown_and_fetch_no_image(visit):
    text = (
        "# Status\nOne of **two**, see [the wiki](https://example.com/a).\n\n- `a`\n- b\n\n"
        "| code | meaning |\n|---|:-:|\n| 1 | <b>sent</b> |\n\n```sql\n- 1\n```\n"
        "![map](https://example.com/m.png) [x](javascript:alert(1))"
    )
    project = reports.project_of(terms={"t": Term("t", "status", "shop", text)})
    prose = visit(reports.report_of([], project), "#glossary").locator(".prose")
    assert prose.inner_html() == (
        "<p><b>Status</b></p><p>One of <b>two</b>, see "
        '<a href="https://example.com/a" title="https://example.com/a" rel="noreferrer">'
        "the wiki</a>.</p><ul><li><code>a</code></li><li>b</li></ul>"
        "<table><tr><th>code</th><th>meaning</th></tr>"
        "<tr><td>1</td><td>&lt;b&gt;sent&lt;/b&gt;</td></tr></table><pre>- 1</pre>"
        "<p>![map](https://example.com/m.png) [x](javascript:alert(1))</p>"
    )


def test_past_the_written_failures_the_rest_are_counted_and_open_with_their_rows(
    visit, monkeypatch
):
    monkeypatch.setattr("rowcall.render.page.WRITTEN", 2)
    monkeypatch.setattr("rowcall.render.page.WRITTEN_WHOLE", 1)
    tests = [reports.generic("unique", f"c{n}") for n in range(4)]
    checks = [
        reports.failure(it, [(n, HOSTILE)], notes=(f"note {n}",), owner=f"team {n % 2}")
        for n, it in enumerate(tests)
    ]
    report = reports.report_of(checks, reports.project_of(tests))
    plain = visit(report, java_script_enabled=False)
    expect(plain.locator(".check")).to_have_count(2)
    assert "More checks that only JavaScript can show: 2" in plain.content()

    page = visit(report)
    expect(page.locator("h2:visible")).to_have_text(["Needs attention 4"])
    page.select_option("[name=owner]", "team 1")
    expect(page.locator("h2:visible")).to_have_text(["Needs attention 2"])
    last = page.locator("#attention .check").last
    last.locator(".sentence").click()
    expect(last.locator("td")).to_have_text(["3", HOSTILE])
    expect(last.locator(".note")).to_have_text("note 3")
    expect(page.locator("img")).to_have_count(0)


def test_a_large_project_is_shown_a_part_at_a_time(visit):
    tables = [
        Table(f"m{n}", "model", f"m{n}", parents=(f"m{n - 1}", f"m{n - 2}")) for n in range(60)
    ]
    board = Exposure("board", "Board", "dashboard", "", None, None, ("m59",))
    tests = [reports.generic("unique", f"c{n}") for n in range(WRITTEN_WHOLE + 61)]
    checks = [
        reports.failure(it, [(1, 2)], sql=f"select {it.column}", table_id=f"m{n % 60}")
        for n, it in enumerate(tests)
    ]
    trend = (
        TrendPoint("2026-01-01", "pass", 0, "5.5"),
        TrendPoint("2026-01-02", "fail", None, "9"),
    )
    checks[WRITTEN_WHOLE] = replace(checks[WRITTEN_WHOLE], trend=trend)
    checks[-60:] = [replace(it, status="pass") for it in checks[-60:]]
    project = reports.project_of(tests, [reports.CUSTOMERS, *tables], exposures={"board": board})
    page = visit(reports.report_of(checks, project, "ja", unmasked=True))
    expect(page.locator("main > .banner")).to_contain_text("個人情報が含まれます")
    last = page.locator("#attention .check").last
    last.locator(".sentence").click()
    expect(last.locator("pre")).to_have_text(f"select c{WRITTEN_WHOLE}")
    expect(last.locator(".trend text")).to_have_text(["5.5", "✓", "9", "✕"])
    page.get_by_role("button", name="さらに表示（残り 10 件）").click()
    expect(page.locator("#others .check")).to_have_count(60)
    page.focus("[name=table]")
    page.select_option("[name=table]", "m0")
    expect(sentences(page)).to_have_count(3)

    page.locator(".facts a", has_text="m0").first.click()
    expect(page.locator(".node")).to_have_count(14)
    expect(page.locator(".node.exposure b")).to_have_text("Board")
    expect(page.locator("path.indirect")).to_have_count(1)
    page.get_by_role("button", name="残りのリネージ").click()
    expect(page.locator(".node")).to_have_count(61)
    expect(page.locator("path.indirect")).to_have_count(0)
