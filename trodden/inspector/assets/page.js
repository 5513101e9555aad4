// Shows each answer, and passes on what is pointed at.

function show(answer) {
  view = { ...view, ...answer };
  if (answer.screen) showScreen();
  showCase();
  showPause();
  showRecording();
}

function pointAt(index, event) {
  mark(index);
  if (view.recording) return event.detail < 2 && record(index, event);
  const then = (answer) => {
    suggested(index, answer);
    if (view.pause) offerToMend(index, answer);
  };
  ask("suggest", then, { index });
}

onPress($("look"), () => ask("look", show));
$("filter").addEventListener("input", filter);
document.addEventListener("click", (event) => {
  const chosen = event.target.closest("[data-index]");
  if (chosen) pointAt(Number(chosen.dataset.index), event);
});
window.addEventListener("hashchange", () => ask("look", show));
ask("look", show);
