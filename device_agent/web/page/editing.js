// Gets fields ready for typing, and sets the values that cannot be typed.

const PICKED_TYPES = /^(date|time|datetime-local|month|week|color|range)$/;
const FORMATS = {
  date: "2031-12-24",
  time: "18:30",
  "datetime-local": "2031-12-24T18:30",
  month: "2031-12",
  week: "2031-W52",
  color: "#336699",
};
const setValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set;

// The element itself, the control that it labels, or the only one inside it.
function controlFor(element, selector) {
  if (matches(element, selector)) return element;
  const inside = element.control
    ? [element.control]
    : [...(shadowOf(element) ?? element).querySelectorAll(selector)];
  return inside.length === 1 && inside[0].matches(selector) ? inside[0] : null;
}

function usable(control, what) {
  if (!control) throw new ActionError("refused", `the target is not ${what}`);
  if (control.matches(":disabled")) throw new ActionError("refused", "the target is disabled");
  if (control.readOnly) throw new ActionError("refused", "the target is read-only");
  return control;
}

function announce(control) {
  control.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  control.dispatchEvent(new Event("change", { bubbles: true }));
}

// A field need not take the press itself: a placeholder or an icon may be drawn over it.
async function reachField(handle) {
  const { point, cover, element } = await aimAt(handle, { spread: true });
  const wrapper = parentOf(parentOf(element) ?? element) ?? element;
  const decoration =
    cover &&
    holds(wrapper, cover) &&
    areaOf(cover.getBoundingClientRect()) < 4 * areaOf(boundsOf(element));
  if (!point && !decoration) throw blocked(cover);
  return element;
}

function typedField(element) {
  const typed =
    "textarea, [contenteditable]:not([contenteditable=false]), input:not([type=hidden], [type=checkbox], [type=radio], [type=file], [type=button], [type=submit], [type=reset], [type=image])";
  return usable(
    element.isContentEditable ? element : controlFor(element, typed),
    "a field that takes text",
  );
}

const plainText = (node) => node.textContent.replaceAll("\u00a0", " ");

// All of a field's text, for replacing a piece of it.
async function heldText(handle) {
  const element = handle ? await reachField(handle) : focusedElement();
  if (codeEditorAround(element)) {
    const text = wholeCodeOf(codeEditorAround(element));
    if (text === null) throw new ActionError("refused", "the editor does not give all of its text");
    return { text, rich: false };
  }
  const field = typedField(element);
  const rich = field.isContentEditable;
  return { text: rich ? plainText(field) : valueOf(field), rich };
}

function selectPiece(field, piece) {
  const start = plainText(field).indexOf(piece);
  if (start < 0) throw new ActionError("refused", "the field does not hold that text");
  const range = new Range();
  const texts = document.createTreeWalker(field, NodeFilter.SHOW_TEXT);
  for (let at = 0; at < start + piece.length; at += texts.currentNode.length) {
    const node = texts.nextNode();
    if (at <= start && start < at + node.length) range.setStart(node, start - at);
    range.setEnd(node, Math.min(node.length, start + piece.length - at));
  }
  getSelection().removeAllRanges();
  getSelection().addRange(range);
}

// Says how the driver is to enter the text: "keys", "insert", "paste", "delete", or "" if nothing is left to do.
async function beginTyping(handle, text, { replace, secret, piece }) {
  const element = handle ? await reachField(handle) : focusedElement();
  if (codeEditorAround(element)) return beginCoding(codeEditorAround(element));
  const field = typedField(element);
  beginAction();
  if (secret && field.type !== "password")
    field.style.setProperty("-webkit-text-security", "disc", "important");
  if (inFlutter(field)) await focusInFlutter(field);
  field.focus({ preventScroll: true });
  if (PICKED_TYPES.test(field.type)) return pick(field, text);
  if (
    !holds(focusedElement(), field) ||
    (focusedElement() === document.body && !document.body.isContentEditable)
  ) {
    throw new ActionError("refused", "the field does not keep the focus");
  }
  const empty = valueOf(field) === "" && !field.validity?.badInput;
  if (piece) selectPiece(field, piece);
  else if (field.isContentEditable) getSelection().selectAllChildren(field);
  else field.select();
  if (!replace && !empty) getSelection().modify("move", "forward", "documentboundary");
  if (!text) return replace && !empty ? "delete" : "";
  if (field.isContentEditable && text.includes("\n")) return "insert";
  const overflows = field.maxLength === 1 && text.length > 1; // One box of a code, which hands on to the next.
  return overflows || nearestListener(field, ["keydown", "keyup", "keypress"]) ? "keys" : "insert";
}

function pick(field, text) {
  const before = field.value;
  const wanted = text.trim();
  setValue.call(field, wanted);
  if (
    wanted &&
    (field.value === "" || (/color|range/.test(field.type) && field.value !== wanted.toLowerCase()))
  ) {
    setValue.call(field, before);
    const takes = FORMATS[field.type]
      ? `a value such as ${FORMATS[field.type]}`
      : "a number on its scale";
    throw new ActionError("refused", `a ${field.type} field takes ${takes}`);
  }
  announce(field);
  return "";
}

async function focusOn(handle) {
  const element = await reachField(handle);
  beginAction();
  if (codeEditorAround(element)) return inputOf(codeEditorAround(element))?.focus();
  closest(
    element,
    (each) => each.tabIndex >= 0 || each.isContentEditable || attribute(each, "tabindex"),
  )?.focus({ preventScroll: true });
}

// Whether the target is a file input, whose chooser is now opening.
function openChooser(handle) {
  const input = controlFor(elementOf(currentItem(handle).source), "input[type=file]");
  if (!input) return false;
  beginAction();
  usable(input).click();
  return true;
}
