// Tracks the short timers that an action or the page's loading has set, until they fire.

const SHORT_TIMER_MS = { action: 500, load: 100 };
const LATER_TIMER_MS = 2000; // An action's timer of up to this is not awaited, but told of.
const LONGEST_CHAIN = 3; // A timer that sets a timer, more often than this, is a loop.

const HIDES = [
  /^[\w$.?]+\.(remove|removeChild|hide|fadeOut)\(\w*\)$/,
  /^[\w$.?]+\.(classList\.remove|removeClass)\(.(show|shown|visible|open).\)$/,
  /^[\w$.?]+\.(hidden=(true|!0)|display=.none.|opacity=.?0.?|(textContent|innerText)=(""|''))$/,
];

const timers = new Set();
const laterTimers = new Set();
const liveTimers = new Set(); // All that may yet fire, whoever set them.
let inLaterTimer = false;
let cause = "load"; // What the page is answering: "load", "action", or null once it has settled.
let chain = 0; // How many timers led to the code that is running.

const inLoop = () => chain > LONGEST_CHAIN;

// What the page sets going while it loads is its own affair, unless it follows at once.
function traceTimer(callback, delay, repeats) {
  const parent = inheritedOrigin();
  const depth = (parent.depth ?? 0) + 1;
  const soon = !repeats && delay <= SHORT_TIMER_MS.load && depth <= LONGEST_CHAIN;
  const activity = parent.activity === loading && !soon ? background : parent.activity;
  const chain = parent.chain ?? {};
  const slowest = Math.max(delay, parent.slowest ?? 0);
  const source = activities.has(activity) ? Function.prototype.toString.call(callback) : "";
  const origin = { ...parent, activity, chain, depth, slowest, source, answer: false };
  const again = source !== "" && source === parent.source;
  return { origin, delay, repeats, source, again, due: native.now() + delay, route: route() };
}

// As the timer of a toast does.
function onlyHides({ source, repeats }) {
  if (repeats || source.length > SHORT_TEXT * 2) return false;
  const body = source.replace(/^(function\s*\w*\s*)?\(\w*\)(\s*=>)?/, "").replace(/[\s{}]/g, "");
  const hides = (statement) => !statement || HIDES.some((pattern) => pattern.test(statement));
  return body.split(/[;,]/).every(hides);
}

function holdTimer(timer, id) {
  const { activity, incidental } = timer.origin;
  if (activities.has(activity) && !incidental) activity.timers.set(id, timer);
}

function releaseTimer(id) {
  for (const activity of activities) if (activity.timers.delete(id)) changed();
}

function timerFired(timer, id) {
  const { origin, repeats } = timer;
  runAs(origin, { looped: isLoop(timer) });
  origin.chain.fired = true;
  if (repeats) origin.depth++;
  else if (origin.activity.timers.delete(id)) changed();
}

function wrapTimer(setName, clearName, { repeats = false, delayOf = (args) => args[1] }) {
  const key = (id) => (setName === "requestAnimationFrame" ? -id : id);
  wrap(window, setName, (original, _, args) => {
    const [callback, ...rest] = args;
    if (typeof callback !== "function") {
      unfollowed = true;
      return Reflect.apply(original, window, args);
    }
    let depth = chain + 1;
    const awaited =
      cause && depth <= LONGEST_CHAIN && (+delayOf(args) || 0) <= SHORT_TIMER_MS[cause];
    const ofAction = !repeats && depth <= LONGEST_CHAIN && (cause === "action" || inLaterTimer);
    const timer = traceTimer(callback, +delayOf(args) || 0, repeats);
    function fire(...values) {
      timerFired(timer, key(id));
      inLaterTimer = laterTimers.delete(key(id));
      chain = repeats && !awaited ? Infinity : depth;
      if (repeats) depth = Infinity;
      try {
        return Reflect.apply(callback, this, values);
      } finally {
        chain = 0;
        inLaterTimer = false;
        if (!repeats) liveTimers.delete(key(id));
        stir();
        if (timers.delete(key(id))) progressed();
      }
    }
    const id = original.call(window, fire, ...rest);
    liveTimers.add(key(id));
    if (setName !== "requestAnimationFrame") holdTimer(timer, id);
    if (awaited) timers.add(key(id));
    else if (ofAction && (+delayOf(args) || 0) <= LATER_TIMER_MS) laterTimers.add(key(id));
    return id;
  });
  wrap(window, clearName, (original, _, args) => {
    liveTimers.delete(key(args[0]));
    laterTimers.delete(key(args[0]));
    releaseTimer(key(args[0]));
    if (timers.delete(key(args[0]))) progressed();
    return Reflect.apply(original, window, args);
  });
}

wrapTimer("setTimeout", "clearTimeout", {});
wrapTimer("setInterval", "clearInterval", { repeats: true });
wrapTimer("requestAnimationFrame", "cancelAnimationFrame", { delayOf: () => 0 });
