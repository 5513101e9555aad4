// Notes what each action has done to the page and what it has still pending, and tells the driver.

const DEBOUNCE_MS = 2000; // A timer of up to this, set before any write, may be there to start one.
const FAST_LOOP_MS = 200;
const SHORT_TEXT = 80;
const MOST_NOTES = 50;
const CLOCK = /\d:\d\d|\d ?(s|secs?|seconds?)\b|\d ?秒/;
const PRESS_FEEDBACK = /focus|hover|ripple|wave|touch|pointer|mouse|whatin/i;
const CURRENT_CLASS = /(^|[\s_-])(active|selected|current|checked|on)($|\s)/i;
const CONTROL_OR_PICTURE = "a, button, input, select, textarea, img, svg, canvas, video, iframe";

const marks = new WeakMap(); // The origin of each node's last mutation.
const redrawn = new WeakMap(); // When one of the page's own loops first changed an element.
const shownBy = new WeakMap(); // The action that brought each text.
let backgroundAt = 0; // When text last came or went that the latest action did not cause.

// The page's own loop may show an action's result: a fast one draws its state, and a poll fetches
// what it wrote. That does not go for an element which the loop was changing anyway.
function originOfMutation(element) {
  const origin = currentOrigin();
  const draws = origin.slowest <= FAST_LOOP_MS && origin.depth > 1;
  if (origin.activity !== background || !(draws || origin.answer)) return origin;
  if (!redrawn.has(element)) redrawn.set(element, origin.time);
  const news = latest !== loading && redrawn.get(element) > latest.began;
  const result = news && (!origin.answer || latest.sent);
  return result ? { activity: latest, incidental: true, time: origin.time } : origin;
}

function noteMutation(record, element) {
  const origin = originOfMutation(element);
  const nodes = [...record.addedNodes, ...record.removedNodes];
  for (const node of record.type === "childList" ? nodes : [record.target]) marks.set(node, origin);
  const { activity } = origin;
  if (!activities.has(activity) || origin.incidental) return;
  if (record.type === "attributes") return noteAttribute(activity, record);
  activity.changed ||= nodes.some(hasControlOrPicture) && !redrawsItself(record);
  // The same short message, written again.
  activity.worked ||= [...record.addedNodes].some(
    (node) => isText(node) && tidy(node.data) && element.textContent.length <= SHORT_TEXT,
  );
}

function hasControlOrPicture(node) {
  if (!isElement(node)) return false;
  return matches(node, CONTROL_OR_PICTURE) || node.querySelector(CONTROL_OR_PICTURE) !== null;
}

function redrawsItself({ addedNodes, removedNodes }) {
  const markup = (nodes) => [...nodes].map((node) => node.outerHTML ?? node.data).join("");
  return addedNodes.length === removedNodes.length && markup(addedNodes) === markup(removedNodes);
}

function noteAttribute(activity, { target, attributeName: name, oldValue }) {
  if (activity.attributes.size >= MOST_NOTES || PRESS_FEEDBACK.test(name)) return;
  const key = `${handleOf(target)} ${name}`;
  if (!activity.attributes.has(key))
    activity.attributes.set(key, { target, name, oldValue, writes: 0 });
  activity.attributes.get(key).writes++;
}

// A lasting change of looks, or a panel that is told to be as it already was.
function restyled(activity) {
  return [...activity.attributes.values()].some(({ target, name, oldValue, writes }) => {
    if (!target.isConnected) return false;
    const now = attribute(target, name);
    if (now === oldValue)
      return writes === 1 && !(activity.target && holds(activity.target, target));
    const [was, is] = [oldValue, now].map((value) => (value ?? "").split(/\s+/).filter(Boolean));
    const differing = [...was, ...is].filter((word) => was.includes(word) !== is.includes(word));
    if (name === "style") return (oldValue ?? "") !== (now ?? "");
    return name !== "class" || differing.some((word) => !PRESS_FEEDBACK.test(word));
  });
}

