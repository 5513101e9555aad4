// The short timers that an action or the page's loading has set, and that have yet to fire.

const SHORT_TIMER_MS = { action: 500, load: 100 };
const LATER_TIMER_MS = 2000; // An action's timer of up to this is not awaited, but told of.
const LONGEST_CHAIN = 3; // A timer that sets a timer, more often than this, is a loop.

const timers = new Set();
const laterTimers = new Set();
let inLaterTimer = false;
let cause = "load"; // What the page is answering: "load", "action", or null once it has settled.
let chain = 0; // How many timers led to the code that is running.

const inLoop = () => chain > LONGEST_CHAIN;

function wrapTimer(setName, clearName, { repeats = false, delayOf = (args) => args[1] }) {
  const key = (id) => (setName === "requestAnimationFrame" ? -id : id);
  wrap(window, setName, (original, _, args) => {
    const [callback, ...rest] = args;
    if (typeof callback !== "function") return Reflect.apply(original, window, args);
    let depth = chain + 1;
    const awaited =
      cause && depth <= LONGEST_CHAIN && (+delayOf(args) || 0) <= SHORT_TIMER_MS[cause];
    const ofAction = !repeats && depth <= LONGEST_CHAIN && (cause === "action" || inLaterTimer);
    function fire(...values) {
      inLaterTimer = laterTimers.delete(key(id));
      chain = repeats && !awaited ? Infinity : depth;
      if (repeats) depth = Infinity;
      try {
        return Reflect.apply(callback, this, values);
      } finally {
        chain = 0;
        inLaterTimer = false;
        if (timers.delete(key(id))) progressed();
      }
    }
    const id = original.call(window, fire, ...rest);
    if (awaited) timers.add(key(id));
    else if (ofAction && (+delayOf(args) || 0) <= LATER_TIMER_MS) laterTimers.add(key(id));
    return id;
  });
  wrap(window, clearName, (original, _, args) => {
    laterTimers.delete(key(args[0]));
    if (timers.delete(key(args[0]))) progressed();
    return Reflect.apply(original, window, args);
  });
}

wrapTimer("setTimeout", "clearTimeout", {});
wrapTimer("setInterval", "clearInterval", { repeats: true });
wrapTimer("requestAnimationFrame", "cancelAnimationFrame", { delayOf: () => 0 });
