
let view;

function panel(tone, title, said) {
  return make("section", { class: `panel ${tone}` }, make("h2", {}, title), facts(Object.entries(said)));
}

// One request at a time, so that a second click cannot perform or add a step twice.
async function ask(path, then, more = {}) {
  if (document.body.ariaBusy === "true") return;
  document.body.ariaBusy = "true";
  const draft = { intent: $("intent").value, data: $("data").value, assertion: $("assertion").value };
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { Authorization: `Bearer ${location.hash.slice(1)}` },
      body: JSON.stringify({ ...draft, seen: view?.number, ...more }),
    });
    const answer = await response.json();
    if (response.ok) then(answer);
    else say(panel("failed", "Not done", { Why: answer.error }));
  } catch (error) {
    say(panel("blocked", "The inspector does not answer", { Why: error.message }));
  } finally {
    document.body.ariaBusy = "false";
  }
}

function say(...panels) {
  $("outcome").replaceChildren(...panels);
}

function show(next) {
  view = next;
  const { screen, picture, size } = view;
  const [width, height] = size;
  $("summary").textContent = screen.summary;
  $("location").textContent = screen.location && `at ${screen.location}`;
  $("look").hidden = $("perform").hidden = !view.live;
  $("add").disabled = !view.case;
  $("case").textContent = view.case ?? "Start with --case FILE to add steps.";
  document.querySelector("main").classList.toggle("wide", width > height);
  $("screen").classList.toggle("bare", !picture);
  $("screen").setAttribute("viewBox", `0 0 ${width} ${height}`);
  const boxes = screen.elements.map((element, index) => ({ index, element, ...box(element.bounds) }));
  const drawn = boxes.filter(({ element }) => !element.offscreen);
  // The smallest lie on top, where they can be chosen.
  drawn.sort((one, other) => other.width * other.height - one.width * one.height);
  $("screen").replaceChildren(
    make("rect", { class: "frame", width, height }),
    ...(picture ? [make("image", { href: picture, width, height })] : drawn.map(caption)),
    ...drawn.map(outline),
  );
  $("elements").replaceChildren(...screen.elements.map(row));
  filter();
}

function box([left, top, right, bottom]) {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

function outline({ index, element, ...place }) {
  const kind = element.interactive ? "control" : "";
  return make("rect", { ...place, class: kind, "data-index": index }, make("title", {}, nameOf(element)));
}

function caption({ element, x, y, width, height }) {
  const size = Math.min(0.7 * height, Math.min(...view.size) / 28);
  const text = make("text", { x: size / 4, y: height / 2, "font-size": size }, nameOf(element));
  return make("svg", { x, y, width, height }, text);
}

function row(element, index) {
  const label = make("button", { type: "button", lang: language(element.label) }, nameOf(element));
  const cells = [label, element.role, stateOf(element), placeOf(element)];
  const attributes = { class: element.interactive ? "control" : "", "data-index": index };
  return make("tr", attributes, ...cells.map((cell) => make("td", {}, cell)));
}

function filter() {
  for (const each of $("elements").rows) {
    each.hidden = !folded(each.textContent).includes(folded($("filter").value.trim()));
  }
}

function mark(index) {
  for (const each of document.querySelectorAll("[data-index]")) {
    each.classList.toggle("chosen", Number(each.dataset.index) === index);
  }
}

function choose(index) {
  const element = view.screen.elements[index];
  const suggest = ({ selector, exact_step, intent, assertion }) => {
    mark(index);
    $("intent").value = intent ?? (element.interactive ? exact_step.split("\n")[0] : "");
    $("data").value = "";
    $("assertion").value = element.interactive ? "" : assertion;
    const unnamed = element.interactive && !intent && "No intent names it alone, or it cannot be used now.";
    say(
      panel("healed", `${element.role}: ${nameOf(element)}`, {
        Selector: selector,
        "Exact step": exact_step,
        Id: element.id,
        "Also called": element.aliases?.join(" · "),
        Link: element.link,
        Options: element.options?.join(" · "),
        Bounds: element.bounds.join(", "),
        Note: unnamed,
      }),
    );
  };
  ask("/suggest", suggest, { index });
}

function actionFacts(step) {
  return {
    Action: step.actions.map((action) => action.description).join("\n"),
    Why: step.error || step.actions.map((action) => action.reason).join("\n"),
    "Decided by": step.actions[0]?.rung,
    Nearest: step.candidates.join("\n"),
    "Exact steps that may fit": step.exact_steps.join("\n"),
    Interruption: step.interruptions.join("\n"),
    Warning: step.warnings.join("\n"),
  };
}

function plan(step) {
  const bounds = String(step.actions[0]?.bounds);
  const same = ({ bounds: own }) => String(own) === bounds;
  const { elements } = view.screen;
  const control = elements.findIndex((element) => element.interactive && same(element));
  mark(control < 0 ? elements.findIndex(same) : control);
  if (step.actions.length) return panel("passed", "A run would begin with this", actionFacts(step));
  if (!step.error) return panel("passed", "A run would need no action", actionFacts(step));
  return panel(step.status, "A run would not act", actionFacts(step));
}

function verdicts(step) {
  return step.assertions.map((each) =>
    panel(each.held ? "passed" : "failed", each.held ? "✓ Holds" : "✗ Does not hold", {
      Expected: each.expected,
      Actual: each.actual,
      Suggestion: each.suggestion,
      Note: each.note,
    }),
  );
}

function tried({ intent, assertion }) {
  mark(-1);
  const unjudged = assertion && !assertion.assertions.length;
  say(
    ...(intent ? [plan(intent)] : []),
    ...(unjudged ? [panel(assertion.status, "Not judged", { Why: assertion.error })] : []),
    ...(assertion ? verdicts(assertion) : []),
  );
}

function performed({ step, view: next }) {
  show(next);
  say(panel(step.status, `The step ${step.status === "blocked" ? "was " : ""}${step.status}`, actionFacts(step)), ...verdicts(step));
}

function added({ added: lines }) {
  const note = panel("passed", `Added to ${view.case}`, {});
  note.append(make("pre", {}, lines));
  say(note);
}

$("step").addEventListener("submit", (event) => {
  event.preventDefault();
  ask("/try", tried);
});
$("perform").addEventListener("click", ({ detail }) => detail < 2 && ask("/perform", performed));
$("add").addEventListener("click", ({ detail }) => detail < 2 && ask("/add", added));
$("look").addEventListener("click", () => ask("/look", show));
$("filter").addEventListener("input", filter);
document.addEventListener("click", ({ target }) => {
  const chosen = target.closest("[data-index]");
  if (chosen) choose(Number(chosen.dataset.index));
});
window.addEventListener("hashchange", () => ask("/look", show));
ask("/look", show);
