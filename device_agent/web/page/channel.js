// Sends the page's messages to the driver, and keeps the browser's own functions, unwrapped.

const native = {
  setTimeout: window.setTimeout.bind(window),
  clearTimeout: window.clearTimeout.bind(window),
  setInterval: window.setInterval.bind(window),
  requestAnimationFrame: window.requestAnimationFrame.bind(window),
  addEventListener: EventTarget.prototype.addEventListener,
  now: performance.now.bind(performance),
  stringify: JSON.stringify,
  MessageChannel,
};

// Thrown for the driver: "moved" or "refused", and why.
class ActionError extends Error {
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

const outbox = [];

function notify(kind, ...details) {
  outbox.push(native.stringify([kind, ...details]));
  flushOutbox();
}

// A tab that the app opened runs for a moment before the driver has attached to it.
function flushOutbox() {
  if (window.__troddenTell) for (const message of outbox.splice(0)) window.__troddenTell(message);
}

const lastingListeners = [];

function listen(target, types, listener, options = { capture: true, passive: true }) {
  const add = () => {
    for (const type of types.split(" "))
      native.addEventListener.call(target, type, listener, options);
  };
  add();
  if ((target === window || target === document) && !options.once) lastingListeners.push(add);
}

// document.open() removes every listener of the document and its window.
function listenAgain() {
  for (const add of lastingListeners) add();
}

// Puts `around(original, self, args)` in a function's place, keeping its name and its looks.
function wrap(owner, name, around) {
  owner[name] = new Proxy(owner[name], { apply: around });
}

function nextTask() {
  return new Promise((resolve) => {
    const channel = new native.MessageChannel();
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(null);
  });
}

// Resolves after the next frame. A frame that is out of sight is never drawn, hence the limit.
function nextFrame() {
  return new Promise((resolve) => {
    native.requestAnimationFrame(() => nextTask().then(resolve));
    native.setTimeout(resolve, 100);
  });
}
