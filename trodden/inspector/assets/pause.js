// Shows where a replayed case stands, and mends its step with the control that is pointed at.

function moved(answer) {
  show(answer);
  say();
}

function pauseHeading({ at, steps, red, saved }) {
  if (saved) return t("Every step has passed");
  if (red) return red.status === "blocked" ? t("Step {0} was blocked", at) : t("Step {0} failed", at);
  return t("Paused before step {0} of {1}", at, steps.length);
}

function savedFacts({ path, state, diff, warnings }) {
  const states = {
    recorded: t("Saved to {0}", path),
    updated: t("Saved to {0}", path),
    proposed: t("A heal waits for trodden accept."),
    unchanged: t("It needs no change."),
  };
  return [facts([[t("Script"), states[state]], [t("Warning"), warnings.join("\n")]]), diff && make("pre", {}, diff)];
}

function pausedRow(title, index) {
  const { at, red, mended } = view.pause;
  const number = index + 1;
  const tone = number === at && red ? red.status : number >= at ? "skipped" : mended.includes(number) ? "healed" : "passed";
  const again = button(title, () => ask("restart", moved, { at: number }), {
    title: t("Start again, and pause before this step"),
    lang: language(title),
  });
  return make("li", { class: tone, "aria-current": number === at && "step" }, again);
}

function showPause() {
  const { pause } = view;
  $("pause").hidden = !pause;
  if (!pause) return;
  const { red, saved, stuck, unmendable, pointed, mended } = pause;
  const advice = stuck || unmendable || t("Point at the control that this step means.");
  const unsaved = mended.length > 0 && t("The script is saved once every step has passed.");
  const held = Boolean(red || stuck || saved);
  $("pause").replaceChildren(
    panel(
      red?.status ?? (saved ? "passed" : "healed"),
      pauseHeading(pause),
      saved ? [] : [[t("Why"), red?.error], [t("Pointed at"), pointed.join("\n")], [t("Next"), t(advice)], [t("Note"), unsaved]],
      saved && savedFacts(saved),
    ),
    make("ol", { class: "progress" }, pause.steps.map(pausedRow)),
    make("div", { id: "mending" }),
    make(
      "div",
      { class: "buttons" },
      button(t("Take this step"), () => ask("step", moved), { disabled: held }),
      button(t("Go on"), () => ask("continue", moved), { disabled: held }),
      button(t("Start again"), () => ask("restart", moved)),
    ),
  );
}

function offerToMend(index, { text }) {
  const { stuck, unmendable, resumes, at } = view.pause;
  if (stuck || unmendable) return;
  const box = text !== null && make("input", { value: text, "aria-label": t("What to enter"), placeholder: t("What to enter") });
  const point = (request, then) => () => ask(request, then, { index, text: box ? box.value : "" });
  const name = nameOf(view.screen.elements[index]);
  $("mending").replaceChildren(
    make(
      "div",
      { class: "buttons" },
      box,
      button(t("Use “{0}” for step {1}, and go on", name, at), point("mend", moved), { id: "mend", class: "first" }),
      !resumes && button(t("Use it, and point at another"), point("point", show), { id: "point" }),
    ),
  );
}
