// While recording, pointing at the picture uses a control or adds a check.

let entering = null;

function recorded(answer) {
  show(answer);
  $("entry").hidden = true;
  $("text").value = "";
  say(...(answer.error ? [panel("failed", t("The step failed"), [[t("Why"), answer.error]])] : []));
}

function record(index, { altKey, shiftKey }) {
  const element = view.screen.elements[index];
  const chosen = altKey ? (shiftKey ? "count" : "check") : document.querySelector("[name=pointing]:checked").value;
  const request = chosen || (element.interactive ? "use" : "check");
  if (chosen || request !== "use" || !view.recording.inputs.includes(index)) return ask(request, recorded, { index });
  entering = { index, seen: view.number };
  $("entry").hidden = false;
  $("entry-name").textContent = nameOf(element);
  $("text").type = view.recording.passwords.includes(index) ? "password" : "text";
  $("text").value = "";
  $("options").replaceChildren(...(element.options ?? []).map((value) => make("option", { value })));
  $("text").focus();
}

function showRecording() {
  $("recording").hidden = $("recorded").hidden = !view.recording;
  $("step").hidden = Boolean(view.recording);
  const steps = view.recording?.steps ?? [];
  $("recorded").replaceChildren(...steps.map((lines) => make("li", {}, make("pre", { lang: language(lines) }, lines))));
  $("forget").disabled = $("finish").disabled = !steps.length;
}

function finished() {
  for (const control of document.querySelectorAll("button, input")) control.disabled = true;
  say(panel("passed", t("Recording has ended"), [[t("Next"), t("The terminal says whether {0} replays.", view.recording.path)]]));
}

$("entry").addEventListener("submit", (event) => {
  event.preventDefault();
  ask("use", recorded, { ...entering, text: $("text").value });
});
for (const each of document.querySelectorAll("[data-button]"))
  onPress(each, () => ask("press", recorded, { button: each.dataset.button }));
onPress($("forget"), () => ask("undo", recorded));
onPress($("finish"), () => ask("finish", finished));
