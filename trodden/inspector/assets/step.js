// The three boxes of a step: fills them by pointing, and tries, performs and adds the step.

const BOXES = ["intent", "data", "assertion"];
const draft = () => Object.fromEntries(BOXES.map((name) => [name, $(name).value]));

// A control gives the intent and a text the assertion. The rest of the step stays as it is.
function suggested(index, { selector, exact_step, intent, assertions }) {
  const element = view.screen.elements[index];
  if (element.interactive) $("intent").value = intent ?? exact_step.split("\n")[0];
  else if (assertions.length) $("assertion").value = assertions[0];
  const offer = (assertion) => button(assertion, () => ($("assertion").value = assertion), { class: "offer" });
  say(
    panel(
      "healed",
      `${element.role}: ${nameOf(element)}`,
      [
        [t("Selector"), selector],
        [t("Exact step"), exact_step],
        [t("Id"), element.id],
        [t("Also called"), element.aliases?.join(" · ")],
        [t("Link"), element.link],
        [t("Options"), element.options?.join(" · ")],
        [t("Bounds"), element.bounds.join(", ")],
        [t("Note"), element.interactive && !intent && t("No intent names it alone, or it cannot be used now.")],
      ],
      assertions.length > 0 && make("div", { class: "buttons" }, make("span", { class: "quiet" }, t("Assert")), assertions.map(offer)),
    ),
  );
}

function actionFacts(step) {
  return [
    [t("Interruption"), step.interruptions.join("\n")],
    [t("Action"), step.actions.map((action) => action.description).join("\n")],
    [t("Why"), step.error || step.actions.map((action) => action.reason).join("\n")],
    [t("Decided by"), step.actions[0]?.rung],
    [t("Nearest"), step.candidates.join("\n")],
    [t("Exact steps that may fit"), step.exact_steps.join("\n")],
    [t("Warning"), step.warnings.join("\n")],
  ];
}

function plan(step) {
  const bounds = String(step.actions[0]?.bounds);
  const same = ({ bounds: own }) => String(own) === bounds;
  const { elements } = view.screen;
  const control = elements.findIndex((element) => element.interactive && same(element));
  mark(control < 0 ? elements.findIndex(same) : control);
  const said = actionFacts(step);
  if (step.interruptions.length && step.actions.length) return panel("passed", t("A run would close the dialog, then do this"), said);
  if (step.interruptions.length) return panel("blocked", t("A run would close the dialog first. What follows cannot be told yet."), said);
  if (step.actions.length) return panel("passed", t("A run would begin with this"), said);
  if (!step.error) return panel("passed", t("A run would need no action"), said);
  return panel(step.status, t("A run would not act"), said);
}

function verdicts(step) {
  return step.assertions.map((each) =>
    panel(each.held ? "passed" : "failed", each.held ? t("✓ Holds") : t("✗ Does not hold"), [
      [t("Expected"), each.expected],
      [t("Actual"), each.actual],
      [t("Suggestion"), each.suggestion],
      [t("Note"), each.note || each.weak],
    ]),
  );
}

function judgedLater({ expected, already }) {
  return panel(already ? "soft" : "skipped", t("The assertion is judged after the action"), [
    [t("Expected"), expected.join("\n")],
    [t("Warning"), already && t("It holds already, so it would prove nothing about this step.")],
  ]);
}

function tried({ intent, assertion, later }) {
  mark(-1);
  const unjudged = assertion && !assertion.assertions.length;
  say(
    ...(intent ? [plan(intent)] : []),
    ...(later ? [judgedLater(later)] : []),
    ...(unjudged ? [panel(assertion.status, t("Not judged"), [[t("Why"), assertion.error]])] : []),
    ...(assertion ? verdicts(assertion) : []),
  );
}

function performed({ step, view: next }) {
  show(next);
  const titles = { failed: t("The step failed"), blocked: t("The step was blocked") };
  say(panel(step.status, titles[step.status] ?? t("The step passed"), actionFacts(step)), ...verdicts(step));
}

// What has been typed since the step was sent belongs to the next one.
function added(answer, sent) {
  show(answer);
  for (const name of BOXES) if ($(name).value === sent[name]) $(name).value = "";
  say(panel("passed", t("Added to {0}", view.case.path), [], make("pre", {}, answer.added)));
}

$("step").addEventListener("submit", (event) => {
  event.preventDefault();
  ask("try", tried, draft(), draft);
});
onPress($("perform"), () => ask("perform", performed, {}, draft));
onPress($("add"), () => {
  const empty = BOXES.every((name) => !$(name).value.trim());
  if (!empty || waiting.size) ask("add", added, { seen: 0, version: "" }, draft);
});
