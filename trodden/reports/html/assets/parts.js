
const PHASES = {
  open: "Opening the app",
  perceive: "Reading screens",
  plan: "Planning",
  act: "Acting and settling",
  wait: "Waiting",
  check: "Checking",
  other: "Other",
};

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const percent = (part, whole) => `${((100 * part) / (whole || 1)).toFixed(2)}%`;
const capital = (word) => word[0].toUpperCase() + word.slice(1);
const isRed = ({ status }) => status === "failed" || status === "blocked";

function duration(ms) {
  if (ms < 1000) return `${ms} ms`;
  if (ms < 59950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

function usage(spent) {
  const calls = plural(spent.model_calls, "model call");
  const tokens = `${plural(spent.prompt_tokens, "token")} in, ${grouped(spent.completion_tokens)} out`;
  return spent.model_calls ? `${calls}, ${tokens}, ${duration(spent.model_ms)}` : calls;
}

const badge = (tone, text = tone) => [make("span", { class: `badge ${tone}` }, text), " "];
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
  return [bar("phases", parts), legend("Where the time went", spent)];
}

function figure(picture, caption, marks = []) {
  const image = make("img", { "data-evidence": picture, alt: caption });
  const targets = marks.length > 0 && make("svg", { "aria-hidden": true }, marks);
  const shot = make("button", { type: "button", class: "shot", "aria-label": `Enlarge: ${caption}` }, image, targets);
  return picture && make("figure", {}, shot, make("figcaption", {}, caption));
}
