// The catalog: the list of tables, and the page of one table or exposure.

const SOURCES_NAMED = 5;
const crumbs = (link) => html("p.crumbs", link);
const tableLink = (table) => html("a", { href: address("table", table.id) }, table.name);
const checksAt = (numbers = []) => [...numbers].sort((a, b) => a - b).map((at) => checks[at]);
const testedColumns = (table) => table.columns.filter((column) => column.checks);

function tableRow(table) {
  const isExposure = table.kind === "exposure";
  const [tested, all] = [testedColumns(table).length, table.columns.length];
  const coverage = say("coverage", { tested, count: all });
  return html(
    "a.row",
    { href: address("table", table.id) },
    isExposure ? badge("exposure") : badge(table.status),
    html(
      "span.main",
      html("b", table.name),
      " ",
      html("small", isExposure ? table.type : say(table.kind)),
      html("span.quiet.clipped", table.description),
    ),
    html("span.quiet", table.owner),
    html(
      "span.coverage",
      all > 0 && [
        { title: coverage },
        html("progress", { value: tested, max: all, "aria-label": coverage }),
        `${tested}/${all}`,
      ],
    ),
  );
}

function tablesPage(chosen) {
  const list = html("div");
  const filters = filterBar(
    "tables",
    tables,
    {
      status: (it) => [it.status],
      type: (it) => [it.kind],
      owner: (it) => [it.owner],
      tag: (it) => it.tags ?? [],
    },
    { status: say, type: say },
    (matching) =>
      fill(list, matching.length ? paged(matching, tableRow) : html("p.empty", say("no_match"))),
  );
  filters.set(chosen);
  // Rowcall's own catalog would outweigh a small project.
  const own = tables.filter((table) => !table.tags?.includes("rowcall_catalog"));
  const columns = own.flatMap((table) => table.columns);
  const coverage = say("coverage", {
    tested: testedColumns({ columns }).length,
    count: columns.length,
  });
  return [
    html("h1", say("tables"), " ", html("span.count", number(tables.length))),
    html("p.remark", coverage),
    html("div.filters", filters.controls),
    list,
  ];
}

function tablePage(id, columnName) {
  const table = nodeById.get(id);
  if (!table) return null;
  const isExposure = table.kind === "exposure";
  const own = checkById.get(id);
  const whole = present([own?.kind !== "source" && own, checksAt(table.checks)]);
  const exposed = reachable(table, "children").filter((it) => it.kind === "exposure");
  return [
    crumbs(html("a", { href: "#tables" }, say("tables"))),
    html("div.title", html("h1", table.name), !isExposure && badge(table.status)),
    html(
      "p.facts",
      html("span", present([say(table.kind), table.materialized ?? table.type]).join(" · ")),
      table.owner && html("span", say("owned_by", table)),
      present([table.relation, table.file]).map((it) => html("code", it)),
      table.url && html("a", { href: table.url, rel: "noreferrer" }, table.url),
      table.tags?.map((tag) =>
        html("a.chip", { href: `#tables?${new URLSearchParams({ tag })}` }, tag),
      ),
      termLinks(table),
    ),
    prose(table.description),
    table.parents.length + table.children.length > 0 &&
      section(say("lineage"), null, lineageGraph(table)),
    !isExposure && columnsSection(table, columnName),
    whole.length > 0 && section(say("table_checks"), whole.length, paged(whole, cardOf)),
    freshnessSection(table),
    exposed.length > 0 && section(say("exposures"), exposed.length, paged(exposed, tableRow)),
  ];
}

function columnsSection(table, columnName) {
  const { columns } = table;
  const unread = typesUnread && html("p.remark", say("types_unread"));
  if (!columns.length)
    return section(say("columns"), null, unread || html("p.remark", say("no_columns")));
  const untested = columns.filter((it) => !it.checks).map((it) => it.name);
  const coverage = say("coverage", {
    tested: columns.length - untested.length,
    count: columns.length,
  });
  const headings = ["column", "description", "expectations"].map((it) => html("th", say(it)));
  return section(
    say("columns"),
    columns.length,
    unread,
    html(
      "p.facts",
      html("span", coverage),
      untested.length > 0 &&
        html("span.untested", say("untested", { names: untested.join(words.comma) })),
    ),
    html(
      "table.columns",
      html("thead", html("tr", headings)),
      html(
        "tbody",
        columns.map((it) => columnRow(it, table, it.name === columnName)),
      ),
    ),
  );
}

function columnRow(column, table, isTarget) {
  const expectations = checksAt(column.checks).map((check) => expectation(check, table));
  return html(
    isTarget ? "tr.target" : "tr",
    html(
      "th",
      { scope: "row" },
      html("code", column.name),
      column.label && html("span", column.label),
      column.type && html("small", column.type),
    ),
    html("td", prose(column.description), termLinks(column)),
    html(
      "td",
      expectations.length
        ? expectations
        : html("span.expectation.unchecked.quiet", icon(), say("no_expectation")),
    ),
  );
}

function expectation(check, table) {
  const sentence = check.description ? check.sentence : (check.rule ?? check.sentence);
  const prefix = [`${table.name}.`, `${table.name}: `].find((it) => sentence.startsWith(it)) ?? "";
  const outcome = present([check.label, check.brief ?? check.summary]).join(" · ");
  return html(
    `a.expectation.${check.status}`,
    { href: address("check", check.id) },
    icon(),
    html(
      "span",
      sentence.slice(prefix.length),
      html(check.status === "pass" ? "small.unseen" : "small", outcome),
    ),
  );
}

/** A source's own freshness, or that of the sources that a table is built from. */
function freshnessSection(table) {
  const sources = [table, ...reachable(table, "parents")].filter((it) => it.kind === "source");
  const measured = present(sources.map((it) => checkById.get(it.id)));
  measured.sort((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status));
  if (measured.length)
    return section(
      say("freshness"),
      measured.length,
      paged(measured, cardOf, undefined, SOURCES_NAMED),
    );
  return (
    sources.some((it) => it.hasFreshnessRule) &&
    section(say("freshness"), null, html("p.remark", say("no_freshness")))
  );
}
