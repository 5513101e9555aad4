
const OPEN_AT_FIRST = 3;
const [run, ...cases] = JSON.parse($("run").textContent);

function summarise() {
  const { flaky, ...tally } = run.counts;
  const figures = {
    [t("Green cases")]: t("{0} of {1}", tally.passed + tally.healed, cases.length),
    [t("Time in cases")]: duration(run.duration_ms),
    [t("Model calls")]: grouped(run.model_calls),
    [t("Tokens in / out")]: `${grouped(run.prompt_tokens)} / ${grouped(run.completion_tokens)}`,
  };
  const tile = ([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value));
  return make(
    "div",
    {},
    make("h1", { class: run.status }, capital(STATUSES[run.status])),
    make("p", {}, LANGUAGE === "en" ? run.summary : summaryInChinese()),
    bar("", Object.entries(tally)),
    make("dl", { class: "figures" }, Object.entries(figures).map(tile)),
    run.duration_ms > 0 && phaseBar(timeSpent(cases.flatMap((each) => [...each.attempts, each]))),
  );
}

function summaryInChinese() {
  const tally = Object.entries(run.counts).filter(([, count]) => count);
  const parts = tally.map(([status, count]) => `${STATUSES[status]} ${count}`);
  return listed([plural(cases.length, "case"), ...parts, ...(run.interrupted ? [t("interrupted")] : [])]);
}

// The chips beside those of the statuses, each with its name and the cases that it shows.
const KINDS = {
  "": [t("all"), () => true],
  flaky: [STATUSES.flaky, (each) => each.flaky],
  soft: [t("soft failures"), (each) => each.soft_failures > 0],
  judged: [t("to review"), (each) => each.awaits_review],
};
const kind = (status) => KINDS[status] ?? [STATUSES[status], (each) => each.status === status];

function choose(button) {
  for (const other of $("chips").children) other.ariaPressed = String(other === button);
  filter();
}

function chip([status, count]) {
  const attributes = { type: "button", class: status, "data-status": status, "aria-pressed": String(!status) };
  const button = make("button", attributes, `${capital(kind(status)[0])} `, make("b", {}, String(count)));
  button.addEventListener("click", () => choose(button));
  return button;
}

// A case is built when it is first opened, so the size of the suite hardly slows the page.
function entry(testCase, index) {
  const id = `case-${index + 1}`;
  const urgent = index < OPEN_AT_FIRST && (isRed(testCase) || testCase.status === "healed");
  const open = urgent || cases.length === 1;
  const details = make("details", { class: `case ${testCase.status}`, id, open }, caseSummary(testCase));
  const build = () => {
    if (details.children.length === 1) showEvidence(details.appendChild(caseBody(testCase, id)));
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
    media.addEventListener("error", () => media.after(quiet(t("Not in this file: {0}", evidence))), { once: true });
    media.src = url;
    if (still) media.poster = still;
  }
}

// What names a case, and whatever went wrong in it.
function searchedText(testCase) {
  const ofStep = (step) => [
    [step.intent, step.error, step.heal?.reason, step.warnings],
    step.assertions.map((each) => [each.description, each.held || [each.expected, each.actual]]),
  ];
  const ofAttempt = ({ triage, warnings, steps }) => [
    triage && [triage.headline, triage.reason, t(triage.reason), triage.evidence],
    [warnings, steps.map(ofStep)],
  ];
  const { name, path, labels, attempts, soft_failures: soft } = testCase;
  const texts = [name, path, labels, soft > 0 && t("soft failures"), [testCase, ...attempts].map(ofAttempt)];
  return folded(texts.flat(Infinity).filter((each) => typeof each === "string").join(" "));
}

function filter() {
  const { status } = $("chips").querySelector("[aria-pressed=true]").dataset;
  const [label, words] = [$("label").value, folded($("search").value).split(/\s+/)];
  let count = 0;
  cases.forEach((each, index) => {
    each.text ??= searchedText(each);
    const fits = kind(status)[1](each) && ["", ...each.labels].includes(label) && words.every((word) => each.text.includes(word));
    entries[index].hidden = !fits;
    count += fits;
  });
  $("shown").textContent = count === cases.length ? "" : t("Showing {0} of {1}", count, cases.length);
}

// A filter that hides the linked case gives way.
function followLink() {
  const linked = entries.find(({ id }) => `#${id}` === location.hash);
  if (!linked) return;
  if (linked.hidden) {
    $("label").value = $("search").value = "";
    choose($("chips").firstElementChild);
  }
  linked.open = true;
  linked.dispatchEvent(new Event("toggle")); // Builds it now, or the page is too short to scroll.
  linked.scrollIntoView();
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
const counts = ["", ...Object.keys(run.counts), "soft", "judged"]
  .map((status) => [status, cases.filter(kind(status)[1]).length])
  .filter(([status, count]) => count || !status);
const labels = [...new Set(cases.flatMap((each) => each.labels))].sort();
$("started").dateTime = run.started;
$("started").textContent = `${run.started.slice(0, 16).replace("T", " ")} UTC${run.started.slice(19).replace("+00:00", "")}`;
$("summary").append(summarise());
$("chips").append(...counts.map(chip));
$("label").append(...labels.map((label) => make("option", { value: label }, label)));
$("cases").append(make("div", {}, entries));
$("summary").hidden = $("cases").hidden = false;
followLink();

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
  const jump = target.closest(".jump");
  const step = jump?.closest(".body").querySelector(".steps").children[jump.dataset.step];
  step?.scrollIntoView();
  step?.focus();
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === $("search")) return;
  event.preventDefault();
  $("search").focus();
});
window.addEventListener("hashchange", followLink);

const loading = setInterval(showEvidence, 100, document);
document.addEventListener("DOMContentLoaded", () => {
  clearInterval(loading);
  showEvidence(document);
});
