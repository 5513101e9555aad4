// Records which input events each element listens for, to find controls that have no role.

const INPUT_EVENT =
  /^(click|dblclick|tap|scroll|focus|(mouse|pointer)(down|up|enter)|mouseover|touch(start|end)|key(down|up|press))$/;
const PRESS_EVENTS = [
  "click",
  "dblclick",
  "tap",
  "mousedown",
  "mouseup",
  "pointerdown",
  "pointerup",
  "touchend",
];
const listened = new WeakMap();

wrap(EventTarget.prototype, "addEventListener", (original, self, args) => {
  const target = self ?? window;
  if (typeof args[0] === "string" && INPUT_EVENT.test(args[0])) {
    if (!listened.has(target)) listened.set(target, new Set());
    listened.get(target).add(args[0]);
  }
  return Reflect.apply(original, target, args);
});

function listensFor(target, types) {
  const known = listened.get(target);
  return types.some((type) => known?.has(type) || target[`on${type}`]);
}

function listensForPress(element) {
  return element.onclick || (listened.has(element) && listensFor(element, PRESS_EVENTS));
}

// The element, or what it bubbles to first, that listens for one of these.
function nearestListener(element, types) {
  const listens = (target) => listensFor(target, types);
  return closest(element, listens) ?? [document, window].find(listens);
}

// "touch" or "mouse" for a widget that follows only that one, otherwise "".
function pointerFollowed(element) {
  if (closest(element, (each) => attribute(each, "draggable") === "true")) return "mouse";
  const widget = nearestListener(element, ["touchstart", "mousedown", "pointerdown"]);
  if (!widget || listensFor(widget, ["pointerdown"])) return "";
  const touch = listensFor(widget, ["touchstart"]);
  return touch === listensFor(widget, ["mousedown"]) ? "" : touch ? "touch" : "mouse";
}
