// Reports text that becomes visible, however briefly. Each frame it looks only where something changed.

const MOST_RETURNING = 2; // More earlier texts than this, coming back at once, are a redrawn screen.
const LONGEST_PIECE = 500;

const nodesToScan = new Set();
let visibleTexts = new Map(); // Text node -> what it said when last seen.
let snapshotTexts = null; // What the last snapshot said, or null before the first.
let lookingAround = false; // What shows meanwhile, as a list is searched, is no message.
let removals = false;
let scanPlanned = false;

function scanLater(node) {
  nodesToScan.add(node);
  planScan();
}

// A message that comes with a new page may be gone again before the page has settled.
function scanAnnouncements() {
  document.querySelectorAll("[role=alert], [role=status], [aria-live]").forEach(scanLater);
}

function noteRemoval() {
  removals = true;
  planScan();
}

function planScan() {
  if (scanPlanned) return;
  scanPlanned = true;
  native.requestAnimationFrame(() => {
    scanPlanned = false;
    scanNodes();
    // What is fading or sliding in shows only in a later frame.
    for (const animation of runningAnimations()) {
      if (Number.isFinite(remainingMs(animation))) scanLater(animation.effect.target);
    }
  });
}

const isTypedInto = (element) =>
  element.isContentEditable || element.localName === "textarea" || matches(element, CODE_EDITORS);

function scanNodes() {
  const known = new Map();
  const seen = new Map();
  const visit = (node) => {
    if (seen.has(node)) return;
    if (isText(node) && /\S/.test(node.data)) {
      const parent = parentOf(node);
      const drawn = parent && findVisibility(parent, known);
      const folded = parent?.localName === "details" && !parent.open;
      seen.set(node, drawn && !drawn.sealed && !folded && textRect(node, drawn) ? node.data : null);
    } else if (isElement(node) && !isTypedInto(node)) {
      for (const child of shadowOf(node) ? childrenOf(node) : childNodesOf.call(node)) visit(child);
      if (node.localName === "slot") node.assignedNodes().forEach(visit);
    }
  };
  for (const node of nodesToScan) {
    // Until the first snapshot nothing tells the page's static text from new text.
    if (node.isConnected && !codeEditorAround(node) && (snapshotTexts || node.textContent?.length <= LONGEST_PIECE))
      visit(node);
  }
  if (removals) for (const node of visibleTexts.keys()) if (!node.isConnected) seen.set(node, null);
  nodesToScan.clear();
  removals = false;
  compareTexts(seen);
}

// `seen` gives each text node that was looked at with what it says, or null if it does not show.
function compareTexts(seen) {
  const replaced = new Set();
  const fresh = [];
  const changes = [];
  for (const [node, text] of seen) {
    const before = visibleTexts.get(node) ?? null;
    if (text === before) continue;
    changes.push({ node, before, text });
    if (before !== null) replaced.add(tidy(before));
    if (text === null) visibleTexts.delete(node);
    else {
      visibleTexts.set(node, text);
      fresh.push(node);
    }
  }
  if (lookingAround) return;
  const origins = noteTexts(changes);
  const pieces = piecesOf(fresh);
  const returning = new Set(
    pieces.filter((piece) => piece.every((node) => snapshotTexts?.has(tidy(node.data)))),
  );
  const isNews = (piece) => {
    if (!returning.has(piece)) return true;
    if (returning.size > MOST_RETURNING) return false;
    return !replaced.has(tidy(piece[0].data)) || isToast(piece);
  };
  const texts = pieces.filter(isNews).map((piece) => ({
    text: tidy(pieceText(piece)).slice(0, LONGEST_PIECE).toWellFormed(),
    origin: describeOrigin(origins.get(piece[0])),
  }));
  if (texts.length) notify("trace", "appeared", { texts, early: snapshotTexts === null });
}

// A floating box that says this and little else, unlike a bar that is redrawn.
function isToast(piece) {
  const floating = closest(piece[0], (element) => getComputedStyle(element).position === "fixed");
  return (
    floating !== null && tidy(floating.innerText).length < 2 * tidy(pieceText(piece)).length + 4
  );
}

// Text nodes grouped by the block that they flow in.
function piecesOf(nodes) {
  const pieces = new Map();
  for (const node of nodes) {
    const block = closest(
      node,
      (element) => !/^(inline|contents)/.test(getComputedStyle(element).display),
    );
    if (!pieces.has(block)) pieces.set(block, []);
    pieces.get(block).push(node);
  }
  return [...pieces.values()];
}

function pieceText(nodes) {
  const between = document.createRange();
  const joint = (previous, node) => {
    between.setStartAfter(previous);
    between.setEndBefore(node);
    return between.toString() || between.cloneContents().querySelector("br") ? " " : "";
  };
  return nodes
    .map((node, index) => (index ? joint(nodes[index - 1], node) : "") + withGeneratedText(node))
    .join("");
}

// A snapshot sees everything, also what a change elsewhere in the page has revealed.
function rebaseTexts(texts) {
  if (snapshotTexts) {
    const gone = [...visibleTexts.keys()].filter((node) => !texts.has(node));
    compareTexts(new Map([...gone.map((node) => [node, null]), ...texts]));
  }
  nodesToScan.clear();
  visibleTexts = texts;
  snapshotTexts = new Set([...texts.values()].map(tidy));
}

if (window.navigation) {
  listen(navigation, "navigate", (event) => {
    if (event.destination.sameDocument) return;
    noteMutations(observer.takeRecords());
    scanNodes();
  });
}
