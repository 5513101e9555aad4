// Notices whatever may change the screen, and wakes those who wait for it.

const VALUE_POLL_MS = 200;

const watchedRoots = new Set();
const everChanging = new WeakSet(); // Elements that never stop changing, such as a ticker.
const justChanged = new Set(); // Other elements that changed since `settle` last looked.
const observer = new MutationObserver(noteMutations);
let driverIsCurrent = false; // The driver's last snapshot still holds.
let lastQuietState = "";
let stirredAt = 0; // When the page last did anything.
let wake = () => {};

function watchRoot(root) {
  if (watchedRoots.has(root)) return;
  watchedRoots.add(root);
  // The parser's own insertions are many and tell nothing.
  whenParsed(() =>
    observer.observe(root, {
      subtree: true,
      childList: true,
      attributes: true,
      attributeOldValue: true,
      characterData: true,
    }),
  );
  listen(root, "input change focusin focusout scroll toggle load error", changed);
  listen(root, "transitionrun transitionend animationstart animationend toggle", (event) => {
    scanLater(event.target);
    changed();
  });
}

function whenParsed(run) {
  if (document.readyState !== "loading") run();
  else listen(document, "readystatechange", run, { once: true });
}

function noteMutations(records) {
  for (const record of records) {
    if (record.target === document) listenAgain();
    const element = elementOf(record.target) ?? record.target.host ?? document.documentElement;
    if (!element) continue;
    noteMutation(record, element);
    if (!everChanging.has(element)) justChanged.add(element);
    if (record.type !== "childList") scanLater(record.target);
    if (record.removedNodes.length) noteRemoval();
    for (const node of record.addedNodes) {
      scanLater(node);
      awaitResource(node);
    }
  }
  if (records.length) changed();
}

function stir() {
  stirredAt = native.now();
}

function changed() {
  stir();
  if (driverIsCurrent) notify("changed");
  driverIsCurrent = false;
}

function progressed() {
  wake();
}

function progress(limitMs) {
  return new Promise((resolve) => {
    wake = resolve;
    native.setTimeout(resolve, limitMs);
  });
}

// What can change with no event and no mutation.
function quietState() {
  const fields = [...watchedRoots].flatMap((root) => [
    ...root.querySelectorAll("input, textarea, select"),
  ]);
  return [location.href, isLoading(), ...fields.map((field) => field.value + field.checked)].join(
    "\n",
  );
}

function markDriverCurrent() {
  for (const root of watchedRoots) if (root.host?.isConnected === false) watchedRoots.delete(root);
  lastQuietState = quietState();
  driverIsCurrent = true;
}

function runningAnimations() {
  return [...watchedRoots]
    .flatMap((root) => root.getAnimations())
    .filter((animation) => animation.playState === "running" && animation.effect?.target);
}

function remainingMs(animation) {
  const { endTime } = animation.effect.getComputedTiming();
  return typeof endTime === "number"
    ? (endTime - animation.currentTime) / animation.playbackRate
    : Infinity;
}

// A new tab or frame keeps its window, and so this script, when its first real document comes.
function watchDocument() {
  if (watchedRoots.has(document)) return;
  cause = "load";
  watchRoot(document);
  whenParsed(scanAnnouncements);
  listen(document, "DOMContentLoaded", reportPageStatus);
  listen(document, "readystatechange", () => {
    changed();
    progressed();
  });
}

listen(window, "resize hashchange popstate online offline", changed);
native.setInterval(
  () => driverIsCurrent && quietState() !== lastQuietState && changed(),
  VALUE_POLL_MS,
);
