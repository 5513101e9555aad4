// Scrolls the box around the target, or the one that fills the screen.

const PAGE_SHARE = 0.8;
const LONGEST_FLICK_MS = 3000;

function scrollerOf(element, axis) {
  const owner = viewportOwner();
  const scrolls = (each) => each !== owner && scrollAxes(each, getComputedStyle(each))[axis];
  return (
    (element && closest(element, scrolls)) ?? document.scrollingElement ?? document.documentElement
  );
}

function mainScroller(axis) {
  const screen = viewport();
  const shown = (item) => areaOf(overlap(item.rect, screen));
  const items = [...snapshotItems.values()];
  const [largest] = items
    .filter(
      (item) =>
        item.node.scrollable && !item.node.covered && scrollAxes(item.source, item.style)[axis],
    )
    .sort((a, b) => shown(b) - shown(a));
  const page = scrollerOf(null, axis);
  const pageScrolls =
    axis === "y" ? page.scrollHeight > innerHeight + 1 : page.scrollWidth > innerWidth + 1;
  const inDialog = items.some((item) => item.node.window);
  return largest && (inDialog || !pageScrolls || shown(largest) > areaOf(screen) / 2)
    ? largest.source
    : page;
}

async function scrollPage(handle, right, down) {
  if (!document.documentElement) return;
  const axis = down ? "y" : "x";
  const main = handle
    ? scrollerOf(elementOf(currentItem(handle).source), axis)
    : mainScroller(axis);
  // Where the page is at its end, a list in it may still have rows to draw.
  const hasRoom = (each) =>
    down < 0 ? each.scrollTop > 0 : each.scrollTop + each.clientHeight < each.scrollHeight - 1;
  const scroller = (down && !handle && [main, ...listsSeen].find(hasRoom)) || main;
  beginAction();
  const left = right * Math.min(scroller.clientWidth, innerWidth) * PAGE_SHARE;
  const top = down * Math.min(scroller.clientHeight, innerHeight) * PAGE_SHARE;
  scroller.scrollBy({ left, top, behavior: "instant" });
  await scrollNoticed();
}

async function scrollToNode(handle) {
  const surface = surfaceOf(currentItem(handle));
  beginAction();
  reveal(surface, "center");
  await scrollNoticed();
}

// Scroll listeners run in the next frame, and intersection observers in a task after it.
async function scrollNoticed() {
  await nextFrame();
  await nextFrame();
}

let scrolledAt = 0;
listen(window, "scroll", () => (scrolledAt = native.now()));

// A flick goes on scrolling after the finger has left.
async function scrollEnded() {
  const deadline = native.now() + LONGEST_FLICK_MS;
  do await scrollNoticed();
  while (native.now() - scrolledAt < 80 && native.now() < deadline);
}
