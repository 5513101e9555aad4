// Tells the driver what a person does, with the document as it was before the page heard of it.
// Only a press with Alt, which asks for a check, is kept from the page.

const DRAG_PIXELS = 12;
const TAKES_NO_TEXT = /^(checkbox|radio|file|range|button|submit|reset|image)$/;
const STEPS_BY_ARROWS = /^(number|range|date|time|datetime-local|month|week)$/;
const EDITING_CHORDS = /^(ctrl|meta)\+(shift\+)?[acvxyz]$/;
const BROWSER_CHORDS = /^(ctrl|meta)\+(shift\+)?[lrtw]$/;
const KEY_WORDS = { " ": "space", ArrowUp: "up", ArrowDown: "down" };

const passwordFields = new WeakSet(); // Also those that now show what they hold.
let ownReading = "";
let before = null; // The latest gesture's reading, with its items.
let latestInput = {}; // The latest press or key, which a later event may amend.
let editing = null;
let hovered = null;

function readNow() {
  const reading = (ownReading = snapshot(false));
  lastSnapshot = ""; // The driver's own last reading is another.
  const items = [...snapshotItems.values()];
  for (const { source } of items) if (source.type === "password") passwordFields.add(source);
  return { reading, items };
}

// The innermost item that is this element, holds it, or is its text at this point.
function handleAt(items, element, point) {
  const under = ({ rect }) =>
    point && rect.left <= point.x && point.x <= rect.right && rect.top <= point.y && point.y <= rect.bottom;
  const bySource = new Map(items.map((item) => [item.source, item]));
  const text = [...childrenOf(element)].find((node) => isText(node) && bySource.has(node) && under(bySource.get(node)));
  const source = text ?? closest(element, (each) => bySource.has(each));
  return source ? handleOf(source) : 0;
}

function tell(gesture, element, { point, seen, to } = {}) {
  if (!gesture.amends) before = seen ?? readNow();
  notify("gesture", {
    gesture: { kind: "KIND_ACTION", ...gesture },
    reading: gesture.amends ? "" : before.reading,
    node: element ? handleAt(before.items, element, point) : 0,
    to: to ? handleAt(before.items, to) : 0,
  });
}

function textFieldOf(element) {
  if (!element) return null;
  if (element.isContentEditable) return codeEditorAround(element) ?? closest(element, isEditor) ?? element;
  const input = element.localName === "input" && !TAKES_NO_TEXT.test(element.type);
  return input || element.localName === "textarea" ? (codeEditorAround(element) ?? element) : null;
}

const textIn = (field) => (codeEditorAround(field) ? codeOf(field) : (field.value ?? field.innerText.trim()));

function beginEditing(field, text) {
  if (editing?.field === field) return;
  editing = { field, text, seen: readNow() };
}

function tellEditing() {
  const text = editing?.field.isConnected ? textIn(editing.field).toWellFormed() : editing?.text;
  if (!editing || text === editing.text) return;
  const { field, seen, told: amends } = editing;
  const action = { input_text: { text, clear_first: true } };
  tell({ action, amends, secret: passwordFields.has(field) }, field, { seen });
  Object.assign(editing, { text, told: true });
  latestInput = {};
}

// A mask or an editor sets the text itself, after the event. What empties a field later is the app.
function tellEditingSoon() {
  const current = editing;
  nextFrame().then(() => editing === current && textIn(current.field) && tellEditing());
}

// A menu that the mouse has opened has to be opened in a replay too.
function tellHover(element, seen) {
  const shown = new Set(hovered?.seen.items.map((item) => item.source));
  const control = seen.items.findLast((item) => item.control && holds(item.source, element));
  if (hovered && control && !shown.has(control.source))
    tell({ action: { hover: {} } }, hovered.element, { seen: hovered.seen });
  hovered = null;
}

const targetOf = (event) => elementAt(event.clientX, event.clientY) ?? event.composedPath()[0];
const pointOf = (event) => ({ x: event.clientX, y: event.clientY });

function onScrollBar(event, element) {
  const scrolls = element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
  const outside = event.offsetX >= element.clientWidth || event.offsetY >= element.clientHeight;
  return element === document.documentElement || (scrolls && element.clientWidth > 0 && outside);
}