// A press on the tab that is open has nothing to do.
function noteTarget(element) {
  latest.target = element;
  latest.worked ||= [element, parentOf(element)].some(
    (each) =>
      each &&
      (matches(each, "[aria-current]:not([aria-current=false]), [aria-pressed=true]") ||
        (CURRENT_CLASS.test(attribute(each, "class") ?? "") && hasPlainSibling(each))),
  );
}

function hasPlainSibling(element) {
  return [element.previousElementSibling, element.nextElementSibling].some(
    (each) =>
      each?.localName === element.localName && !CURRENT_CLASS.test(attribute(each, "class") ?? ""),
  );
}

function lastMark(node) {
  let last = marks.get(node);
  for (let element = parentOf(node); element; element = parentOf(element)) {
    const mark = marks.get(element);
    if (mark && (!last || mark.time > last.time)) last = mark;
  }
  return last;
}

// Why a text has come or gone. With no recent mutation around it, a style rule has done that.
function originOfText(node, animated) {
  const mark = lastMark(node);
  const recent =
    mark && (mark.time >= latest.began || wallClock() - mark.time < CHANGING_MS.action);
  if (recent || (mark && closest(node, (element) => animated().has(element)))) return mark;
  return { activity: latest, incidental: latest === loading, time: wallClock() };
}

// `changes` are `{node, before, text}`, where null is for a text that does not show.
// Returns the origin of each node's change.
function noteTexts(changes) {
  let targets;
  const animated = () =>
    (targets ??= new Set(document.getAnimations().map((each) => each.effect?.target)));
  const [went, came] = ["before", "text"].map((key) => changes.map((each) => tidy(each[key])));
  const same = went.filter(Boolean).join("\n") === came.filter(Boolean).join("\n");
  const origins = new Map();
  for (const { node, before, text } of changes) {
    const origin = originOfText(node, animated);
    const { activity, chain } = origin;
    origins.set(node, origin);
    const shown = shownBy.get(node);
    if (text !== null) shownBy.set(node, { activity, listed: isListed(node) });
    if (same) continue;
    activity.listed ||= text !== null && shownBy.get(node).listed;
    unseenText = true;
    if (activity.number === latest.number) latest.changed = true;
    else backgroundAt = wallClock();
    activity.changed = true;
    if (chain) chain.shown = true;
    if (origin.looped && text && text.length < SHORT_TEXT && CLOCK.test(text)) chain.clock = true;
    const undone = shown?.activity === activity && (origin.answer || shown.listed);
    if (before !== null && undone && activity.withdrawn.size < MOST_NOTES)
      activity.withdrawn.add(tidy(before).slice(0, LONGEST_PIECE).toWellFormed());
  }
  return origins;
}

// In a row of a list, and not of a stack of toasts.
function isListed(node) {
  if (latest === loading) return false;
  const row = closest(node, (each) => matches(each, "li, tr, [role=row], [role=listitem]"));
  const announces = (each) => matches(each, "[role=status], [role=alert], [aria-live]");
  return row !== null && !closest(node, announces) && row.offsetParent !== null;
}

listen(window, "animationend transitionend", (event) => {
  const mark = lastMark(event.target);
  if (mark) runAs(mark, { answer: false });
});

// Aiming scrolls too, and what comes into view is no answer to a control.
listen(window, "scroll", () => runAs({ activity: latest, incidental: true }));

listen(window, "toggle", (event) => marks.set(event.target, currentOrigin()));

// Only a form that was kept from being sent has its first bad field focused.
listen(window, "invalid", async ({ target }) => {
  const { activity } = currentOrigin();
  const before = focusedElement();
  await nextTask();
  if (focusedElement() === target && before !== target) activity.invalid = target.validationMessage;
});

function noteWork() {
  currentOrigin().activity.worked = true;
}

