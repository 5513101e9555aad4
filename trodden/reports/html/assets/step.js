
const isSoftFailure = ({ soft, held }) => soft && !held;

function stepItem(step, index) {
  const red = isRed(step);
  const pictures = [
    actedOn(step),
    figure(step.picture, red ? t("Stopped here") : t("After")),
    figure(step.recorded_picture, t("When last green")),
  ];
  return make(
    "li",
    { class: `step ${step.status}`, tabindex: (red || step.assertions.some(isSoftFailure)) && -1 },
    make("span", { class: "number" }, String(index + 1)),
    account(step),
    make("div", { class: "shots" }, pictures),
    step.assertions.filter(({ visual }) => visual?.actual_picture).map(comparison),
    step.heal && healPanel(step.heal),
    step.successor && successorPanel(step.successor),
    step.screen && screenFold(step.screen),
  );
}

function account(step) {
  const heading = [
    step.actor && [make("bdi", { class: "within" }, t("as {0}", step.actor)), " "],
    step.within.length > 0 && [make("bdi", { class: "within" }, step.within.join(" › ")), " "],
    [make("bdi", { lang: language(step.intent) }, step.intent || t("Check")), " "],
    step.passed_over ? badge("skipped", t("passed over")) : step.status !== "passed" && badge(step.status),
    step.status !== "skipped" && time(step.duration_ms),
  ];
  const repeats = step.assertions.some((each) => step.error === `expected that ${each.expected}, but ${each.actual}`);
  return make(
    "div",
    { class: "account" },
    make("h3", {}, heading),
    step.passed_over && make("p", { class: "quiet sentence" }, t(step.passed_over)),
    facts([[t("Outcome"), step.note && t(step.note)]]),
    notes(t("Interruption"), step.interruptions),
    step.actions.length > 0 && make("ol", { class: "actions" }, step.actions.map(actionItem)),
    step.assertions.map(assertionItem),
    step.error && !repeats && make("p", { class: "error text" }, step.error),
    facts([[t("Nearest"), step.candidates.join("\n")]]),
    step.exact_steps.length > 0 && [quiet(t("Exact steps that may fit:")), make("pre", {}, step.exact_steps.join("\n"))],
    notes(t("Warning"), step.warnings),
    facts([[t("The model saw"), step.visual_summary]]),
    legend(t("Where the step's time went"), step.phases),
    step.model_calls > 0 && quiet(usage(step)),
    isRed(step) && facts([[t("File"), step.file], [t("Line"), step.line], [t("Span"), step.span_id]], "about"),
  );
}

function actionItem(action) {
  const said = make("code", {}, action.description);
  const [level, name, title] = RUNGS[action.rung] ?? [];
  const rung = name && [make("span", { class: `badge ${level}`, title }, name), " "];
  return make("li", {}, said, " ", rung, time(action.duration_ms), quiet(action.reason));
}

function assertionItem(assertion) {
  const { held, soft, description, expected } = assertion;
  const verdict = make("b", {}, held ? t("✓ Held") : t("✗ Did not hold"));
  return make(
    "div",
    { class: `assertion ${held ? "passed" : soft ? "soft" : "failed"}` },
    make("p", {}, verdict, ` ${description} `, soft && tag(t("soft")), assertion.pixels && tag("OCR")),
    facts([
      [t("Expected"), (expected !== description || !held) && expected],
      [t("Actual"), assertion.actual],
      [t("Weak"), assertion.weak],
      [t("Suggestion"), assertion.suggestion],
      [t("Note"), assertion.note],
      [t("Baseline"), assertion.visual?.baseline],
    ]),
  );
}

// The screens that a step acted on or asked to keep, each with the targets of its actions.
function actedOn(step) {
  const shots = [];
  step.actions.forEach((action, index) => {
    const mark = target(index + 1, action);
    if (!action.picture || !(mark || action.kind === "screenshot")) return;
    if (shots.at(-1)?.picture !== action.picture) shots.push({ picture: action.picture, marks: [] });
    if (mark) shots.at(-1).marks.push(mark);
  });
  return shots.map(({ picture, marks }) => figure(picture, marks.length ? t("Acted on") : t("Screenshot"), marks));
}

