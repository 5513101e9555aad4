// Waits until the page has finished answering the last action, or loading.

const SLOW_RESOURCES_MS = 1500; // How long images and frames may hold up a parsed page.
const TIMERS_MS = 1500; // How long one short timer after another may.
const LONGEST_ANIMATION_MS = 1000;
const CHANGING_MS = { action: 600, load: 200 }; // What changes for longer than this never stops.
const PAINT_ONLY =
  /color|shadow|outline|background|filter|fill|stroke|radius|decoration|^(offset|computedOffset|easing|composite)$/i;

let latestWait = 0;

function beginAction() {
  beginActivity();
  cause = "action";
  driverIsCurrent = false;
  timers.clear();
  laterTimers.clear();
  justChanged.clear();
  forgetEarlierRequests();
}

const isLoading = () => document.readyState === "loading" || pendingRequests().length > 0;

function waitsForDocument() {
  if (document.readyState === "complete") return false;
  const parsedAt = performance.getEntriesByType("navigation")[0]?.domInteractive ?? 0;
  return document.readyState === "loading" || native.now() - parsedAt < SLOW_RESOURCES_MS;
}

// Those that will soon be over, and that move, show or hide something.
function shortAnimations() {
  return runningAnimations().filter(
    (animation) =>
      remainingMs(animation) <= LONGEST_ANIMATION_MS &&
      !animation.effect.pseudoElement &&
      !everChanging.has(animation.effect.target) &&
      animation.effect
        .getKeyframes()
        .some((frame) => Object.keys(frame).some((key) => !PAINT_ONLY.test(key))),
  );
}

// False if a later wait has taken over, as after a native dialog that the driver did not wait out.
async function settle(timeoutMs) {
  const turn = ++latestWait;
  const deadline = native.now() + timeoutMs;
  let since = native.now(); // When the page last waited for the network.
  let changingSince = 0;
  for (let quiet = 0; quiet < 2 && native.now() < deadline && turn === latestWait;) {
    const now = native.now();
    const waiting = waitsForDocument() || waitsForRequests();
    if (waiting) since = now;
    if (waiting || (timers.size && now - since < TIMERS_MS)) {
      quiet = changingSince = 0;
      await progress(Math.min(50, deadline - now));
    } else if (cause && justChanged.size) {
      quiet = 0;
      changingSince ||= now;
      if (now - changingSince > CHANGING_MS[cause])
        justChanged.forEach((element) => everChanging.add(element));
      if (now - changingSince > 2 * CHANGING_MS[cause]) break;
      justChanged.clear();
      await nextFrame();
    } else if (await animationsEnded(since + LONGEST_ANIMATION_MS * 1.5 - now, deadline - now)) {
      quiet = changingSince = 0;
    } else {
      // Frameworks and history traversal take their next step in a task of their own.
      quiet++;
      await nextTask();
    }
  }
  if (turn !== latestWait) return false;
  if (native.now() < deadline) {
    cause = null;
    timers.clear();
  }
  return true;
}

// Whether there were any to wait for.
async function animationsEnded(waitMs, limitMs) {
  const animations = shortAnimations();
  if (waitMs <= 0) for (const animation of animations) everChanging.add(animation.effect.target);
  if (waitMs <= 0 || !animations.length) return false;
  Promise.allSettled(animations.map((animation) => animation.finished)).then(progressed);
  await progress(Math.min(waitMs, limitMs));
  return true;
}
