// Finds a point at which a tap reaches a node of the last snapshot, and nothing else.

const STILLNESS_MS = 1000;
const TAP_POINTS = [
  [0.5, 0.5],
  [0.25, 0.5],
  [0.75, 0.5],
  [0.5, 0.25],
  [0.5, 0.75],
  [0.04, 0.5],
  [0.96, 0.5],
  [0.1, 0.15],
  [0.9, 0.85],
];

const laterItems = new Map(); // By handle: what an action has found since the last snapshot.

function currentItem(handle) {
  const item = laterItems.get(handle) ?? snapshotItems.get(handle);
  if (!item?.source.isConnected) throw new ActionError("moved", "the target is no longer on the page");
  let row = item.parent;
  while (row && row.role !== "ROW") row = row.parent;
  for (const [each, what] of [
    [item, "the target"],
    [row, "the target's row"],
  ]) {
    if (each?.wording !== undefined && each.wording !== signatureOf(each.source)) {
      throw new ActionError("moved", `${what} now says something else`);
    }
  }
  return item;
}

const isHiddenInput = (node) => node.localName === "input" && !findVisibility(node)?.shown;

// The node that is pressed for an item.
function surfaceOf({ source }) {
  const hidden = isHiddenInput(source);
  const surface = hidden ? pressAreaOf(source)?.element : findVisibility(elementOf(source)) && source;
  if (!surface) throw new ActionError("moved", "the target is no longer visible");
  return surface;
}

function boundsOf(node) {
  const rects = pressableRects(node);
  return rects.length ? rects.reduce(union) : NOWHERE;
}

// One for each line of a wrapped link, or its children's for an element with no box of its own.
function pressableRects(node) {
  const rects = rectsOf(node).filter((rect) => areaOf(rect) > 1);
  const mark = !rects.length && node.localName === "label" && markOf(node);
  if (mark) return [mark];
  return rects.length || !isElement(node)
    ? rects
    : [...childrenOf(node)]
        .filter((child) => isElement(child) || isText(child))
        .flatMap(pressableRects);
}

// The element itself, a label of it, or the one control that it labels.
function reaches(hit, element) {
  const label = closest(hit, (each) => each.localName === "label");
  // A label of nothing that is drawn over a field beside it is that field's placeholder.
  const standsIn =
    label && !label.control && element.localName === "input" && holds(parentOf(label), element);
  if (holds(element, hit) || label?.control === element || standsIn) return true;
  const wrapper = parentOf(element);
  return holds(wrapper, hit) && isHiddenInput(element) && pressAreaOf(element)?.element === wrapper;
}

function innerControl(hit, element) {
  // A press that opens a drop-down must not land on the cross of one of its tags.
  const clears = (each) => lookingAround && /remove|clear(?!fix|able)|close(?!d)|delete/i.test(attribute(each, "class") ?? "");
  const isControl = (each) =>
    clears(each) ||
    CONTROL_ROLES.has(roleOf(each)) || snapshotItems.get(handles.get(each))?.control;
  const control = closest(
    hit,
    (each) => each === element || (each.localName !== "label" && isControl(each)),
  );
  return control && control !== element && control !== element.control && !holds(control, element)
    ? control
    : null;
}

// `{point}`, or `{cover}` with the element in the way, or `{}` when it is out of view.
function findPoint(surface, element, { wholly = true, spread = false }) {
  // Text and transparent inputs have no look of their own.
  const view =
    (isElement(surface) && findVisibility(surface)?.sight.view) ||
    findVisibility(parentOf(surface))?.inner.flow.view;
  const inner = new Map();
  let cover = null;
  for (const rect of view ? pressableRects(surface) : []) {
    const part = overlap(rect, view);
    const enough =
      Math.min(rect.height / 2, 40) <= part.bottom - part.top &&
      Math.min(rect.width / 2, 40) <= part.right - part.left;
    if (!areaOf(part) || (wholly && !enough)) continue;
    for (const [across, down] of TAP_POINTS) {
      const point = {
        x: part.left + (part.right - part.left) * across,
        y: part.top + (part.bottom - part.top) * down,
      };
      const hit = elementAt(point.x, point.y);
      if (!hit) continue;
      if (!reaches(hit, element) && !passesPressOn(surface, hit)) {
        cover ??= hit;
        // A target half under a bar is better scrolled clear than pressed at its edge.
        if (wholly) return { cover };
      } else if (spread || !innerControl(hit, element)) return { point, hit };
      else if (!inner.has(innerControl(hit, element)))
        inner.set(innerControl(hit, element), { point, hit });
    }
  }
  // A wrapper that one control fills stands for that control.
  return inner.size === 1 && !cover
    ? [...inner.values()][0]
    : { cover: cover ?? [...inner.keys()][0] };
}

// Text and icons often let presses through to the control that they are in.
function passesPressOn(surface, hit) {
  const element = elementOf(surface);
  const passive =
    !CONTROL_ROLES.has(roleOf(element)) && getComputedStyle(element).pointerEvents === "none";
  return (
    passive && holds(hit, element) && hit !== document.body && hit !== document.documentElement
  );
}

