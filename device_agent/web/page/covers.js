// Finds the text that an opaque element hides, where neither scrolling nor waiting would clear it.
//
// Boxes and CSS's painting order decide, so that what is off screen is judged too. The browser's
// hit test may then overrule them, since a box need not fill its bounds.

const HIDDEN_SHARE = 0.9;
const OPAQUE = 0.93;
const BAND = 128; // Boxes are indexed by the horizontal bands of this height that they reach.
const TOASTS = `${LIVE_REGIONS}, [role=tooltip], [class*=toast i], [class*=snack i], [id*=toast i]`;
const POP_UPS = "[popover], dialog, [role=dialog], [role=menu], [role=listbox], [aria-busy=true]";

// The boxes that an element paints, as far as its style tells cheaply.
function paintOf(element, drawn) {
  const { style, rect, position } = drawn;
  drawn.background = style.backgroundColor;
  const floats = position === "absolute" || position === "fixed";
  const paints =
    opacityOf(drawn.background) >= OPAQUE ||
    element.localName === "img" ||
    (floats && (style.backgroundImage !== "none" || style.backdropFilter !== "none"));
  const boxes = paints ? [{ element, style, drawn, rect: overlap(rect, drawn.sight.reach) }] : [];
  if (position === "static" || !element.firstChild) return boxes;
  for (const pseudo of ["::before", "::after"]) {
    const own = getComputedStyle(element, pseudo);
    if (own.content === "none" || own.position !== "absolute" || own.transform !== "none") continue;
    if (own.display === "none" || own.visibility !== "visible") continue;
    const [x, y, width, height] = [own.left, own.top, own.width, own.height].map(parseFloat);
    const [left, top] = [rect.left + element.clientLeft + x, rect.top + element.clientTop + y];
    const part = overlap(box(left, top, left + width, top + height), drawn.inner.flow.reach);
    if (areaOf(part) > 0) boxes.push({ element, style: own, drawn, rect: part, pseudo });
  }
  return boxes;
}

function markObscured(runs, painted) {
  const bands = new Map();
  const bandOf = (y) => Math.floor(y / BAND);
  const wanted = new Set(runs.map((run) => bandOf(centreOf(run.rect).y)));
  for (const paint of painted) {
    const [first, last] = [bandOf(paint.rect.top), bandOf(paint.rect.bottom)];
    const reached = last - first < wanted.size ? range(first, last) : wanted;
    for (const band of reached) (bands.get(band) ?? bands.set(band, []).get(band)).push(paint);
  }
  const grounds = new Map();
  for (const run of runs) {
    if (run.node.covered) continue;
    const rect = overlap(run.rect, run.sight.reach);
    const holder = run.parentElement;
    const near = (bands.get(bandOf(centreOf(run.rect).y)) ?? []).filter(
      (paint) => showsIn(paint.rect, rect) && (paint.pseudo || !paint.element.contains(holder)),
    );
    // Summing is enough to rule out most, before any painting order is worked out.
    const enough = (paints) =>
      paints.reduce((sum, paint) => sum + areaOf(overlap(paint.rect, rect)), 0) >=
      areaOf(rect) * HIDDEN_SHARE;
    const covers = near.length && enough(near) ? coversOf(holder, rect, near) : [];
    if (covers.length && fillTogether(covers.map((cover) => cover.rect), rect)) {
      run.node.obscured = true;
      run.node.replaced = takesItsPlace(covers[0]);
    } else if (!near.length && blendsIn(holder, grounds)) {
      run.node.obscured = true;
    }
  }
}

const coversOf = (holder, rect, paints) =>
  paints.filter(
    (paint) => showsIn(paint.rect, rect) && hides(paint, holder, overlap(rect, paint.rect)),
  );

function fillTogether(covers, rect) {
  if (covers.some((cover) => fills(cover, rect))) return true;
  const along = (from, to, step, steps) => from + ((to - from) * (step + 0.5)) / steps;
  const points = range(0, 39).map((n) => ({
    x: along(rect.left, rect.right, n % 10, 10),
    y: along(rect.top, rect.bottom, Math.floor(n / 10), 4),
  }));
  const under = ({ x, y }) =>
    covers.some((each) => each.left <= x && x <= each.right && each.top <= y && y <= each.bottom);
  return points.filter(under).length >= points.length * HIDDEN_SHARE;
}

// Whether text has the very colour of a plain ground. `grounds` remembers those between calls.
function blendsIn(holder, grounds) {
  const groundOf = (element) => {
    if (!element) return "rgb(255, 255, 255)";
    if (!grounds.has(element)) {
      const style = getComputedStyle(element);
      const opacity = opacityOf(style.backgroundColor);
      const plain = style.backgroundImage === "none" && style.colorScheme === "normal";
      const through = plain && !opacity && style.position === "static" && !isItem(element);
      const own = plain && opacity === 1 ? style.backgroundColor : "";
      grounds.set(element, through ? groundOf(parentOf(element)) : own);
    }
    return grounds.get(element);
  };
  const style = getComputedStyle(holder);
  if (style.webkitTextFillColor !== groundOf(holder) || holder instanceof SVGElement) return false;
  return window === top && style.textShadow === "none" && style.webkitTextStrokeWidth === "0px";
}

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, step) => first + step);
const fills = (cover, rect) => areaOf(overlap(cover, rect)) >= areaOf(rect) * HIDDEN_SHARE;

