// Finds the list or calendar that a control has opened, wherever in the document it is drawn.

const POPUP_ROLES = "[role=listbox], [role=menu], [role=tree], [role=grid], [role=dialog]";
const DISABLED =
  "[aria-disabled=true], :disabled, [class*=disabled]:not([class*='disabled:'], [class*='disabled]'])";
const CONFIRMS = /^(ok|done|apply|confirm|确定|确认|完成)$/i;
const ANSWER_MS = 8000; // For one answer of the page.
const WORKING_MS = 20000; // For all the waiting and paging of one action.

const knownPopups = new WeakMap(); // By control: those that it has opened before.
let worked = null; // The control that the present action works, and the texts that showed before.

function beginWorking(control) {
  beginAction();
  worked = { control, frame: frameOf(control), before: new Set(visibleTexts.keys()) };
  worked.deadline = native.now() + WORKING_MS;
  if (!knownPopups.has(control)) knownPopups.set(control, new Set());
  lookingAround = true;
  return worked;
}

const isFloating = (element) => /absolute|fixed/.test(getComputedStyle(element).position);

function isOutlined(element) {
  const { borderBottomWidth, boxShadow, backgroundColor } = getComputedStyle(element);
  const painted =
    parseFloat(borderBottomWidth) > 0 || boxShadow !== "none" || opacityOf(backgroundColor);
  return Boolean(painted || element.querySelector(":scope > fieldset[aria-hidden]"));
}

// The box that a person takes for the control: a kit draws it around a bare input and its tags.
function frameOf(control) {
  for (let box = control, up = 0; box && box !== document.body && up < 6; up++) {
    const inputs = [...box.querySelectorAll("input, select")].filter((each) =>
      each.checkVisibility(),
    );
    if (inputs.filter((each) => findVisibility(each)?.shown).length > 1 || box.offsetHeight > 240)
      break;
    if (isOutlined(box)) return box;
    box = parentOf(box);
  }
  return control;
}

function shownTexts() {
  scanLater(document.documentElement);
  scanNodes();
  return [...visibleTexts.keys()].filter((text) => text.isConnected);
}

// The outermost layer around a node that is not also around the control.
function popupAround(node) {
  const { control, frame } = worked;
  let [layer, list] = [null, null];
  for (let each = elementOf(node); each && !holds(each, control); each = parentOf(each)) {
    if (isFloating(each)) layer = each;
    else if (matches(each, `${POPUP_ROLES}, ul, ol, table`)) list = each;
  }
  const popup = layer ?? list;
  if (!popup || !holds(frame, popup)) return layer ?? (list && isBeside(list) ? list : null);
  // What floats within the control's own box is its value or its placeholder.
  const [own, drawn] = [frame, popup].map((each) => each.getBoundingClientRect());
  return layer && areaOf(overlap(own, drawn)) < areaOf(drawn) / 2 ? popup : null;
}

// A list that does not float counts only if it says what it is, or hangs right under the control.
function isBeside(list) {
  const gap = list.getBoundingClientRect().top - worked.frame.getBoundingClientRect().bottom;
  const near = parentOf(list) === parentOf(worked.frame) && Math.abs(gap) < 24;
  return matches(list, "[role=listbox]") || (near && list.localName !== "table");
}

function declaredPopups({ control, frame }) {
  const holders = [control, frame, ...frame.querySelectorAll("[aria-controls], [aria-owns]")];
  const ids = holders.flatMap((each) =>
    ["aria-controls", "aria-owns"].flatMap((name) => attribute(each, name)?.split(/\s+/) ?? []),
  );
  return ids.map((id) => control.getRootNode().getElementById(id)).filter(Boolean);
}

// The text nodes that show in the control's pop-ups.
function popupTexts() {
  const popups = knownPopups.get(worked.control);
  const texts = shownTexts();
  const fresh = texts.filter((text) => !worked.before.has(text));
  for (const node of [...declaredPopups(worked), ...fresh]) {
    const popup = popupAround(node);
    if (popup) popups.add(popup);
  }
  return texts.filter((text) => closest(text, (each) => popups.has(each)));
}

const popupOf = (node) => closest(node, (each) => knownPopups.get(worked.control).has(each));

// Text nodes by the block that each is a line of.
function linesOf(texts) {
  const blockOf = (text) => closest(text, (each) => getComputedStyle(each).display !== "inline");
  return Map.groupBy(texts, blockOf);
}

const followsBreak = (text) =>
  (text.previousSibling ?? parentOf(text).previousSibling)?.localName === "br";

function lineText(texts) {
  const spaced = (text) =>
    followsBreak(text) ||
    (/^\s+$/.test(parentOf(text).previousSibling?.data ?? "") && !text.previousSibling);
  return tidy(texts.map((text) => (spaced(text) ? " " : "") + text.data).join(""));
}

// Lets the driver press an element that came after the last snapshot.
function pressable(element) {
  const handle = handleOf(element);
  laterItems.set(handle, { source: element, wording: signatureOf(element) });
  return handle;
}

// Until `found()` gives something, or the page has nothing left under way for this action.
async function whileBusy(found) {
  const deadline = Math.min(native.now() + ANSWER_MS, worked.deadline);
  for (;;) {
    await nextFrame();
    const result = found();
    const { open, debouncing } = describeActivity(latest);
    const busy = open.length || debouncing || timers.size || shortAnimations().length;
    if (result || native.now() > deadline) return result;
    if (!busy) return (await scrollNoticed(), found());
    await progress(50);
  }
}

async function answered() {
  await settle(Math.max(500, Math.min(ANSWER_MS, worked.deadline - native.now())));
  cause = "action";
}

// With events of the page's own making, where the driver's real ones will not do.
function clickOn(element, types = ["mousedown", "mouseup", "click"]) {
  const { x: clientX, y: clientY } = centreOf(element.getBoundingClientRect());
  const options = {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: window,
    clientX,
    clientY,
  };
  for (const type of types) element.dispatchEvent(new MouseEvent(type, options));
}

// Keeps what the list or calendar says, to tell it later from a dialog that the choice has opened.
function noteOffer(part) {
  const popup = popupOf(part);
  worked.offer = { popup, texts: popupTexts().filter((text) => holds(popup, text)) };
}

function stillOffered() {
  const { popup, texts = [] } = worked.offer ?? {};
  const said = new Set(texts.map((text) => text.data));
  return popupTexts().filter((text) => popup && holds(popup, text) && said.has(text.data));
}

// The button that a picker needs pressed before it hands its value over.
function confirmButton() {
  const own = (text) => worked.offer.texts.includes(text) && !holds(worked.option, text);
  const text = stillOffered().find(
    (each) => own(each) && CONFIRMS.test(each.data.replace(/\s/g, "")),
  );
  return text ? pressable(parentOf(text)) : 0;
}

// Whether it is still open after the focus has left it.
async function leavePopup() {
  const floating = () => stillOffered().length > 0 && isFloating(worked.offer.popup);
  if (!floating()) return false;
  focusedElement()?.blur();
  await answered();
  if (!floating()) return false;
  // Others close at a press outside. This one lands on nothing, and stays within any dialog.
  const outside = parentOf(closest(worked.frame, (each) => !parentOf(each)?.closest("label")));
  if (outside) clickOn(outside, ["mousedown", "mouseup"]);
  await answered();
  return floating();
}
