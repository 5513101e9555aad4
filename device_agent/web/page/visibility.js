// Works out whether an element is visible, now or after scrolling.
//
// A clip has two boxes: `reach`, which scrolling can bring on screen, and `view`, which
// is on screen. An element has one for its content in flow, and one each for absolutely positioned
// and fixed descendants, since those escape some of the boxes that clip.

const box = (left, top, right, bottom) => ({ left, top, right, bottom });
const areaOf = (rect) => Math.max(0, rect.right - rect.left) * Math.max(0, rect.bottom - rect.top);
const centreOf = (rect) => ({ x: (rect.left + rect.right) / 2, y: (rect.top + rect.bottom) / 2 });
const NOWHERE = box(0, 0, 0, 0);

function overlap(a, b) {
  return box(
    Math.max(a.left, b.left),
    Math.max(a.top, b.top),
    Math.min(a.right, b.right),
    Math.min(a.bottom, b.bottom),
  );
}

// More than the one pixel that text for screen readers is given.
function showsIn(rect, region) {
  const part = overlap(rect, region);
  return part.right - part.left > 1.01 && part.bottom - part.top > 1.01;
}

function viewport() {
  const { offsetLeft, offsetTop, width, height } = visualViewport;
  return box(offsetLeft, offsetTop, offsetLeft + width, offsetTop + height);
}

// The element whose overflow applies to the viewport instead of to itself.
function viewportOwner() {
  const root = document.documentElement;
  return getComputedStyle(root).overflow === "visible" ? (document.body ?? root) : root;
}

function pageClip() {
  const page = document.scrollingElement ?? document.documentElement;
  const owner = viewportOwner();
  const style = getComputedStyle(owner);
  const screen = box(0, 0, innerWidth, innerHeight);
  const reach = scrollExtent(page, screen, style);
  if (/hidden|clip/.test(style.overflowX))
    Object.assign(reach, { left: 0, right: page.clientWidth });
  const flow = { reach, view: viewport() };
  // A page that cannot scroll may be locked for a dialog, but a panel parked below it is hidden.
  if (/hidden|clip/.test(style.overflowY))
    flow.floating = { reach: overlap(reach, screen), view: flow.view };
  return { flow, absolute: flow, fixed: { reach: screen, view: flow.view }, owner };
}

function scrollExtent(element, rect, style) {
  const width = Math.max(element.scrollWidth, rect.right - rect.left);
  const height = Math.max(element.scrollHeight, rect.bottom - rect.top);
  const fromRight = style.direction === "rtl" || style.flexDirection === "row-reverse";
  const left = (fromRight ? rect.right - width : rect.left) - element.scrollLeft;
  const top =
    (style.flexDirection === "column-reverse" ? rect.bottom - height : rect.top) -
    element.scrollTop;
  return box(left, top, left + width, top + height);
}

function scrollAxes(element, style) {
  return {
    x: /auto|scroll/.test(style.overflowX) && element.scrollWidth > element.clientWidth + 1,
    y: /auto|scroll/.test(style.overflowY) && element.scrollHeight > element.clientHeight + 1,
  };
}

function narrowClip(sight, element, style, rect) {
  const clip = box(rect.left, rect.top, rect.right, rect.bottom);
  if (style.overflowX === "visible") Object.assign(clip, { left: -Infinity, right: Infinity });
  if (style.overflowY === "visible") Object.assign(clip, { top: -Infinity, bottom: Infinity });
  if (!showsIn(clip, sight.reach)) return { reach: NOWHERE, view: NOWHERE };
  const reach = overlap(sight.reach, clip);
  const scrolls = scrollAxes(element, style);
  if (scrolls.x || scrolls.y) {
    const { left, top, right, bottom } = scrollExtent(element, rect, style);
    Object.assign(reach, scrolls.x && { left, right }, scrolls.y && { top, bottom });
  }
  return { reach, view: overlap(sight.view, clip), scrollable: scrolls.x || scrolls.y };
}

