
const OPEN_AT_FIRST = 3;
const [run, ...cases] = JSON.parse($("run").textContent);

function summarise() {
  const { flaky, ...tally } = run.counts;
  const figures = {
    "Green cases": `${tally.passed + tally.healed} of ${cases.length}`,
    "Time in cases": duration(run.duration_ms),
    "Model calls": grouped(run.model_calls),
    "Tokens in / out": `${grouped(run.prompt_tokens)} / ${grouped(run.completion_tokens)}`,
  };
  const tile = ([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value));
  return make(
    "div",
    {},
    make("h1", { class: run.status }, capital(run.status)),
    make("p", {}, run.summary),
    bar("", Object.entries(tally)),
    make("dl", { class: "figures" }, Object.entries(figures).map(tile)),
    run.duration_ms > 0 && phaseBar(timeSpent(cases.flatMap((each) => [...each.attempts, each]))),
  );
}

function chip([status, count]) {
  const attributes = { type: "button", class: status, "data-status": status, "aria-pressed": String(!status) };
  const button = make("button", attributes, `${capital(status || "all")} `, make("b", {}, String(count)));
  button.addEventListener("click", () => {
    for (const other of $("chips").children) other.ariaPressed = String(other === button);
    filter();
  });
  return button;
}

// A case is built when it is first opened, so the size of the suite hardly slows the page.
function entry(testCase, index) {
  const id = `case-${index + 1}`;
  const urgent = index < OPEN_AT_FIRST && (isRed(testCase) || testCase.status === "healed");
  const open = urgent || cases.length === 1 || location.hash === `#${id}`;
  const details = make("details", { class: `case ${testCase.status}`, id, open }, caseSummary(testCase));
  const build = () => {
    if (details.children.length === 1) showEvidence(details.appendChild(caseBody(testCase)));
  };
  details.addEventListener("toggle", build);
  if (open) build();
  return details;
}

// The evidence comes last in the file, so some may not have been read yet, or only in part.
// What did not fit into the file lies beside it.
function address(name) {
  const source = $(name);
  return source?.nextSibling ? source.textContent : document.readyState !== "loading" && name;
}

function showEvidence(root) {
  for (const media of root.querySelectorAll("[data-evidence]:not([src])")) {
    const { evidence, poster } = media.dataset;
    const [url, still] = [address(evidence), poster && address(poster)];
    if (!url || still === false) continue;
    media.addEventListener("error", () => media.after(quiet(`Not in this file: ${evidence}`)), { once: true });
    media.src = url;
    if (still) media.poster = still;
  }
}

function filter() {
  const { status } = $("chips").querySelector("[aria-pressed=true]").dataset;
  const [label, words] = [$("label").value, folded($("search").value).split(/\s+/)];
  let count = 0;
  cases.forEach((each, index) => {
    const { name, path, triage, labels, steps } = each;
    each.text ??= folded([name, path, triage?.headline, ...labels, ...steps.map((step) => step.intent)].join(" "));
    const fits =
      ["", each.status, each.flaky && "flaky"].includes(status) &&
      ["", ...labels].includes(label) &&
      words.every((word) => each.text.includes(word));
    entries[index].hidden = !fits;
    count += fits;
  });
  $("shown").textContent = count === cases.length ? "" : `Showing ${count} of ${cases.length}`;
}

function setDark(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  $("theme").ariaPressed = String(dark);
}

// A thumbnail gives way to its original, if that lies beside the file.
function enlarge(shot) {
  const copy = make("div", { class: "shot" }, [...shot.cloneNode(true).childNodes]);
  const image = copy.querySelector("img");
  if ($(image.dataset.evidence)?.hasAttribute("data-shrunk")) {
    const original = make("img", { src: image.dataset.evidence, alt: image.alt });
    original.addEventListener("load", () => image.replaceWith(original));
  }
  $("zoom").lastElementChild.replaceWith(copy);
  $("zoom").showModal();
}

const entries = cases.map(entry);
const counts = Object.entries(run.counts).filter(([, count]) => count);
const labels = [...new Set(cases.flatMap((each) => each.labels))].sort();
$("started").dateTime = run.started;
$("started").textContent = `${run.started.slice(0, 16).replace("T", " ")} UTC${run.started.slice(19).replace("+00:00", "")}`;
$("summary").append(summarise());
$("chips").append(...[["", cases.length], ...counts].map(chip));
$("label").append(...labels.map((label) => make("option", { value: label }, label)));
$("cases").append(make("div", {}, entries));
$("summary").hidden = $("cases").hidden = false;

$("label").addEventListener("change", filter);
$("search").addEventListener("input", filter);

const systemDark = matchMedia("(prefers-color-scheme: dark)");
setDark(systemDark.matches);
systemDark.addEventListener("change", () => setDark(systemDark.matches));
$("theme").addEventListener("click", () => setDark($("theme").ariaPressed !== "true"));

$("zoom").addEventListener("click", () => $("zoom").close());
document.addEventListener("click", ({ target }) => {
  const shot = target.closest("button.shot");
  if (shot) enlarge(shot);
  const step = target.closest(".jump")?.closest(".body").querySelector(".step[tabindex]");
  step?.scrollIntoView();
  step?.focus();
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === $("search")) return;
  event.preventDefault();
  $("search").focus();
});
window.addEventListener("hashchange", () => {
  const linked = entries.find(({ id }) => `#${id}` === location.hash);
  if (linked) linked.open = true;
});

const loading = setInterval(showEvidence, 100, document);
document.addEventListener("DOMContentLoaded", () => {
  clearInterval(loading);
  showEvidence(document);
});
