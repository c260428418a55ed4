// The list of checks, and a check's own page. The first failures are in the HTML already.

const written = new Map(
  [...document.querySelectorAll(".cards .check")].map((card) => [
    checkById.get(decodeURIComponent(card.id.slice("check/".length))),
    card,
  ]),
);

/** Adds what only a script can, when the card is first opened. */
async function complete(card, check) {
  if (!card.open || card.classList.contains("completed")) return;
  card.classList.add("completed");
  const table = nodeById.get(check.table);
  const facts = card.querySelector(".facts");
  const sql = card.querySelector(".sql");
  sql.after(...present([table && tableLink(table)]));
  facts.lastElementChild.before(...(check.tags ?? []).map((tag) => html("span.chip", tag)));
  const rest = check.description
    ?.trim()
    .split(/\n\s*\n/)
    .slice(1)
    .join("\n\n");
  facts.parentNode.prepend(...present([check.rule && html("p.note", check.rule), prose(rest)]));
  const { trend, evidence, sql: code } = check.isWhole ? check : await detailsOf(check);
  // The template that escapes the written cards made this too.
  if (evidence) card.querySelector(".evidence").innerHTML = evidence;
  card.querySelector(".evidence").append(...present([trendChart(trend)]));
  if (!code) return;
  fill(sql.querySelector("pre"), code);
  sql.hidden = false;
}

function blankCard(check) {
  const card = byId("blank-check").content.firstElementChild.cloneNode(true);
  card.classList.add(check.tone ?? check.status);
  card.classList.toggle("known", check.state === "known");
  for (const part of ["label", "sentence", "summary"])
    fill(card.querySelector(`.${part}`), check[part]);
  card.querySelector(".body").prepend(...(check.notes ?? []).map((note) => html("p.note", note)));
  card.querySelector(".permalink").href = address("check", check.id);
  const owner = check.owner && html("span", say("owned_by", check));
  card
    .querySelector(".sql")
    .after(...present([owner, check.location && html("code", check.location)]));
  return card;
}

function cardOf(check) {
  const card = written.get(check)?.cloneNode(true) ?? blankCard(check);
  card.removeAttribute("id");
  card.classList.remove("folded");
  card.hidden = card.open = false;
  card.addEventListener("toggle", () => complete(card, check));
  return card;
}

function checkPage(id) {
  const check = checkById.get(id);
  if (!check) return null;
  const card = cardOf(check);
  card.open = card.querySelector(".sql").open = true;
  return [crumbs(html("a", { href: "#" }, say("checks"))), html("h1.name", check.name), card];
}

function showChecks(matching, isFiltered) {
  const wanted = new Set(matching);
  for (const [check, card] of written) card.hidden = !wanted.has(check);
  const others = matching.filter((check) => !check.group);
  for (const group of document.querySelectorAll(".cards")) {
    const own = matching.filter((check) => check.group === group.id);
    const rest = own.filter((check) => !written.has(check));
    fill(group.querySelector(".rest"), rest.length > 0 && paged(rest, cardOf));
    group.hidden = !own.length;
    fill(group.querySelector(".count"), number(own.length));
  }
  fill(
    byId("others"),
    others.length > 0 &&
      section(say(written.size ? "others" : "checks"), others.length, paged(others, cardOf)),
    isFiltered && !matching.length && html("p.empty", say("no_match")),
  );
  if (isFiltered) announce(`${say("checks")}: ${number(matching.length)}`);
}

const checkFilters = filterBar(
  "",
  checks,
  {
    status: (it) => [it.status],
    state: (it) => [it.state],
    owner: (it) => [it.owner],
    tag: (it) => it.tags ?? [],
    table: (it) => [it.table],
  },
  { status: say, state: say, table: (id) => nodeById.get(id).name },
  showChecks,
);

async function copySql(control) {
  const code = control.nextElementSibling;
  try {
    await navigator.clipboard.writeText(code.textContent);
  } catch {
    // A page served over plain HTTP has no clipboard object.
    getSelection().selectAllChildren(code);
    if (!document.execCommand("copy")) return;
  }
  fill(control, say("copied"));
  announce(say("copied"));
  setTimeout(() => fill(control, say("copy")), 1500);
}
