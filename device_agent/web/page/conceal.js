// Blacks out secrets wherever the page shows them, whole or in part, before they are drawn.
// Runs by itself in an isolated world, where the page's own scripts cannot read the secrets.
// It finds what trodden_core/secrecy/secret_parts.py finds in text.

// Each secret is `{text, words}`: `words` are the ordinary words that it is made of.
function conceal(secrets) {
  (globalThis.takeSecrets ??= startConcealing())(secrets);
}

function startConcealing() {
  const [PART, FEWEST_BOXES, BEYOND_CHANCE] = [6, 4, 10];
  const SIGNS = /[^\p{L}\p{N}]+/gu;
  const GAPS = [/(?!)/g, /\s+/g, SIGNS]; // What a page may put between a secret's characters.
  const UNSHOWN = /^(script|style|noscript|template|title|textarea)$/;
  const highlight = new Highlight();
  const [closedRoots, styledRoots, blurred] = [new WeakMap(), new WeakSet(), new Map()];
  let forms = [];
  let planned = false;

  const lowered = (text) => text.replaceAll("İ", "i").toLowerCase();

  function formsOf({ text, words }) {
    return GAPS.map((gap) => {
      const secret = lowered(text.trim()).replace(gap, "");
      const size = Math.min(PART, secret.length);
      const runs = new Set();
      if (size === PART || (size >= FEWEST_BOXES && gap === GAPS[1]))
        for (let at = 0; at + size <= secret.length; at++) runs.add(secret.slice(at, at + size));
      return { text, gap, secret, size, runs, words: new Set(words) };
    });
  }

  // The [start, end] of all that gives a secret away.
  function spansIn(text) {
    const lower = lowered(text);
    const spans = [];
    const kept = new Map(GAPS.map((gap) => [gap, lower.replace(gap, "")]));
    for (const form of forms) {
      if (form.gap === GAPS[0])
        for (let at = text.indexOf(form.text); at >= 0; at = text.indexOf(form.text, at + 1))
          spans.push([at, at + form.text.length]);
      const stretches = stretchesIn(kept.get(form.gap), form);
      if (!stretches.length) continue;
      const marked = lower.replace(form.gap, (gap) => "\0".repeat(gap.length));
      const places = [];
      for (let at = 0; at < marked.length; at++) if (marked[at] !== "\0") places.push(at);
      for (const [first, last] of stretches) {
        const span = [places[first], places[last - 1] + 1];
        if (!isByChance(marked, span, form) && !isOrdinary(lower, span, form.words))
          spans.push(span);
      }
    }
    return spans;
  }

  function stretchesIn(text, { secret, size, runs }) {
    const starts = [];
    for (const run of runs)
      for (let at = text.indexOf(run); at >= 0; at = text.indexOf(run, at + 1)) starts.push(at);
    const stretches = [];
    let reach = 0;
    for (const start of starts.sort((a, b) => a - b)) {
      let end = Math.max(start + size, reach + 1);
      if (end > text.length || !secret.includes(text.slice(start, end))) continue;
      while (end < text.length && secret.includes(text.slice(start, end + 1))) end++;
      stretches.push([start, (reach = end)]);
    }
    return stretches;
  }

  // The ends of neighbouring words, or the numbers of a pager.
  function isByChance(marked, [start, end], { size }) {
    const pieces = marked.slice(start, end).split(/\0+/);
    const joined = pieces.join("");
    if (size < PART && pieces.length < size) return true;
    if (pieces.length === 1) return false;
    const steps = new Set([...joined].slice(1).map((c, i) => c.charCodeAt() - joined.charCodeAt(i)));
    if (steps.size === 1 && Math.abs([...steps][0]) <= 1) return true;
    if (joined.length >= BEYOND_CHANCE || !/^([a-z]+|\d+)$/.test(joined)) return false;
    const cut = (at, piece) => (/[a-z0-9]/.test(marked[at] ?? "") ? piece.length : 0);
    return joined.length - cut(start - 1, pieces[0]) - cut(end, pieces.at(-1)) < size;
  }

  function isOrdinary(lower, [start, end], words) {
    if (/(…|[.*•●]{3}) ?$/.test(lower.slice(Math.max(0, start - 4), start))) return false;
    if (/^ ?(…|[.*•●]{3})/.test(lower.slice(end, end + 4))) return false;
    const margin = Math.max(0, start - 20);
    let [count, beside] = [0, lower.slice(start, end).replace(SIGNS, "").length];
    for (const { 0: word, index } of lower.slice(margin, end + 20).matchAll(/[a-z]{3,}/g)) {
      const shared = Math.min(end, margin + index + word.length) - Math.max(start, margin + index);
      if (shared > 0 && (words.has(word) || words.has(word.replace(/s$/, ""))))
        [count, beside] = [count + 1, beside - shared];
    }
    return count > 0 && count <= 2 && beside <= 2;
  }

  // Calls `hide(item, start, end)` for each item whose text has a share of a secret.
  function findAcross(items, textOf, hide) {
    const texts = items.map(textOf);
    for (const [start, end] of spansIn(texts.join("\n"))) {
      for (let i = 0, at = 0; i < items.length && at < end; at += texts[i++].length + 1) {
        const [from, to] = [Math.max(0, start - at), Math.min(texts[i].length, end - at)];
        if (from < to) hide(items[i], from, to);
      }
    }
  }

  function blackOut(text, startOffset, endOffset) {
    // A highlight hides neither SVG's text nor a drop-down's.
    const holder = text.parentElement?.closest("svg text, select");
    if (holder) return blur(holder);
    // Text that lies straight in a shadow root takes its style from the host.
    for (let root = text.getRootNode(); root; root = root.host?.getRootNode()) {
      if (styledRoots.has(root)) continue;
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(
        "::highlight(trodden-secret) { color: black; background-color: black; text-shadow: none }",
      );
      root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
      styledRoots.add(root);
      CSS.highlights.set("trodden-secret", highlight);
    }
    highlight.add(
      new StaticRange({ startContainer: text, startOffset, endContainer: text, endOffset }),
    );
  }

  let stillBlurred;
  function blur(element) {
    stillBlurred.add(element);
    if (!blurred.has(element)) blurred.set(element, element.style.filter);
    if (!element.style.filter.startsWith("blur(max"))
      element.style.setProperty("filter", "blur(max(12px, 0.7em))", "important");
  }

  function mask(field) {
    if (!field.style.webkitTextSecurity)
      field.style.setProperty("-webkit-text-security", "disc", "important");
  }

  // The boxes of a code fill one by one, long before they hold enough to be known.
  function maskBegunCodes(fields) {
    for (let first = 0; first < fields.length; first++) {
      let end = first;
      while (fields[end]?.value.length === 1) end++;
      const boxes = fields.slice(first, end);
      const begun = boxes.map((box) => box.value).join("");
      if (boxes.length > 1 && forms.some((form) => form.text.startsWith(begun))) boxes.forEach(mask);
      first = end;
    }
  }

  // What an element may show that is in no text node: a hint, an inline picture, CSS's attr().
  function attributeText(element) {
    let text = "";
    for (const name of element.getAttributeNames()) {
      if (/^(placeholder|alt|data-.*)$/.test(name)) text += `${element.getAttribute(name)}\n`;
    }
    const source = element.localName === "img" ? element.getAttribute("src") : "";
    try {
      const [, base64, body] = /^data:image\/svg[^,]*?(;base64)?,(.*)/s.exec(source) ?? [];
      if (body) text += (base64 ? atob : decodeURIComponent)(body).replace(/<[^>]*>/g, "\n");
    } catch {
      text += source;
    }
    return text;
  }

  function showsAttributes(element) {
    if (element.matches("img, :placeholder-shown")) return true;
    return ["::before", "::after"].some(
      (part) => !/^(none|normal|"")$/.test(getComputedStyle(element, part).content),
    );
  }

  function gather(root, found) {
    observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
    root.addEventListener("input", search, true); // Anew, in case of document.open().
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
      if (node.nodeType === Node.TEXT_NODE) {
        if (!UNSHOWN.test(node.parentNode.localName)) found.texts.push(node);
        continue;
      }
      const name = node.localName;
      if (name === "textarea" || (name === "input" && !/^(password|hidden)$/.test(node.type)))
        found.fields.push(node);
      if (node.hasAttributes()) found.others.push(node);
      const shadow = node.shadowRoot ?? closedRoots.get(node);
      if (shadow) gather(shadow, found);
    }
    return found;
  }

  function search() {
    highlight.clear();
    stillBlurred = new Set();
    const { texts, fields, others } = gather(document, { texts: [], fields: [], others: [] });
    findAcross(texts, (text) => text.data, blackOut);
    findAcross(fields, (field) => field.value, mask);
    findAcross(others, attributeText, (element) => showsAttributes(element) && blur(element));
    maskBegunCodes(fields);
    for (const [element, filter] of blurred) {
      if (stillBlurred.has(element)) continue;
      element.style.filter = filter;
      blurred.delete(element);
    }
  }

  // Once a frame, just before it is drawn.
  function plan() {
    if (planned) return;
    planned = true;
    requestAnimationFrame(() => {
      planned = false;
      search();
    });
  }

  // What changes within a frame's own callbacks would be drawn once before the next search.
  function isUrgent(text) {
    const lower = lowered(text.trim());
    const isPiece = lower && forms.some((form) => form.secret.includes(lower));
    return isPiece || spansIn(text).length > 0;
  }

  const observer = new MutationObserver((records) => {
    const changes = records.filter((record) => !/^(style|class)$/.test(record.attributeName));
    if (!changes.length) return;
    const texts = changes.flatMap(({ type, target, addedNodes, attributeName }) => {
      if (type === "attributes") return [target.value, target.getAttribute(attributeName)];
      return (type === "childList" ? [...addedNodes] : [target]).map((node) => node.textContent);
    });
    const parsing = document.readyState === "loading";
    if (!parsing && texts.some((text) => typeof text === "string" && isUrgent(text))) search();
    else plan();
  });

  // These come from conceal_hooks.js.
  let marker;
  function listen() {
    addEventListener("trodden-marker", takeMarker);
    addEventListener("trodden-root", takeRoot);
    addEventListener("trodden-value", takeValue);
  }
  const takeMarker = (event) => (marker = event.relatedTarget);
  const takeValue = (event) => (isUrgent(event.detail) ? search() : plan());
  function takeRoot() {
    const root = marker.getRootNode();
    closedRoots.set(root.host, root);
    plan();
  }

  return (secrets) => {
    forms = secrets.flatMap(formsOf);
    listen();
    dispatchEvent(new Event("trodden-conceal"));
    search();
  };
}
