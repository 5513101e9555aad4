// Watches a press arrive. If something has slipped between it and its target since it was aimed,
// the page never hears of it. Either way the driver is told when it is over.

const CLICK_FOLLOWS_MS = 60;
const PRESS_EXPIRES_MS = 5000;

let press = null;

function expectPress(element, surface) {
  const expected = (press = { element, surface, missed: null });
  native.setTimeout(() => press === expected && (press = null), PRESS_EXPIRES_MS);
}

function endPress(ended) {
  if (press !== ended) return;
  press = null;
  notify("pressed", ended.missed ? blocked(ended.missed).message : "");
}

function guardPress(event) {
  const current = press;
  if (!current || !event.isTrusted) return;
  if (event.type === "pointerdown") {
    const hit = elementAt(event.clientX, event.clientY);
    if (hit && !reaches(hit, current.element) && !passesPressOn(current.surface, hit))
      current.missed = hit;
  }
  if (current.missed) {
    event.stopImmediatePropagation();
    if (event.cancelable) event.preventDefault();
  }
  if (event.type === "click") endPress(current);
  if (event.type === "touchend") nextTask().then(() => event.defaultPrevented && endPress(current));
  if (/^pointer(up|cancel)/.test(event.type))
    native.setTimeout(() => endPress(current), CLICK_FOLLOWS_MS);
}

listen(
  window,
  "pointerdown pointerup pointercancel mousedown mouseup touchstart touchend click",
  guardPress,
  {
    capture: true,
    passive: false,
  },
);