for (const [owner, names] of [
  [window, "open print scrollTo scrollBy"],
  [Element.prototype, "scrollIntoView scrollTo requestFullscreen"],
  [Document.prototype, "execCommand"],
  [Navigator.prototype, "share"],
  [window.Clipboard?.prototype, "write writeText"],
  [Storage.prototype, "setItem removeItem clear"],
  [IDBObjectStore.prototype, "put add delete clear"],
  [HTMLMediaElement.prototype, "play pause"],
  [HTMLInputElement.prototype, "showPicker"],
]) {
  for (const name of names.split(" ").filter((each) => owner?.[each])) {
    wrap(owner, name, (original, self, args) => {
      if (!inheritedOrigin().incidental) noteWork();
      return Reflect.apply(original, self, args);
    });
  }
}

// A download, a new tab or a file chooser, whether a person or a script has clicked.
listen(window, "click", (event) => {
  const opens = "a[download], a[target][href], a[href*=':']:not([href^=javascript]), [type=file]";
  if (closest(event.target, (each) => matches(each, opens))) noteWork();
});

if (window.navigation) {
  listen(navigation, "navigate", (event) => {
    if (!event.destination.url.endsWith("#")) noteWork();
    if (event.formData) notify("trace", "posted", { url: event.destination.url });
    if (event.destination.sameDocument) return;
    for (const request of [...currentOrigin().activity.open].filter(isAtRisk)) {
      request.left = true;
      notify("trace", "left", { ...describeRequest(request), document: performance.timeOrigin });
    }
    reportActivities(true);
  });
}

function isLoop({ repeats, again, origin: { chain, depth } }) {
  return repeats || depth > 2 * LONGEST_CHAIN || (again && (chain.requests || chain.shown));
}

// A clock never ends, and the loops of the screen that the action led to are that screen's own.
function mayEnd(timer, activity) {
  const { chain } = timer.origin;
  if (timer.route !== activity.route || (chain.clock && !chain.requests)) return false;
  return !timer.repeats || !chain.fired || chain.requests || /clearInterval/.test(timer.source);
}

function describeActivity(activity, leaving) {
  const now = native.now();
  // To hide a row that the action has added is to take it back.
  const matters = (timer) => activity.listed || !onlyHides(timer);
  const timers = leaving ? [] : [...activity.timers.values()].filter(matters);
  const single = timers.filter((each) => !isLoop(each));
  const open = leaving ? [] : [...activity.open];
  const awaited = open.filter((each) => !each.looped && !longPolls.has(each.key));
  return {
    action: activity.number,
    changed: Boolean(activity.changed),
    worked: Boolean(activity.worked) || restyled(activity),
    answered: [...activity.answered.values()].map(describeRequest),
    open: awaited.map(describeRequest),
    debouncing: single.some((each) => each.delay <= DEBOUNCE_MS && !each.origin.afterWrite),
    due_ms: single.length ? Math.ceil(Math.max(1, Math.min(...single.map((t) => t.due - now)))) : 0,
    polling:
      timers.some((each) => isLoop(each) && mayEnd(each, activity)) ||
      open.some((each) => each.looped && route() === activity.route),
    withdrawn: [...activity.withdrawn],
    recovered: [...activity.recovered].map(describeRequest),
    invalid: activity.invalid ?? "",
  };
}

// Each is told while it is the latest or has something pending, and whenever it has changed.
function reportActivities(leaving = false) {
  const told = [];
  for (const activity of activities) {
    const now = describeActivity(activity, leaving);
    const json = native.stringify(now);
    if (json !== activity.told || now.open.length || now.due_ms || now.polling) told.push(now);
    activity.told = json;
  }
  notify("trace", "state", {
    document: performance.timeOrigin,
    activities: told,
    top: window === top,
    leaving,
    background:
      latest.number === actionNumber && (latest.overtaken || backgroundAt >= latest.began),
    partial_list: !leaving && listsSeen.length > 0,
  });
  if (!leaving) unseenText = false;
}
