// Follows each request from the action that caused it to its answer, and reports those that fail.

const GIVEN_UP_MS = 1000; // A write that is called off sooner than this was replaced by another.
const MIN_TYPED_LENGTH = 3; // A typed text shorter than this may be in any request by chance.

const requestOf = new WeakMap(); // By response or XMLHttpRequest.
const typedBy = new Map(); // By field: its text, and the action that typed it.
const failedRequests = new Map(); // By what was sent.
const unreported = [];
const xhrStatus = Object.getOwnPropertyDescriptor(XMLHttpRequest.prototype, "status").get;
let unloading = false;

const isWrite = ({ method }) => !/^(GET|HEAD|OPTIONS)$/.test(method);
const isSameOrigin = ({ url }) => url.startsWith(`${location.origin}/`);

listen(window, "input", (event) => {
  const [field] = event.composedPath();
  const text = field.isContentEditable ? field.textContent : field.value;
  if (latest !== loading && text?.length >= MIN_TYPED_LENGTH && !/check|radio/.test(field.type))
    typedBy.set(field, { text: text.slice(0, 200), activity: latest });
});

listen(window, "pagehide pageshow", ({ type }) => (unloading = type === "pagehide"));

// A save that the page leaves behind is cut off, and may never have arrived.
function isAtRisk(request) {
  return isWrite(request) && !request.beacon && (request.typed || request.method !== "POST");
}

// Analytics are sent and forgotten. `await` calls no `then`, but it looks up the constructor.
function noteIfAwaited(promise, request) {
  let chaining = false;
  function then(fulfilled, rejected) {
    request.awaited ||= typeof fulfilled === "function";
    chaining = true;
    const next = Promise.prototype.then.call(promise, fulfilled, rejected);
    chaining = false;
    return next;
  }
  function constructor() {
    request.awaited ||= !chaining;
    return Object.getPrototypeOf(promise).constructor;
  }
  Object.defineProperties(promise, {
    then: { value: then, configurable: true, writable: true },
    constructor: { get: constructor, configurable: true },
  });
}

function hasAuthorisation(headers) {
  const names = headers?.[Symbol.iterator] ? [...headers] : Object.entries(headers ?? {});
  return names.some(([name]) => /^authorization$/i.test(name));
}

function bodyText(body) {
  if (body instanceof FormData || body instanceof URLSearchParams)
    return [...body.values()].join("\n");
  return typeof body === "string" ? body : "";
}

function traceRequest(method, url, body) {
  const request = { method, key: requestKey(method, url, body), started: native.now() };
  request.url = URL.parse(url, document.baseURI)?.href ?? "";
  request.origin = inheritedOrigin();
  request.looped = request.origin.looped;
  if (isWrite(request)) {
    const sent = bodyText(body);
    const carried = [...typedBy.values()].findLast(({ text }) =>
      [text, native.stringify(text).slice(1, -1), encodeURIComponent(text.toWellFormed())].some(
        (each) => sent.includes(each),
      ),
    );
    Object.assign(request, { sent: `${method} ${request.url} ${sent}`, typed: Boolean(carried) });
    request.caller = new Error().stack.match(/https?:\/\/[^/\s)]+/)?.[0] ?? "";
    // A loop that saves whatever has been typed.
    if (carried && request.origin.activity === background)
      Object.assign(request, { origin: { activity: carried.activity }, looped: false });
  }
  const { activity, incidental, chain } = request.origin;
  if (chain) chain.requests = true;
  activity.savesHere ||= isWrite(request) && isSameOrigin(request);
  if (activities.has(activity) && !incidental) activity.open.add(request);
  return request;
}

function enterAnswer(request) {
  runAs(request.origin, {
    answer: true,
    afterWrite: request.origin.afterWrite || isWrite(request),
  });
}

// The status is 0 if no answer came.
function requestEnded(request, status, calledOff = false) {
  const { activity } = request.origin;
  enterAnswer(request);
  Object.assign(request, { ended: running.time, status, heeded: false });
  if (activity.open.delete(request)) {
    if (status && activity.answered.size < MOST_NOTES) activity.answered.set(request.key, request);
    activity.sent ||= isWrite(request);
    changed();
    if (status && request.left) notify("trace", "landed", describeRequest(request));
  }
  const givenUp = activity === latest && native.now() - request.started >= GIVEN_UP_MS;
  if (unloading || (calledOff && !givenUp)) return;
  if (status >= 500 || (isWrite(request) && (!status || status >= 400))) {
    if (isWrite(request) && activities.has(activity)) failedRequests.set(request.sent, request);
    unreported.push(request);
    nextTask().then(reportFailures); // By then the page has looked at the answer, if it ever will.
  } else if (failedRequests.has(request.sent)) {
    failedRequests.get(request.sent).origin.activity.recovered.add(request);
  }
}

function reportFailures() {
  for (const request of unreported.splice(0)) {
    notify("trace", "failed", {
      ...describeRequest(request),
      status: request.status,
      origin: describeOrigin({ ...request.origin, time: request.ended }),
    });
  }
}

function describeRequest(request) {
  const { method, url, caller, beacon, authorised, typed, heeded } = request;
  const relied = request.awaited && !request.origin.activity.savesHere;
  const flags = Object.entries({ beacon, authorised, typed, heeded, relied });
  return { method, url, caller, ...Object.fromEntries(flags.map(([name, on]) => [name, !!on])) };
}

function markRead(answer) {
  const request = requestOf.get(answer);
  if (request) request.heeded = true;
}

for (const [owner, names] of [
  [Response.prototype, ["ok", "status"]],
  [XMLHttpRequest.prototype, ["status", "response", "responseText"]],
]) {
  for (const name of names) {
    const property = Object.getOwnPropertyDescriptor(owner, name);
    wrap(property, "get", (original, answer, args) => {
      markRead(answer);
      return Reflect.apply(original, answer, args);
    });
    Object.defineProperty(owner, name, property);
  }
}
