
const PHASES = {
  open: t("Opening the app"),
  perceive: t("Reading screens"),
  plan: t("Planning"),
  act: t("Acting and settling"),
  wait: t("Waiting"),
  check: t("Checking"),
  other: t("Other"),
};

const STATUSES = {
  passed: t("passed"),
  healed: t("healed"),
  failed: t("failed"),
  blocked: t("blocked"),
  skipped: t("skipped"),
  flaky: t("flaky"),
};

// Who decided an action: its level, its name and what that means.
const RUNGS = {
  exact: ["exact", t("exact"), t("The case names this control with a selector")],
  script: ["exact", t("script"), t("Replayed as it was recorded")],
  relocated: ["literal", t("relocated"), t("The recorded control was found again, by rules")],
  rules: ["literal", t("rules"), t("The step's words stand on the screen")],
  cache: ["judged", t("cached"), t("An earlier decision that led to a pass")],
  small_model: ["judged", t("small model"), t("A model judged what the step means")],
  model: ["judged", t("model"), t("A model judged what the step means")],
  screenshot: ["judged", t("model, from a screenshot"), t("A model judged what the step means")],
  pointed: ["judged", t("pointed at"), t("A person or a coding agent chose this control")],
};

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const percent = (part, whole) => `${((100 * part) / (whole || 1)).toFixed(2)}%`;
const capital = (word) => word[0].toUpperCase() + word.slice(1);
const listed = (texts) => texts.join(t(", "));
const isRed = ({ status }) => status === "failed" || status === "blocked";

function duration(ms) {
  if (ms < 1000) return t("{0} ms", ms);
  if (ms < 59950) return t("{0} s", (ms / 1000).toFixed(1));
  const seconds = Math.round(ms / 1000);
  return t("{0} min {1} s", Math.floor(seconds / 60), seconds % 60);
}

function usage(spent) {
  const calls = plural(spent.model_calls, "model call");
  const tokens = t("{0} in, {1} out", plural(spent.prompt_tokens, "token"), grouped(spent.completion_tokens));
  return spent.model_calls ? listed([calls, tokens, duration(spent.model_ms)]) : calls;
}

const badge = (tone, text = STATUSES[tone]) => [make("span", { class: `badge ${tone}` }, text), " "];
const tag = (text) => text && [make("bdi", { class: "tag" }, text), " "];
const time = (ms) => make("span", { class: "time" }, duration(ms));
const quiet = (text) => text && make("p", { class: "quiet" }, text);
const bullets = (texts) => texts.length > 0 && make("ul", {}, texts.map((text) => make("li", {}, text)));
const notes = (label, texts) => texts.map((text) => make("p", { class: "note" }, make("b", {}, label), " ", text));

function fold(open, title, ...content) {
  return make("details", { class: "fold", open }, make("summary", {}, title), content);
}

// Parts are [class, size], and `more` gives what else is drawn for one.
function bar(kind, parts, more = () => {}) {
  const total = sum(parts.map(([, size]) => size));
  let start = 0;
  const drawn = parts.map(([tone, size], index) => {
    const place = { x: percent(start, total), width: percent(size, total), height: "100%" };
    const rect = make("rect", { class: tone, ...place });
    start += size;
    return [rect, more(rect, index, size / total, percent(start - size / 2, total))];
  });
  return make("svg", { class: `bar ${kind}`, "aria-hidden": true }, drawn);
}

function legend(title, spent) {
  const entries = Object.entries(spent)
    .filter(([, ms]) => ms)
    .map(([name, ms]) => make("li", { class: `phase-${name}` }, `${PHASES[name] ?? name} ${duration(ms)}`));
  return entries.length > 0 && make("ul", { class: "legend quiet", "aria-label": title }, entries);
}

// Milliseconds by phase, from opening the app to what no phase accounts for.
function timeSpent(attempts) {
  const steps = attempts.flatMap((attempt) => attempt.steps);
  const [whole, inSteps] = [attempts, steps].map((each) => sum(each.map((one) => one.duration_ms)));
  const phases = {};
  for (const step of steps) {
    for (const name in step.phases) phases[name] = (phases[name] ?? 0) + step.phases[name];
  }
  const other = Math.max(0, inSteps - sum(Object.values(phases)));
  return { open: Math.max(0, whole - inSteps), ...phases, other };
}

function phaseBar(spent) {
  const parts = Object.entries(spent).map(([name, ms]) => [`phase-${name}`, ms]);
  return [bar("phases", parts), legend(t("Where the time went"), spent)];
}

function figure(picture, caption, marks = []) {
  const image = make("img", { "data-evidence": picture, alt: caption });
  const targets = marks.length > 0 && make("svg", { "aria-hidden": true }, marks);
  const shot = make("button", { type: "button", class: "shot", "aria-label": t("Enlarge: {0}", caption) }, image, targets);
  return picture && make("figure", {}, shot, make("figcaption", {}, caption));
}
