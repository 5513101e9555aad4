// Finds dialogs, and what lies covered beneath them or beneath a page stacked on top.
//
// A sheet is a positioned element that takes input over nearly all of the screen. What it covers
// is asked of the browser's hit test, once for each positioned element that has content.

const SHEET_SHARE = 0.8;

function markLayers(items) {
  const screen = viewport();
  const sheets = items.filter((item) => isSheet(item, screen));
  const declared = items.filter((item) => item.dialog && (item.hasText || item.controls));
  const dialogs = [];
  const coats = []; // Where sheets have covered all beneath them, other sheets too.
  for (const sheet of sheets.toReversed()) {
    const part = overlap(sheet.rect, screen);
    if (sheet.node.covered && coats.some((coat) => areaOf(overlap(coat, part)) >= areaOf(part)))
      continue;
    const { beneath, above } = splitBy(sheet, items, screen);
    if (!beneath.length) continue;
    const own = declared.findLast(
      (item) => within(item, sheet) || within(sheet, item) || above.includes(item),
    );
    const opacity = Math.max(...sheets.filter((each) => within(each, sheet)).map(sheetOpacity));
    const panel = own ?? (opacity < 1 ? panelOf(sheet, above, opacity) : null);
    // A clear sheet with no panel only catches the tap that closes a menu, or waits with a toast.
    if (!panel && opacity === 0) continue;
    for (const item of beneath) item.node.covered = true;
    coats.push(part);
    if (panel) dialogs.push(panel);
  }
  const modal = topModal(
    declared.filter((item) => !item.node.covered),
    screen,
  );
  if (modal && !dialogs.includes(modal)) {
    coverAround(modal, items);
    dialogs.push(modal);
  }
  for (const item of items) if (isDrawer(item, screen)) coverBehindDrawer(item, items, screen);
  coverContainers(items);
  for (const dialog of dialogs) {
    const nested = dialogs.some(
      (other) => other !== dialog && within(other, dialog) && !other.node.covered,
    );
    if (!dialog.node.covered && !nested) dialog.node.window = "WINDOW_APP_DIALOG";
  }
}

// A point on a backdrop or on the page's own background, where a press reaches nothing else.
function pointOutside() {
  const screen = viewport();
  const shares = [0.97, 0.03, 0.5, 0.75, 0.25];
  const points = shares.flatMap((across) =>
    shares.map((down) => ({
      x: screen.left + across * (screen.right - screen.left),
      y: screen.top + down * (screen.bottom - screen.top),
    })),
  );
  return points.find(({ x, y }) => {
    const hit = elementAt(x, y);
    if (!hit || matches(hit, "iframe, canvas, video, img, textarea, [contenteditable]")) return false;
    const rect = hit.getBoundingClientRect();
    const onItsBackdrop = x < rect.left || x > rect.right || y < rect.top || y > rect.bottom;
    const fills = areaOf(overlap(rect, screen)) >= areaOf(screen) * SHEET_SHARE;
    const acts = hit.closest("form, button, a[href]:not([href^='#']), [role=link]");
    return (onItsBackdrop && matches(hit, "dialog, html")) || (fills && !acts);
  });
}

function within(item, ancestor) {
  return item.index >= ancestor.index && item.index < ancestor.end;
}

const isContent = (item) =>
  Boolean(item.node.text || item.node.surface) ||
  item.control ||
  item.frame ||
  item.role === "IMAGE";
const isPositioned = (item) => item.position !== undefined && item.position !== "static";

function isSheet(item, screen) {
  if (!item.boxed || !/fixed|absolute/.test(item.position) || item.style.pointerEvents === "none")
    return false;
  if (areaOf(overlap(item.rect, screen)) < areaOf(screen) * SHEET_SHARE) return false;
  // One that scrolls away with a longer page is a banner.
  const { reach } = item.sight;
  return (
    item.position === "fixed" ||
    item.rect.bottom - item.rect.top >= (reach.bottom - reach.top) * SHEET_SHARE
  );
}

function sheetOpacity({ source, style, children, rect }) {
  const filling = children.filter(
    (child) => child.style && areaOf(overlap(child.rect, rect)) >= areaOf(rect) * 0.95,
  );
  const veiled =
    style.backdropFilter !== "none" ||
    style.backgroundImage !== "none" ||
    source.localName === "iframe";
  const painted = [style, getComputedStyle(source, "::before")].map((each) =>
    opacityOf(each.backgroundColor),
  );
  return Math.max(...painted, veiled ? 0.5 : 0, ...filling.map(sheetOpacity)) * style.opacity;
}