function reveal(surface, block) {
  elementOf(surface).scrollIntoView({ block, inline: "nearest", behavior: "instant" });
  if (isElement(surface)) return;
  // A run of text may lie far from the middle of a tall parent.
  const { y } = centreOf(boundsOf(surface));
  if (y < 0 || y > innerHeight)
    scrollerOf(parentOf(surface), "y").scrollBy({ top: y - innerHeight / 2, behavior: "instant" });
}

const sameBox = (a, b) =>
  ["left", "top", "right", "bottom"].every((edge) => Math.abs(a[edge] - b[edge]) < 0.5);

// Something that never stops, such as a pulsing button, is pressed where it is.
async function untilStill(surface) {
  const deadline = native.now() + STILLNESS_MS;
  const moves = (animation) => holds(animation.effect.target, surface);
  for (let before = boundsOf(surface); native.now() < deadline;) {
    await nextFrame();
    const now = boundsOf(surface);
    if (sameBox(before, now) && !shortAnimations().some(moves)) return;
    if (runningAnimations().some((each) => moves(each) && remainingMs(each) === Infinity)) return;
    before = now;
  }
}

// A field's calendar or suggestions may lie over the rest of its form until the field is left.
function leaveFieldFor(element) {
  const field = focusedElement();
  if (field?.localName !== "input" || roleOf(field) !== "FIELD" || field === element) return false;
  const form = field.closest("dialog, [role=dialog]") ?? field.form;
  if (!form || !holds(form, element) || element.closest("[role=listbox]")) return false;
  field.blur();
  return true;
}

async function untilClear(surface, element, spread) {
  const deadline = native.now() + STILLNESS_MS;
  do await nextFrame();
  while (native.now() < deadline && !findPoint(surface, element, { spread }).point);
}

// The one point of something drawn. It was seen in a picture, so nothing may have moved since.
function findSpot(item, surface, element, [across, down]) {
  const rect = boundsOf(surface);
  if (!sameBox(item.rect, rect)) throw new ActionError("moved", "the drawing has moved");
  const point = {
    x: rect.left + (rect.right - rect.left) * across,
    y: rect.top + (rect.bottom - rect.top) * down,
  };
  const hit = elementAt(point.x, point.y);
  return hit && (reaches(hit, element) || overlays(hit, element)) ? { point, hit } : { cover: hit };
}

// Apps stack canvases, or lay a bare element over one to take its input.
function overlays(hit, element) {
  if (element.localName !== "canvas" || !sameBox(boundsOf(hit), boundsOf(element))) return false;
  const clear = !opacityOf(getComputedStyle(hit).backgroundColor) && !tidy(hit.textContent);
  return hit.localName === "canvas" || clear;
}

// Options: `spread` accepts a point on a control inside the target, `scroll` is "always" or
// "never", and `spot` is the only point that will do.
async function aimAt(handle, { spread = false, scroll = "", spot = null } = {}) {
  const item = currentItem(handle);
  const surface = surfaceOf(item);
  const element = elementOf(item.source);
  if (spot) {
    const found = findSpot(item, surface, element, spot);
    return { ...found, element: found.hit ?? element, surface };
  }
  const sliding = shortAnimations().some((animation) => holds(animation.effect.target, surface));
  const shifted =
    isElement(surface) && item.boxed && !sameBox(item.rect, surface.getBoundingClientRect());
  if (sliding || shifted) await untilStill(surface);
  let found = scroll === "always" ? {} : findPoint(surface, element, { spread });
  for (const block of scroll === "never" ? [] : ["center", "end", "start"]) {
    if (found.point) break;
    const before = boundsOf(surface);
    reveal(surface, block);
    if (inFlutter(element)) await flutterAnswered();
    if (scroll === "always" || !sameBox(before, boundsOf(surface))) await untilStill(surface);
    found = findPoint(surface, element, { spread });
  }
  if (!found.point) found = findPoint(surface, element, { spread, wholly: false });
  if (found.cover && scroll !== "never" && leaveFieldFor(element)) {
    await untilClear(surface, element, spread);
    found = findPoint(surface, element, { spread });
  }
  currentItem(handle); // It may have changed during the waits.
  return { ...found, element, surface };
}

function describeElement(element) {
  const key = keyOf(element)
    ? `#${keyOf(element)}`
    : element.classList[0]
      ? `.${element.classList[0]}`
      : "";
  const text = tidy(element.innerText).slice(0, 60).toWellFormed();
  return `<${element.localName}${key}>${text && ` “${text}”`}`;
}

function blocked(cover) {
  return new ActionError(
    "moved",
    cover
      ? `the target is covered by ${describeElement(cover)}`
      : "the target cannot be brought into view",
  );
}

// From the document's coordinates to those of the screen, or of the frame.
function onScreen({ x, y }) {
  return { x: x - visualViewport.offsetLeft, y: y - visualViewport.offsetTop };
}

// Where a point of a frame lies in this document, if the frame takes input there.
function throughFrame(handle, inside) {
  const frame = currentItem(handle).source;
  const { left, top, scale } = contentBox(frame);
  const point = { x: left + inside.x * scale, y: top + inside.y * scale };
  const hit = showsIn(box(point.x - 2, point.y - 2, point.x + 2, point.y + 2), viewport())
    ? elementAt(point.x, point.y)
    : null;
  if (hit !== frame) throw blocked(hit);
  return onScreen(point);
}
