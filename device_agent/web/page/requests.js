// The requests that the page is waiting for, told apart from polls and streams.

// How long a request keeps the page from being settled, and how long until it counts as a long poll
// and the page is not even loading. "read" and "write" are those that an action started.
const HOLD_MS = { load: 1500, read: 2000, write: 10000 };
const LONG_POLL_MS = { load: 5000, read: 8000, write: 30000 };
const MOST_REPEATS = 2; // The same request, made more often with no action between, is a poll.

const requests = new Set();
const answers = new Map(); // Since the last action, by request: how many, and when a slow one came.
const polls = new Set();
const longPolls = new Set();

// Returns the function to call when the request has ended.
function startRequest(method, url, body) {
  const key = `${method} ${String(url).split("?")[0]} ${typeof body === "string" ? body.slice(0, 200) : ""}`;
  const started = native.now();
  const { count = 0, slowAt = -Infinity } = answers.get(key) ?? {};
  if (started - slowAt < 100) longPolls.add(key);
  if (count >= MOST_REPEATS) polls.add(key);
  const polling = polls.has(key) && (cause !== "action" || count >= MOST_REPEATS);
  const end = inLoop() || polling || longPolls.has(key) ? null : awaitWork(method !== "GET", key);
  return () => {
    const now = native.now();
    answers.set(key, { count: count + 1, slowAt: now - started > HOLD_MS.load ? now : -Infinity });
    end?.();
  };
}

function awaitWork(writes = false, key = "") {
  const kind = cause !== "action" ? "load" : writes ? "write" : "read";
  const request = { kind, key, started: native.now(), holds: true };
  requests.add(request);
  return () => {
    if (!requests.delete(request)) return;
    if (request.holds) cause ??= "load";
    progressed();
    changed();
  };
}

function pendingRequests() {
  for (const request of requests) {
    if (native.now() - request.started < LONG_POLL_MS[request.kind]) continue;
    requests.delete(request);
    longPolls.add(request.key);
  }
  return [...requests];
}

function holdingRequests() {
  return pendingRequests().some(
    (each) => each.holds && native.now() - each.started < HOLD_MS[each.kind],
  );
}

function forgetEarlierRequests() {
  answers.clear();
  for (const request of requests) request.holds = false;
}

function reportStatus(method, url, status) {
  if (status >= 500) tell("status", "data", method, url, status);
}

wrap(window, "fetch", (original, _, args) => {
  const [input, init] = args;
  const method = String(init?.method ?? input?.method ?? "GET").toUpperCase();
  const end = startRequest(method, input?.url ?? input, init?.body);
  const reply = Reflect.apply(original, window, args).finally(end);
  return reply.then((response) => {
    reportStatus(method, response.url, response.status);
    return response;
  });
});

// A body that is read whole is waited for. One that is read as a stream is not.
for (const reader of ["json", "text", "blob", "arrayBuffer"]) {
  wrap(Response.prototype, reader, (original, response, args) =>
    Reflect.apply(original, response, args).finally(awaitWork()),
  );
}

const opened = new WeakMap();

wrap(XMLHttpRequest.prototype, "open", (original, request, args) => {
  opened.set(request, [String(args[0]).toUpperCase(), args[1]]);
  return Reflect.apply(original, request, args);
});

wrap(XMLHttpRequest.prototype, "send", (original, request, args) => {
  const [method, url] = opened.get(request) ?? [];
  const end = startRequest(method, url, args[0]);
  const finish = () => {
    reportStatus(method, request.responseURL, request.status);
    end();
  };
  listen(request, "loadend", finish, { once: true });
  try {
    return Reflect.apply(original, request, args);
  } catch (error) {
    end();
    throw error;
  }
});

// Code and styles that an action pulls in, such as the next screen of a single-page app.
function awaitResource(element) {
  const code =
    element.localName === "script" && element.src && /^$|module|javascript/.test(element.type);
  const linked = element.localName === "link" && /^(stylesheet|modulepreload)$/.test(element.rel);
  if (cause === "action" && (code || linked))
    listen(element, "load error", awaitWork(), { once: true });
}

function reportPageStatus() {
  const status = performance.getEntriesByType("navigation")[0]?.responseStatus;
  if (status >= 400 && location.protocol.startsWith("http"))
    tell("status", window === top ? "page" : "frame", "", location.href, status);
}