// The items outside a sheet, as those drawn beneath it and those drawn above it.
function splitBy(sheet, items, screen) {
  const layerOf = (item) => (!item || isPositioned(item) ? item : layerOf(item.parent));
  const outside = items.filter((item) => !within(item, sheet) && !within(sheet, item));
  const verdicts = new Map();
  for (const item of outside) {
    const layer = layerOf(item);
    if (!isContent(item) || verdicts.has(layer)) continue;
    const part = overlap(overlap(item.rect, item.sight.view), screen);
    if (showsIn(part, sheet.rect))
      verdicts.set(layer, liesBeneath(item, layer, sheet, centreOf(overlap(part, sheet.rect))));
  }
  const anyBeneath = [...verdicts.values()].includes(true);
  const isBeneath = (layer) => {
    if (verdicts.has(layer)) return verdicts.get(layer);
    if (layer && showsIn(layer.rect, screen) && !showsIn(layer.rect, sheet.rect)) return false;
    return layer ? isBeneath(layerOf(layer.parent)) : anyBeneath;
  };
  const beneath = anyBeneath ? outside.filter((item) => isBeneath(layerOf(item))) : [];
  // A panel is above if its content is, even where that content is positioned in its own right.
  const above = new Set();
  for (const item of outside) {
    if (!isContent(item) || isBeneath(layerOf(item))) continue;
    for (let each = item; each && !within(sheet, each); each = each.parent) above.add(each);
  }
  return { beneath: beneath.filter((item) => !above.has(item)), above: [...above] };
}

function liesBeneath(item, layer, sheet, { x, y }) {
  const element = elementOf(item.source);
  const stackIn = (root) => root.elementsFromPoint(x, y);
  const stack = [element, sheet.source]
    .map((each) => stackIn(each.getRootNode()))
    .reduce((a, b) => (b.includes(element) ? b : a));
  const sheetAt = stack.findIndex(
    (each) =>
      each === sheet.source ||
      (shadowOf(each) && holds(each, sheet.source) && !holds(each, element)),
  );
  const itemAt = stack.findIndex(
    (each) => holds(element, each) || (layer && !within(sheet, layer) && each === layer.source),
  );
  if (sheetAt < 0) return false;
  if (itemAt >= 0) return itemAt > sheetAt;
  // It takes no input, as a toast or an inert page, so the hit test cannot place it.
  const level = (each) => parseInt(each.style.zIndex) || 0;
  let top = null;
  for (let each = layer; each && !within(sheet, each); each = each.parent)
    if (isPositioned(each)) top = each;
  return top ? (level(top) - level(sheet) || top.index - sheet.index) < 0 : level(sheet) >= 0;
}

// The part of a role-less overlay that holds its content.
function panelOf(sheet, above, opacity) {
  const controlsIn = (item) => item.controls - (item.control ? 1 : 0);
  const hasMenu = sheet.source.querySelector("[role=menu], [role=listbox]");
  if (opacity === 0) return controlsIn(sheet) && !hasMenu ? sheet : null;
  if (sheet.hasText || controlsIn(sheet)) return sheet;
  const panels = above.filter((item) => !above.includes(item.parent));
  const weight = (item) => areaOf(item.rect) * (item.controls ? 10 : 1);
  return panels.sort((a, b) => weight(b) - weight(a))[0] ?? (sheet.children.length ? sheet : null);
}

function topModal(declared, screen) {
  const modals = declared.filter(
    (item) => matches(item.source, ":modal, [aria-modal=true]") && showsIn(item.rect, screen),
  );
  const takesInput = (item) => {
    const { x, y } = centreOf(overlap(item.rect, screen));
    const hit = elementAt(x, y);
    return hit && holds(item.source, hit);
  };
  return modals.findLast(takesInput) ?? modals.at(-1);
}

// A menu or a toast that the dialog put at the end of the page still lies above it.
function coverAround(modal, items) {
  const inert = modal.source.matches(":modal");
  let sparedUntil = 0;
  for (const item of items) {
    if (within(item, modal) || within(modal, item) || item.index < sparedUntil) continue;
    if (!inert && item.index > modal.index && /fixed|absolute/.test(item.position))
      sparedUntil = item.end;
    else item.node.covered = true;
  }
}

// An opaque panel down the whole height of the screen, but not across it.
function isDrawer(item, screen) {
  if (!item.boxed || !/fixed|absolute/.test(item.position) || isSheet(item, screen)) return false;
  const part = overlap(item.rect, screen);
  const tall = part.bottom - part.top >= (screen.bottom - screen.top) * 0.9;
  return tall && areaOf(part) > 0 && sheetOpacity(item) === 1;
}

function coverBehindDrawer(drawer, items, screen) {
  const behind = (item) => {
    const part = overlap(overlap(item.rect, drawer.rect), screen);
    if (areaOf(part) < areaOf(item.rect) * 0.95) return false;
    const { x, y } = centreOf(part);
    const hit = elementAt(x, y);
    return hit && holds(drawer.source, hit);
  };
  for (const item of items) {
    if (!isContent(item) || within(item, drawer) || within(drawer, item) || !behind(item)) continue;
    for (const each of items.slice(item.index, item.end)) each.node.covered = true;
  }
}

// A container is covered only if all that it holds is.
function coverContainers(items) {
  for (const item of items.toReversed()) {
    if (item.parent && (item.shows || (!item.node.covered && isContent(item)))) {
      item.parent.shows = true;
      delete item.parent.node.covered;
    }
  }
}
