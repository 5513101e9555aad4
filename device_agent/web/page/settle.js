// Waits until the page has finished answering the last action, or loading.

const SLOW_RESOURCES_MS = 1500; // How long images and frames may hold up a parsed page.
const TIMERS_MS = 1500; // How long one short timer after another may.
const LONGEST_ANIMATION_MS = 1000;
const STIRRING_MS = { action: 600, load: 200 }; // What changes for longer than this never stops.
const MERE_PAINT =
  /color|shadow|outline|background|filter|fill|stroke|radius|decoration|^(offset|computedOffset|easing|composite)$/i;

let latestWait = 0;

function beginAction() {
  beginActivity();
  cause = "action";
  driverIsCurrent = false;
  timers.clear();
  laterTimers.clear();
  stirred.clear();
  forgetEarlierRequests();
}

const isLoading = () => document.readyState === "loading" || pendingRequests().length > 0;

function documentHolds() {
  if (document.readyState === "complete") return false;
  const parsedAt = performance.getEntriesByType("navigation")[0]?.domInteractive ?? 0;
  return document.readyState === "loading" || native.now() - parsedAt < SLOW_RESOURCES_MS;
}

// Those that will soon be over, and that move, show or hide something.
function passingAnimations() {
  return runningAnimations().filter(
    (animation) =>
      remainingMs(animation) <= LONGEST_ANIMATION_MS &&
      !animation.effect.pseudoElement &&
      !restless.has(animation.effect.target) &&
      animation.effect
        .getKeyframes()
        .some((frame) => Object.keys(frame).some((key) => !MERE_PAINT.test(key))),
  );
}

// False if a later wait has taken over, as after a native dialog that the driver did not wait out.
async function settle(timeoutMs) {
  const turn = ++latestWait;
  const deadline = native.now() + timeoutMs;
  let since = native.now(); // When the page last waited for the network.
  let stirringSince = 0;
  for (let quiet = 0; quiet < 2 && native.now() < deadline && turn === latestWait;) {
    const now = native.now();
    const waiting = documentHolds() || holdingRequests();
    if (waiting) since = now;
    if (waiting || (timers.size && now - since < TIMERS_MS)) {
      quiet = stirringSince = 0;
      await progress(Math.min(50, deadline - now));
    } else if (cause && stirred.size) {
      quiet = 0;
      stirringSince ||= now;
      if (now - stirringSince > STIRRING_MS[cause])
        stirred.forEach((element) => restless.add(element));
      if (now - stirringSince > 2 * STIRRING_MS[cause]) break;
      stirred.clear();
      await nextFrame();
    } else if (await animationsEnded(since + LONGEST_ANIMATION_MS * 1.5 - now, deadline - now)) {
      quiet = stirringSince = 0;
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
async function animationsEnded(patienceMs, limitMs) {
  const animations = passingAnimations();
  if (patienceMs <= 0) for (const animation of animations) restless.add(animation.effect.target);
  if (patienceMs <= 0 || !animations.length) return false;
  Promise.allSettled(animations.map((animation) => animation.finished)).then(progressed);
  await progress(Math.min(patienceMs, limitMs));
  return true;
}