function isClippedAway(style) {
  const edges = style.clip.match(/-?[\d.]+/g);
  const cut = edges?.length === 4 && (edges[1] - edges[3] <= 1 || edges[2] - edges[0] <= 1);
  return (
    (cut && /absolute|fixed/.test(style.position)) ||
    /^(inset\((50|100)%|circle\(0(px|%))/.test(style.clipPath)
  );
}

// The hidden back of a card that has not been turned over.
function facesAway(element, style) {
  if (style.backfaceVisibility !== "hidden") return false;
  let matrix = new DOMMatrix(style.transform);
  for (let each = parentOf(element); each; each = parentOf(each)) {
    const around = getComputedStyle(each);
    if (around.transformStyle !== "preserve-3d") break;
    matrix = new DOMMatrix(around.transform).multiply(matrix);
  }
  return matrix.m33 < 0;
}

// How an element is drawn, given its parent's `inner`. Null if nothing of it or in it is drawn.
function visibilityOf(element, outer) {
  const style = getComputedStyle(element);
  const display = style.display;
  if (display === "none") return null;
  if (display === "contents") {
    return {
      style,
      display,
      position: "static",
      rect: NOWHERE,
      sight: outer.flow,
      inner: outer,
      shown: false,
    };
  }
  if (style.opacity < 0.05 || isClippedAway(style) || facesAway(element, style)) return null;
  const rect = element.getBoundingClientRect();
  const position = style.position;
  const floats = position === "fixed" || position === "absolute";
  const onTop = floats && matches(element, ":modal, :popover-open");
  const around = onTop ? pageClip() : outer;
  const sight = floats ? (around[position].floating ?? around[position]) : around.flow;
  const clips = display !== "inline" && style.overflow !== "visible" && element !== outer.owner;
  const flow =
    clips && element !== document.documentElement ? narrowClip(sight, element, style, rect) : sight;
  const anchorsAll = style.transform !== "none";
  const inner = {
    flow,
    absolute: anchorsAll || position !== "static" ? flow : around.absolute,
    fixed: anchorsAll ? flow : around.fixed,
    owner: outer.owner,
  };
  const shown = style.visibility === "visible" && showsIn(rect, sight.reach);
  const sealed = style.contentVisibility === "hidden";
  return {
    style,
    display,
    position,
    rect,
    sight,
    inner,
    shown,
    sealed,
    scrollable: flow !== sight && flow.scrollable,
  };
}

// The same for an element on its own. `known` remembers the ancestors between calls.
function findVisibility(element, known = new Map()) {
  if (!known.has(element)) {
    const parent = parentOf(element);
    const above = parent ? findVisibility(parent, known) : { inner: pageClip() };
    const folded =
      parent?.localName === "details" && !parent.open && element.localName !== "summary";
    known.set(element, above && !above.sealed && !folded ? visibilityOf(element, above.inner) : null);
  }
  return known.get(element);
}

const textRange = document.createRange();

function rectsOf(node) {
  if (isElement(node)) return [...node.getClientRects()];
  textRange.selectNodeContents(node);
  return [...textRange.getClientRects()];
}

function opacityOf(colour) {
  return +(/^rgba\(.*, ([\d.]+)\)$|\/ ([\d.]+)\)$/.exec(colour)?.slice(1).find(Boolean) ?? 1);
}

// Where a text node shows, or null, given how its parent is drawn.
function textRect(node, { style, inner }) {
  if (style.visibility !== "visible") return null;
  if (opacityOf(style.color) === 0 && style.backgroundClip !== "text") return null;
  textRange.selectNodeContents(node);
  const rect = textRange.getBoundingClientRect();
  return showsIn(rect, inner.flow.reach) ? rect : null;
}

// How many characters at the end of a text lie outside the region, as behind an ellipsis.
function cutOff(node, rect, region) {
  if (rect.right <= region.right + 1 && rect.bottom <= region.bottom + 8) return 0;
  let [shown, hidden] = [0, node.length];
  while (shown < hidden) {
    const middle = (shown + hidden) >> 1;
    textRange.setStart(node, middle);
    textRange.setEnd(node, node.length);
    if ([...textRange.getClientRects()].some((each) => showsIn(each, region))) shown = middle + 1;
    else hidden = middle;
  }
  return [...tidy(node.data.slice(hidden))].length;
}
