// Finds the lists that draw only the rows in view, and reads them to their ends.

const READING_MS = 8000;
const UNDRAWN_PX = 40; // Less room than this at an end of a list is padding.

function leavesOf(item, found = []) {
  if (!item.children.length) found.push(item);
  for (const child of item.children) leavesOf(child, found);
  return found;
}

// The room above, between and below some items, in content that starts at `top`.
function emptyStretches(leaves, top, height) {
  let [reached, between] = [top, 0];
  const drawn = leaves.filter(({ node }) => node.text || node.name);
  for (const { rect } of leaves.filter((each) => each.role || each.node.text)) {
    between = Math.max(between, rect.top - reached);
    reached = Math.max(reached, rect.bottom);
  }
  const above = drawn.length ? drawn[0].rect.top - top : 0;
  return { rows: drawn.length, between, atAnEnd: Math.max(above, top + height - reached) };
}

function partialLists() {
  if (!document.documentElement) return [];
  const page = scrollerOf(null, "y");
  const found = [];
  const all = [];
  for (const item of snapshotItems.values()) {
    const { source, node } = item;
    if (!item.children.length) all.push(item);
    if (!node.scrollable || node.covered || source === page || !item.children.length) continue;
    if (!isElement(source) || !scrollAxes(source, getComputedStyle(source)).y) continue;
    const top = item.rect.top - source.scrollTop;
    const { rows, between, atAnEnd } = emptyStretches(leavesOf(item), top, source.scrollHeight);
    const follows = listensFor(source, ["scroll"]);
    if (rows > 2 && (follows || atAnEnd > UNDRAWN_PX || between > source.clientHeight))
      found.push(source);
  }
  if (page && page.scrollHeight > 2 * innerHeight) {
    const { between, atAnEnd } = emptyStretches(all, -page.scrollTop, page.scrollHeight);
    if (Math.max(between, atAnEnd) > innerHeight) found.push(page);
  }
  return found;
}

let listsSeen = []; // The last snapshot's partial lists.

function markPartialLists() {
  listsSeen = partialLists();
  for (const item of listsSeen.length ? snapshotItems.values() : []) {
    const shows = item.control || item.node.text;
    if (shows && listsSeen.some((list) => holds(list, item.source)))
      setState(item, { in_partial_list: true });
  }
}

async function readLists() {
  const deadline = native.now() + READING_MS;
  const lines = new Set();
  let complete = true;
  beginAction();
  lookingAround = true;
  try {
    for (const scroller of partialLists()) complete &&= await readList(scroller, lines, deadline);
  } finally {
    lookingAround = false;
  }
  notify("trace", "listed", { lines: [...lines].filter(Boolean), complete });
}

async function readList(scroller, lines, deadline) {
  const isPage = scroller === document.scrollingElement;
  const content = isPage ? document.body : scroller;
  const start = scroller.scrollTop;
  const moveTo = async (top, surely) => {
    const before = content.textContent;
    scroller.scrollTo({ top, behavior: "instant" });
    // Most lists draw on this event, which the browser itself sends only once a frame.
    (isPage ? document : scroller).dispatchEvent(new Event("scroll", { bubbles: isPage }));
    await nextTask();
    if (surely || content.textContent === before) await scrollNoticed();
    const busy = () => latest.open.size || describeActivity(latest).debouncing;
    while ((latest.open.size || (surely && busy())) && native.now() < deadline) await progress(50);
    for (const line of content.innerText.split("\n")) lines.add(tidy(line));
  };
  const atTheEnd = () => scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - 2;
  await moveTo(0);
  while (!atTheEnd() && native.now() < deadline) {
    await moveTo(scroller.scrollTop + scroller.clientHeight * PAGE_SHARE);
    if (atTheEnd()) await moveTo(scroller.scrollTop, true); // More may be loaded there.
  }
  const complete = atTheEnd();
  await moveTo(start, true);
  return complete;
}