const personsEvents = {
  pointerdown(event) {
    const hit = targetOf(event);
    const point = pointOf(event);
    latestInput = { checking: event.altKey };
    if (event.altKey) {
      editing = null;
      tell({ kind: event.shiftKey ? "KIND_CHECK_LIST" : "KIND_CHECK" }, hit, { point });
      const outline = "3px solid #e5007d";
      return void hit.animate({ outline: [outline, outline] }, 400);
    }
    if (onScrollBar(event, hit) || closest(hit, (each) => each.localName === "select")) return;
    if (editing && textFieldOf(hit) === editing.field) return;
    editing = null;
    const seen = readNow();
    const labelled = closest(hit, (each) => matches(each, "a, button, label"))?.control;
    const element = seen.items.some((item) => item.source === labelled) ? labelled : hit;
    tellHover(element, seen);
    tell({ action: event.button === 2 ? { right_click: {} } : { tap: {} } }, element, { point, seen });
    latestInput = { element, point };
  },

  pointerup(event) {
    const { element, point } = latestInput;
    const far = point && Math.hypot(event.clientX - point.x, event.clientY - point.y) > DRAG_PIXELS;
    const selecting = far && (textFieldOf(element) || !getSelection().isCollapsed);
    if (far && !selecting && element.type !== "range") personsEvents.drop(event);
  },

  drop(event) {
    const { element, point } = latestInput;
    // What is being dragged may itself lie under the pointer.
    const apart = (each) => !holds(element, each) && !holds(each, element);
    const known = (each) => apart(each) && before.items.some((item) => item.source === each);
    const to = point && document.elementsFromPoint(event.clientX, event.clientY).find(known);
    if (to) tell({ action: { drag: {} }, amends: true }, element, { point, to });
  },

  pointerover(event) {
    const opens = (item) => item.node.state?.hover_shows && holds(elementOf(item.source), targetOf(event));
    const owner = [...snapshotItems.values()].find(opens);
    if (!owner || elementOf(owner.source) === hovered?.element) return;
    // The menu shows by now, so only an earlier reading tells what the mouse has brought.
    const seen = { reading: lastSnapshot || ownReading, items: [...snapshotItems.values()] };
    hovered = { element: elementOf(owner.source), seen };
  },

  // Enter and Space press a button, or a form's own, through a click.
  click(event) {
    const { key } = latestInput;
    const element = event.composedPath()[0];
    if (!key || !before.items.some((item) => item.source === element)) return;
    latestInput = {};
    tell({ action: { tap: {} }, amends: true }, element);
  },

  dblclick(event) {
    const { element, point } = latestInput;
    if (point && !textFieldOf(element) && nearestListener(targetOf(event), ["dblclick"]))
      tell({ action: { double_tap: {} }, amends: true }, element, { point });
  },

  keydown(event) {
    if (event.isComposing || event.repeat || !event.key) return;
    const focused = focusedElement();
    const field = textFieldOf(focused);
    const held = ["ctrl", "alt", "shift", "meta"].filter((name) => event[`${name}Key`]);
    const key = [...held, KEY_WORDS[event.key] ?? event.key.toLowerCase()].join("+");
    const chord = (event.ctrlKey || event.metaKey) && !event.altKey && /\+([!-~]|enter)$/.test(key);
    const oneLine = field?.localName === "input";
    const control = focused !== document.body && !field && !matches(focused, "select, [type=range]");
    const commands = {
      escape: true,
      enter: oneLine || control,
      space: control,
      up: control || (oneLine && !STEPS_BY_ARROWS.test(field.type)),
    };
    latestInput = {};
    if (chord ? !EDITING_CHORDS.test(key) && !BROWSER_CHORDS.test(key) : commands[key === "down" ? "up" : key]) {
      editing = null;
      tell({ action: { press_key: { key } } }, focused === document.body ? null : focused);
      latestInput = { key };
    } else if (field && /^(.|Backspace|Delete|Enter)$/u.test(event.key)) {
      beginEditing(field, textIn(field));
      tellEditingSoon();
    }
  },

  input(event) {
    const element = event.composedPath()[0];
    const field = textFieldOf(element);
    if (field) {
      beginEditing(field);
      if (!codeEditorAround(field)) tellEditing();
      return tellEditingSoon();
    }
    const actions = {
      "select-one": () => ({ select: { option: tidy(element.selectedOptions[0]?.label) } }),
      range: () => ({ set_slider: { value: element.value } }),
      file: () => ({ upload: { file: element.files[0]?.name } }),
    };
    if (element.localName === "select" || actions[element.type]) editing = null;
    for (const { label } of element.type === "select-multiple" ? element.selectedOptions : [])
      tell({ action: { select: { option: tidy(label) } } }, element);
    if (!actions[element.type]) return;
    // The press that opened a file chooser, or that took hold of a slider, is a part of this.
    const pressed = latestInput.chooser === element ? (latestInput.element ?? element) : element;
    tell({ action: actions[element.type](), amends: latestInput.element === pressed }, pressed);
    latestInput = element.type === "file" ? {} : { element };
  },
};

function keepFromPage(event) {
  if (!event.isTrusted || !latestInput.checking) return;
  event.stopImmediatePropagation();
  event.preventDefault();
}

for (const [type, hear] of Object.entries(personsEvents))
  listen(window, type, (event) => event.isTrusted && hear(event));
listen(window, "click", (event) => {
  if (event.composedPath()[0].type === "file") latestInput.chooser = event.composedPath()[0];
});
listen(window, "pageshow", readNow);
listen(window, "pointerdown pointerup mousedown mouseup click dblclick", keepFromPage, { capture: true });

const asksToLeave = (original, self, args) => {
  notify("leaving");
  return Reflect.apply(original, self, args);
};
for (const name of ["back", "forward", "go"]) wrap(History.prototype, name, asksToLeave);
wrap(window, "close", asksToLeave);