// The part of an action's target that its picture shows, if any.
function target(number, { bounds, viewport }) {
  if (!bounds || !viewport) return null;
  const [left, top, right, bottom] = bounds.map((side, at) => (at < 2 ? Math.max : Math.min)(side, viewport[at]));
  if (left >= right || top >= bottom) return null;
  const [width, height] = [viewport[2] - viewport[0], viewport[3] - viewport[1]];
  const [x, y] = [percent(left - viewport[0], width), percent(top - viewport[1], height)];
  const size = { width: percent(right - left, width), height: percent(bottom - top, height) };
  return [
    make("rect", { class: "target", x, y, ...size, rx: 2 }),
    make("circle", { cx: x, cy: y, r: 7 }),
    make("text", { x, y }, String(number)),
  ];
}

function marked(shown, caption, sign) {
  return figure(shown.picture, caption, [target(sign, shown)].filter(Boolean));
}

function comparison({ soft, description, visual }) {
  return make(
    "section",
    { class: `panel ${soft ? "soft" : "failed"} comparison`, "aria-label": description },
    figure(visual.baseline_picture, t("Baseline")),
    figure(visual.actual_picture, t("In this run")),
    figure(visual.difference_picture, t("Difference")),
  );
}

function healPanel({ reason, before, after }) {
  const side = (title, change, { actions }) =>
    make("div", {}, make("h4", {}, title), make("pre", { class: change }, actions.join("\n") || t("No action")));
  const why = make("p", {}, make("b", {}, t("Healed")), " ", reason);
  return make(
    "section",
    { class: "panel healed heal" },
    make("div", { class: "account" }, why, side(t("Recorded"), "removed", before), side(t("Now"), "added", after)),
    make("div", { class: "shots" }, marked(before, t("When last green"), "−"), marked(after, t("In this run"), "+")),
  );
}

function successorPanel(successor) {
  const side = (title, change, selector) => make("div", {}, make("h4", {}, title), make("pre", { class: change }, selector));
  const why = make("p", {}, make("b", {}, t("Not acted on.")), " ", t("Another control seems to stand in its place: {0}.", successor.reason));
  const sides = [side(t("Recorded"), "removed", successor.old), side(t("Likely successor"), "added", successor.new)];
  const { recorded_picture: picture, recorded_bounds: bounds, recorded_viewport: viewport } = successor;
  const shots = [marked({ picture, bounds, viewport }, t("When last green"), "−"), marked(successor, t("Likely successor"), "?")];
  return make(
    "section",
    { class: "panel healed heal successor" },
    make("div", { class: "account" }, why, sides),
    make("div", { class: "shots" }, shots),
  );
}

function screenFold({ summary, location, state, dialog, elements, regions }) {
  const row = (cell, contents) => make("tr", {}, contents.map((content) => make(cell, {}, content)));
  const cells = (each) => [
    ...[each.role, nameOf(each), stateOf(each), placeOf(each)],
    ...[make("code", {}, each.selector ?? each.id), each.bounds.join(", ")],
  ];
  const table = make(
    "table",
    {},
    make("thead", {}, row("th", [t("Role"), t("Label"), t("Value and state"), t("Row or section"), t("Selector"), t("Bounds")])),
    make("tbody", {}, elements.map((each) => row("td", cells(each)))),
  );
  const region = { class: "scroll", tabindex: 0, role: "region", "aria-label": t("The screen's elements") };
  return fold(
    true,
    t("The screen: {0}", plural(elements.length, "element")),
    facts([
      [t("Summary"), summary],
      [t("Location"), location],
      [t("State"), state.join(", ").replaceAll("_", " ")],
      [t("Dialog"), dialog && (dialog.lines.join(" · ") || dialog.title)],
    ]),
    elements.length > 0 && make("div", region, table),
    regions.length > 0 && fold(false, t("Its regions"), make("pre", {}, regions.map((each) => each.selector).join("\n"))),
  );
}
