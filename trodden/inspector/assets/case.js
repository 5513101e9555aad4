// Lists the steps of the case, and edits, moves and removes them.

function stepRow(lines, at, all) {
  const change = (words, label, request, values, disabled = false) =>
    button(words, () => ask(request, changed, { at, ...values }), { "aria-label": label, title: label, disabled });
  const row = make("li", {}, make("pre", { lang: language(lines) }, lines));
  row.append(
    make(
      "div",
      { class: "buttons" },
      button(t("Edit"), () => edit(row, lines, at), { "aria-label": t("Edit step {0}", at + 1) }),
      change("↑", t("Move step {0} up", at + 1), "move", { to: at - 1 }, at === 0),
      change("↓", t("Move step {0} down", at + 1), "move", { to: at + 1 }, at === all.length - 1),
      change("✕", t("Remove step {0}", at + 1), "remove"),
    ),
  );
  return row;
}

function edit(row, lines, at) {
  const box = make("textarea", { "aria-label": t("Step {0}", at + 1), spellcheck: "false" }, lines);
  const { version, steps } = view.case;
  row.replaceChildren(
    box,
    make(
      "div",
      { class: "buttons" },
      button(t("Save"), () => ask("edit", changed, { at, version, lines: box.value })),
      button(t("Cancel"), () => row.replaceWith(stepRow(lines, at, steps))),
    ),
  );
  box.focus();
}

function changed(answer) {
  delete $("steps").dataset.version;
  show(answer);
  say();
}

function showCase() {
  const { path, steps = [], problem, undoable, version } = view.case ?? {};
  $("case").hidden = !view.case;
  $("add").disabled = !view.case;
  $("no-case").hidden = Boolean(view.case);
  $("path").textContent = path ?? "";
  $("undo").disabled = !undoable;
  $("case-note").textContent = problem || (steps.length ? "" : t("It has no steps yet."));
  // A step that is being edited stays open while the file is the same.
  if ($("steps").dataset.version !== version) $("steps").replaceChildren(...steps.map(stepRow));
  $("steps").dataset.version = version;
}

onPress($("undo"), () => ask("undo", changed));
