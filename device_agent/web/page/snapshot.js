// Turns a walk into the JSON that the driver reads, and keeps its items for the next action.

let snapshotItems = new Map(); // By handle.
let lastSnapshot = "";

function flatten(items, parent = null, flat = []) {
  for (const item of items) {
    Object.assign(item, { parent, index: flat.length });
    flat.push(item);
    flatten(item.children, item, flat);
    item.end = flat.length;
  }
  return flat;
}

// What a node says, to tell later whether it is still the same. A running clock is no difference.
function signatureOf(source) {
  const label = isElement(source)
    ? `${attribute(source, "aria-label")} ${attribute(source, "href")}`
    : "";
  const value = source.localName === "input" && roleOf(source) === "BUTTON" ? source.value : "";
  const text = source.isContentEditable ? "" : source.textContent;
  return `${label} ${value} ${text}`.replace(/\d+(:\d\d)+(\.\d+)?/g, "");
}

function contentBox(frame) {
  const rect = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const scale = rect.width / frame.offsetWidth || 1;
  const left = rect.left + (frame.clientLeft + parseFloat(style.paddingLeft)) * scale;
  const top = rect.top + (frame.clientTop + parseFloat(style.paddingTop)) * scale;
  return { left, top, scale };
}

function nodeOf(item, screen) {
  const { rect, source } = item;
  const node = { parent: item.parent?.index ?? -1, handle: handleOf(source) };
  for (const field in item.node) if (item.node[field]) node[field] = item.node[field];
  if (item.role) node.role = `ROLE_${item.role}`;
  if (!showsIn(rect, item.sight.view)) node.offscreen = true;
  const within32Bits = (value) => Math.round(Math.max(-1e9, Math.min(1e9, value)));
  const edges = [
    rect.left - screen.left,
    rect.top - screen.top,
    rect.right - screen.left,
    rect.bottom - screen.top,
  ];
  node.bounds = box(...edges.map(within32Bits));
  return node;
}

// The document as JSON, or "" if that is the same as last time and the driver still has it.
function snapshot(driverHasLast, css = []) {
  noteMutations(observer.takeRecords());
  const walk = new Walk();
  const items = flatten(recogniseWidgets(walk.run()));
  markHoverOwners(items);
  markLayers(items);
  markObscured(walk.runs, walk.painted);
  rebaseTexts(walk.texts);
  for (const item of items) {
    if (item.control || item.role === "ROW" || !item.children.length)
      item.wording = signatureOf(item.source);
  }
  snapshotItems = new Map(items.map((item) => [handleOf(item.source), item]));
  markPartialLists();
  const screen = viewport();
  const frames = items
    .filter((item) => item.frame)
    .map((item) => {
      const { left, top, scale } = contentBox(item.source);
      const covers = coversOf(item.source, item.rect, walk.painted).map(({ rect }) =>
        [rect.left, rect.top, rect.right, rect.bottom].map((edge, side) =>
          Math.round(edge - (side % 2 ? screen.top : screen.left)),
        ),
      );
      return { index: item.index, left: left - screen.left, top: top - screen.top, scale, covers };
    });
  const json = native.stringify({
    url: location.href,
    title: tidy(document.title),
    width: Math.round(screen.right - screen.left),
    height: Math.round(screen.bottom - screen.top),
    right_to_left: Boolean(document.body) && getComputedStyle(document.body).direction === "rtl",
    loading: isLoading(),
    pending: laterTimers.size > 0,
    // An app on this machine needs no network, and a sandbox may have none.
    offline: !navigator.onLine && !/^(127(\.\d+){3}|localhost|\[::1\]|)$/.test(location.hostname),
    nodes: items.map((item) => nodeOf(item, screen)),
    frames,
    queries: answerQueries(css, items, screen),
  });
  const same = driverHasLast && json === lastSnapshot;
  lastSnapshot = json;
  markDriverCurrent();
  return same ? "" : json;
}