function hides(paint, holder, rect) {
  if (!paint.pseudo && (paint.element.contains(holder) || holds(paint.element, holder)))
    return false;
  const [below, above] = branches(holder, paint.element);
  const styles = (elements) => elements.map((element) => getComputedStyle(element));
  const [under, over] = [styles(below), styles(above)];
  if (paint.pseudo) over.push(paint.style);
  const later = paint.pseudo && !above.length ? paint.pseudo === "::after" : follows(above, below);
  const onTop = (elements) => elements.some((each) => matches(each, ":modal, :popover-open"));
  if (onTop(below) || !(onTop(above) || paintsOver(above, over, below, under, later))) return false;
  if (!isSolid(paint, over) || above.some((each) => matches(each, TOASTS))) return false;
  return !scrollingClears(paint, rect, below, under, above, over) && !hitTestDenies(paint, holder, rect);
}

// The ancestors that two elements do not share, from the top down to each of them.
function branches(one, other) {
  const [ours, theirs] = [one, other].map((element) => {
    const path = [];
    for (let each = element; each; each = parentOf(each)) path.push(each);
    return path.reverse();
  });
  const shared = ours.findLastIndex((element, depth) => element === theirs[depth]) + 1;
  return [ours.slice(shared), theirs.slice(shared)];
}

const follows = ([one], [other]) =>
  !one || !other || Boolean(other.compareDocumentPosition(one) & Node.DOCUMENT_POSITION_FOLLOWING);

const isItem = (element) =>
  Boolean(element) && /flex|grid/.test(getComputedStyle(parentOf(element) ?? element).display);

// The z-index at which a branch is painted. Content in the flow lies between -1 and 0.
function stackLevel(elements, styles) {
  let level = -0.5;
  for (const [depth, style] of styles.entries()) {
    const positioned = style.position !== "static";
    if (style.zIndex !== "auto" && (positioned || isItem(elements[depth]))) return +style.zIndex;
    const context =
      /fixed|sticky/.test(style.position) ||
      style.opacity < 1 ||
      style.isolation === "isolate" ||
      [style.transform, style.translate, style.filter].some((each) => each !== "none");
    if (context) return 0;
    if (positioned) level = 0;
  }
  return level;
}

function paintsOver(above, over, below, under, later) {
  const [upper, lower] = [stackLevel(above, over), stackLevel(below, under)];
  if (upper !== lower) return upper > lower;
  // In the flow all text is painted over all backgrounds, but for boxes that are painted whole.
  const whole = (element, depth) =>
    element.localName === "img" || over[depth].display.startsWith("inline-") || isItem(element);
  return later && (upper !== -0.5 || above.some(whole));
}

function isSolid({ element, style, pseudo }, over) {
  const cut = (each) =>
    each.clipPath !== "none" ||
    each.maskImage !== "none" ||
    each.mixBlendMode !== "normal" ||
    each.backfaceVisibility === "hidden";
  if (over.some(cut) || over.reduce((all, each) => all * each.opacity, 1) < OPAQUE) return false;
  if (opacityOf(style.backgroundColor) >= OPAQUE) return style.backgroundClip !== "text";
  if (/blur\(([4-9]|\d\d)/.test(style.backdropFilter)) return true;
  if (element.localName === "img" && !pseudo) return isSolidPicture(element, style);
  const image = style.backgroundImage;
  const filling = /^auto|cover/.test(style.backgroundSize);
  return filling && /gradient|\.jpe?g\b/.test(image) && !/rgba|transparent| \/ /.test(image);
}

function isSolidPicture(image, style) {
  if (!image.naturalWidth || !/fill|cover/.test(style.objectFit)) return false;
  const sample = new OffscreenCanvas(8, 8).getContext("2d");
  sample.drawImage(image, 0, 0, 8, 8);
  try {
    return sample.getImageData(0, 0, 8, 8).data.every((value, at) => at % 4 < 3 || value > 240);
  } catch {
    return /\.jpe?g\b/i.test(image.currentSrc); // Another site's pixels cannot be read.
  }
}

function scrollingClears(paint, rect, below, under, above, over) {
  if ([...under, ...over].some((style) => style.position === "sticky")) return true;
  const scroller = (elements, styles) =>
    elements.find((each, depth) => Object.values(scrollAxes(each, styles[depth])).includes(true));
  if (scroller(above.slice(0, -1), over)) return true;
  const port = scroller(below, under);
  if (port && !fills(paint.rect, port.getBoundingClientRect())) return true;
  const pinned = (styles) => styles.some((style) => style.position === "fixed");
  if (pinned(under) === pinned(over)) return false;
  // The page may carry the text out from under the cover at either end of its travel.
  const around = parentOf(above[0] ?? paint.element) ?? document.documentElement;
  const page =
    closest(around, (each) => each !== document.body && scrollAxes(each, getComputedStyle(each)).y) ??
    document.scrollingElement ??
    document.documentElement;
  const travel = [page.scrollTop, page.scrollTop + page.clientHeight - page.scrollHeight];
  const swept = box(rect.left, rect.top + travel[1], rect.right, rect.bottom + travel[0]);
  const seen = overlap(swept, viewport());
  return areaOf(seen) - areaOf(overlap(seen, paint.rect)) > areaOf(rect) / 2;
}

function hitTestDenies({ element, style, pseudo }, holder, rect) {
  const { x, y } = centreOf(rect);
  const stack = holder.getRootNode().elementsFromPoint(x, y);
  const text = stack.indexOf(holder);
  if (text < 0 || pseudo || style.pointerEvents === "none") return false;
  if (element.getRootNode() !== holder.getRootNode() || element.closest("[inert]")) return false;
  return !stack.slice(0, text).includes(element);
}

// Content that was laid over it, unlike a veil, a menu or a bar, behind which it is still there.
function takesItsPlace({ element, pseudo }) {
  const floating = (each) => getComputedStyle(each).position === "fixed" || matches(each, POP_UPS);
  const text = pseudo ? "" : tidy(element.innerText);
  return text !== "" && !/(\.\.\.|…)$/.test(text) && !closest(element, floating);
}
