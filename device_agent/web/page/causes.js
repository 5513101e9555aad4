// Tracks which action caused the code that is running.
//
// Each way into the page's code (input, a timer, an answer, a message) sets the origin for the rest
// of its task, so promises and mutation records have it too. An origin has:
//   activity    the action's record, or `background` for what the page does by itself
//   incidental  it is no answer of the control that was used
//   time        when this task began
//   answer      this task handles the answer to a request
//   afterWrite  a write had been answered before it
//   chain       shared by a timer and all that follows from it
//   depth       how many timers led to it, and `slowest` the longest of their delays
//   looped      the last of those timers is part of a loop

const activities = new Set(); // Those of the actions on this document.
const background = newActivity(0);
const loading = newActivity(null); // The driver has yet to say which action led here.
const originReset = new native.MessageChannel();
const postToPort = MessagePort.prototype.postMessage;
let actionNumber = null; // The driver's latest action, wherever that was.
let latest = loading;
let running = null;
let unseenText = false; // Text has come or gone since the driver last looked.

originReset.port1.onmessage = () => (running = null);

function newActivity(number) {
  return {
    number,
    began: wallClock(),
    route: route(),
    timers: new Map(),
    open: new Set(),
    answered: new Map(),
    attributes: new Map(),
    withdrawn: new Set(),
    recovered: new Set(),
  };
}

function wallClock() {
  return performance.timeOrigin + native.now();
}

function route() {
  return location.pathname + location.hash;
}

function runAs(origin, more) {
  if (!running) postToPort.call(originReset.port2, null);
  running = { ...origin, time: wallClock(), ...more };
}

// Code that came by no known way is taken to answer the latest action.
function currentOrigin() {
  if (running) return running;
  const incidental = latest === loading || (latest.number ?? actionNumber) !== actionNumber;
  return { activity: latest, incidental, time: wallClock() };
}

// For work that the running code starts. A capturing listener on the whole page hears every press.
function inheritedOrigin() {
  const event = window.event;
  const overheard =
    event instanceof UIEvent &&
    event.eventPhase === Event.CAPTURING_PHASE &&
    (event.currentTarget === window || event.currentTarget === document);
  return overheard ? { ...currentOrigin(), incidental: true } : currentOrigin();
}

function beginActivity(number = actionNumber) {
  if (latest === loading || number === null || latest.number !== number) {
    latest = Object.assign(newActivity(number), { overtaken: unseenText });
    activities.add(latest);
  }
  runAs({ activity: latest });
}

function learnActionNumber(number) {
  actionNumber = number;
  loading.number ??= number;
  latest.number ??= number;
}

// As the driver reads it. A missing number stands for the action that is under way.
function describeOrigin({ activity, incidental, time }) {
  return { action: activity.number, incidental: Boolean(incidental), time_ms: time };
}

// Calls `setUp` on each new instance, so that its listeners come before the page's own.
function wrapClass(name, setUp) {
  window[name] = new Proxy(window[name], {
    construct(original, args, subclass) {
      const instance = Reflect.construct(original, args, subclass);
      setUp(instance);
      return instance;
    },
  });
}

listen(
  window,
  "pointerdown pointerup mousedown mouseup touchstart touchend click keydown keyup beforeinput drop",
  (event) => event.isTrusted && latest !== loading && runAs({ activity: latest }),
);

// What follows a question belongs to the action that answered it.
for (const name of ["alert", "confirm", "prompt"]) {
  wrap(window, name, (original, _, args) => {
    const answer = Reflect.apply(original, window, args);
    beginActivity(null);
    return answer;
  });
}

// Frameworks schedule their rendering through a channel.
const portOrigins = new WeakMap();

wrapClass("MessageChannel", ({ port1, port2 }) => {
  for (const [from, to] of [
    [port1, port2],
    [port2, port1],
  ]) {
    listen(to, "message", () => portOrigins.has(from) && runAs(portOrigins.get(from)));
  }
});

wrap(MessagePort.prototype, "postMessage", (original, port, args) => {
  portOrigins.set(port, currentOrigin());
  return Reflect.apply(original, port, args);
});

// What a server or a worker pushes answers an action only if that has sent something.
for (const name of ["WebSocket", "EventSource", "Worker"]) {
  wrapClass(name, (source) =>
    listen(source, "message", () =>
      runAs({ activity: latest.sent ? latest : background }, { answer: true, afterWrite: true }),
    ),
  );
}

for (const [owner, name] of [
  [WebSocket.prototype, "send"],
  [Worker.prototype, "postMessage"],
]) {
  wrap(owner, name, (original, self, args) => {
    Object.assign(currentOrigin().activity, { sent: true, worked: true });
    return Reflect.apply(original, self, args);
  });
}

wrap(Element.prototype, "animate", (original, element, args) => {
  const animation = Reflect.apply(original, element, args);
  const origin = currentOrigin();
  const resume = () => runAs(origin, { answer: false });
  animation.finished.then(resume, () => {});
  listen(animation, "finish", resume);
  return animation;
});

function reportThrown(error, fallback) {
  const message = String(error?.message ?? error ?? fallback);
  notify("trace", "thrown", { message, origin: describeOrigin(inheritedOrigin()) });
}

listen(window, "error", (event) => reportThrown(event.error, event.message), {});
listen(window, "unhandledrejection", (event) => reportThrown(event.reason, ""), {});
