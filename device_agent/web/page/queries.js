// Resolves a case's CSS selectors, also to elements that the walk made no item of.

const MOST_MATCHES = 1000;

function answerQueries(selectors, items, screen) {
  if (!selectors.length || !document.documentElement) return [];
  const roots = rootsIn(document);
  const visibility = new Map();
  const spans = spansOf(items);
  return selectors.map((css) => {
    let found;
    try {
      found = roots.flatMap((root) => [...root.querySelectorAll(css)]);
    } catch {
      return { css, matches: [], problem: "the browser cannot read its CSS" };
    }
    const matches = found.map((each) => matchOf(each, spans, visibility, screen)).filter(Boolean);
    if (matches.length <= MOST_MATCHES) return { css, matches, problem: "" };
    return { css, matches: [], problem: `its CSS matches over ${MOST_MATCHES} elements` };
  });
}

function rootsIn(root) {
  const shadows = [...root.querySelectorAll("*")].map(shadowOf).filter(Boolean);
  return [root, ...shadows.flatMap(rootsIn)];
}

// For each element that is or holds items: its own, and the first and the end of them all.
function spansOf(items) {
  const spans = new Map();
  for (const item of items) {
    for (let at = elementOf(item.source); at; at = parentOf(at)) {
      if (!spans.has(at)) spans.set(at, { start: item.index });
      spans.get(at).end = Math.max(spans.get(at).end ?? 0, item.end);
      if (at === item.source) spans.get(at).own = item;
      if (at === item.parent?.source) break;
    }
  }
  return spans;
}

// Null for an element that does not show.
function matchOf(element, spans, visibility, screen) {
  const { own, start = 0, end = 0 } = spans.get(element) ?? {};
  if (own) return { node: { ...nodeOf(own, screen), parent: own.index }, start, end };
  const drawn = findVisibility(element, visibility);
  const shown = Boolean(drawn) && (drawn.shown || end > start);
  if (!shown && !matches(element, "input[type=file]")) return null;
  const parent = spans.get(closest(element, (each) => spans.get(each)?.own))?.own ?? null;
  const item = {
    source: element,
    parent,
    node: { key: keyOf(element), hint: hintOf(element) },
    role: roleOf(element),
    rect: shown ? boundsOf(element) : NOWHERE,
    sight: drawn?.sight ?? pageClip().flow,
    children: [],
  };
  item.wording = signatureOf(element);
  snapshotItems.set(handleOf(element), item);
  return { node: nodeOf(item, screen), start, end, hidden: !shown };
}
