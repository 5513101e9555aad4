// Tracks the requests that the page is waiting for, leaving out polls and streams.

// How long a request keeps the page from being settled, and how long until it counts as a long poll
// and the page is not even loading. "read" and "write" are those that an action started.
const HOLD_MS = { load: 1500, read: 2000, write: 10000 };
const LONG_POLL_MS = { load: 5000, read: 8000, write: 30000 };
const MOST_REPEATS = 2; // The same request, made more often with no action between, is a poll.

const requests = new Set();
const answers = new Map(); // Since the last action, by request: how many, and when a slow one came.
const polls = new Set();
const longPolls = new Set();

function requestKey(method, url, body) {
  return `${method} ${String(url).split("?")[0]} ${typeof body === "string" ? body.slice(0, 200) : ""}`;
}

// Returns the function to call when the request has ended.
function startRequest(method, url, body) {
  const key = requestKey(method, url, body);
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

function waitsForRequests() {
  return pendingRequests().some(
    (each) => each.holds && native.now() - each.started < HOLD_MS[each.kind],
  );
}

function forgetEarlierRequests() {
  answers.clear();
  for (const request of requests) request.holds = false;
}

wrap(window, "fetch", (original, _, args) => {
  const [input, init] = args;
  const option = (name) => init?.[name] ?? input?.[name];
  const method = String(option("method") ?? "GET").toUpperCase();
  const url = input?.url ?? input;
  const end = startRequest(method, url, init?.body);
  const request = traceRequest(method, url, init?.body);
  request.beacon = option("mode") === "no-cors" || Boolean(option("keepalive"));
  request.authorised = hasAuthorisation(option("headers"));
  const reply = Reflect.apply(original, window, args)
    .finally(end)
    .then(
      (response) => {
        requestEnded(request, response.type.startsWith("opaque") ? 200 : response.status);
        requestOf.set(response, request);
        return response;
      },
      (error) => {
        requestEnded(request, 0, error?.name !== "TypeError" && error?.name !== "TimeoutError");
        throw error;
      },
    );
  if (isWrite(request) && !isSameOrigin(request)) noteIfAwaited(reply, request);
  return reply;
});

// A beacon's answer cannot be read, so one to the page's own origin goes as the same fetch.
wrap(Navigator.prototype, "sendBeacon", (original, navigator, args) => {
  const [url, body] = args;
  const own = URL.parse(url, document.baseURI)?.origin === location.origin;
  const leaving = /unload|pagehide|visibilitychange/.test(window.event?.type ?? "");
  if (!own || leaving) return Reflect.apply(original, navigator, args);
  window.fetch(url, { method: "POST", body, keepalive: true }).catch(() => {});
  return true;
});

// A body that is read whole is waited for. One that is read as a stream is not.
for (const reader of ["json", "text", "blob", "arrayBuffer"]) {
  wrap(Response.prototype, reader, (original, response, args) => {
    const origin = currentOrigin();
    markRead(response);
    return Reflect.apply(original, response, args)
      .finally(awaitWork())
      .finally(() => runAs(origin));
  });
}

const opened = new WeakMap();

wrapClass("XMLHttpRequest", (xhr) =>
  listen(xhr, "readystatechange progress load error abort timeout loadend", ({ type }) => {
    const request = requestOf.get(xhr);
    if (!request) return;
    const status = xhrStatus.call(xhr);
    const over = status ? xhr.readyState === xhr.DONE : /error|abort|timeout/.test(type);
    if (over && !request.ended) requestEnded(request, status, type === "abort");
    else if (xhr.readyState > xhr.OPENED) enterAnswer(request);
  }),
);

wrap(XMLHttpRequest.prototype, "open", (original, xhr, args) => {
  const earlier = requestOf.get(xhr);
  earlier?.origin.activity.open.delete(earlier);
  requestOf.delete(xhr);
  opened.set(xhr, { method: String(args[0]).toUpperCase(), url: args[1] });
  return Reflect.apply(original, xhr, args);
});

wrap(XMLHttpRequest.prototype, "setRequestHeader", (original, xhr, args) => {
  if (opened.has(xhr)) opened.get(xhr).authorised ||= hasAuthorisation([args]);
  return Reflect.apply(original, xhr, args);
});

wrap(XMLHttpRequest.prototype, "send", (original, xhr, args) => {
  if (!opened.has(xhr)) return Reflect.apply(original, xhr, args);
  const { method, url, authorised } = opened.get(xhr);
  const end = startRequest(method, url, args[0]);
  const request = Object.assign(traceRequest(method, url, args[0]), { authorised });
  requestOf.set(xhr, request);
  listen(xhr, "loadend", end, { once: true });
  try {
    return Reflect.apply(original, xhr, args);
  } catch (error) {
    end();
    if (!request.ended) requestEnded(request, 0);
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
    notify("trace", "page", { top: window === top, url: location.href, status });
}
