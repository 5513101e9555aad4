// The functions that the driver calls in the page. Handle 0 stands for no target.

const api = {
  async observe(timeoutMs, driverHasLast, css) {
    driverIsCurrent = lookingAround = false;
    laterItems.clear();
    await enableSemantics(timeoutMs);
    if (!(await settle(timeoutMs))) return false;
    const json = snapshot(driverHasLast, css);
    reportFailures();
    reportActivities();
    return json;
  },

  // The point to press and the room around it. With `guard`, the press is watched as it arrives.
  async aim(handle, options) {
    const before = boundsOf(surfaceOf(currentItem(handle)));
    const { point, cover, element, surface } = await aimAt(handle, options);
    if (!point) throw blocked(cover);
    if (options.guard && matches(element, ":disabled"))
      throw new ActionError("refused", "the target is disabled");
    beginAction();
    noteTarget(element);
    press = null;
    // A native list of options is drawn outside the page, where nothing could read or close it.
    if (options.guard && element.localName === "select" && isOpaque(element))
      return void element.focus();
    if (options.guard) expectPress(element, surface);
    const { left, top, right, bottom } = overlap(boundsOf(surface), viewport());
    return {
      ...onScreen(point),
      width: right - left,
      height: bottom - top,
      follows: pointerFollowed(element),
      // Its edges as seen from the point, which holds in the page around a frame too.
      moved: (options.scroll === "always" || !sameBox(before, boundsOf(surface))) && [
        left - point.x,
        top - point.y,
        right - point.x,
        bottom - point.y,
      ],
    };
  },

  // Where the target has gone, if it is no longer under the mouse once the page is drawn again.
  async pointToHover(handle) {
    await nextFrame();
    const { source } = laterItems.get(handle) ?? snapshotItems.get(handle) ?? {};
    if (!source?.isConnected || matches(elementOf(source), ":hover")) return null;
    const { point } = findPoint(source, elementOf(source), { spread: true });
    return point ? onScreen(point) : null;
  },

  aimOutside() {
    const point = pointOutside();
    if (!point) throw new ActionError("refused", "the screen has no empty place to tap");
    beginAction();
    return onScreen(point);
  },

  aimAtScreen() {
    const screen = viewport();
    const point = centreOf(screen);
    beginAction();
    const follows = pointerFollowed(elementAt(point.x, point.y) ?? document.documentElement);
    return {
      ...onScreen(point),
      width: screen.right - screen.left,
      height: screen.bottom - screen.top,
      follows,
    };
  },

  blur() {
    beginAction();
    if (focusedElement()?.matches("input, textarea, [contenteditable]")) focusedElement().blur();
  },

  async resized() {
    beginAction();
    await scrollNoticed();
  },

  beginAction,
  beginChoosing,
  beginDate,
  beginSliding,
  beginTyping,
  chosenValues,
  confirmChoice,
  confirmDate,
  dateKept,
  findDay,
  findOption,
  focusOn,
  focusSearch,
  focusSlider,
  heldText,
  holdBackSubmit,
  leavePopup,
  openChooser,
  pasteCode,
  readLists,
  readSlider,
  restingMs,
  scrollEnded,
  scrollPage,
  scrollToNode,
  searchesItself,
  setRange,
  showsCalendar,
  throughFrame,
};

async function call(name, args, action) {
  learnActionNumber(action);
  flushOutbox();
  try {
    return { value: await api[name](...args) };
  } catch (error) {
    if (error instanceof ActionError) return { [error.kind]: error.message };
    throw error;
  }
}

Object.defineProperty(window, "__trodden", {
  value: { call, watchDocument, element: (handle) => snapshotItems.get(handle)?.source },
});
watchDocument();
