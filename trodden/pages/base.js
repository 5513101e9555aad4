
const $ = (id) => document.getElementById(id);
const SVG = new Set(["svg", "rect", "circle", "text", "image", "title"]);

// Whatever an app or a case says enters a page only through this, as text.
// Children may be nested in lists. One that is not text or a node is left out, as `a && b` gives.
function make(tag, attributes, ...children) {
  const element = SVG.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

const LANGUAGE = navigator.languages.map((each) => each.slice(0, 2)).find((each) => each === "zh" || each === "en") ?? "en";

// The page's own words, in the browser's language: t("Showing {0} of {1}", 3, 9).
// Never give it an app's or a case's text, except as a value.
function t(words, ...values) {
  const said = (LANGUAGE === "zh" && CHINESE.get(words)) || words;
  return said.replace(/\{(\d)\}/g, (place, at) => values[at] ?? place);
}

const grouped = (count) => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

// Chinese has one form, which stands under the English plural: "{0} steps".
function plural(count, noun) {
  return t(`{0} ${noun}${count === 1 && LANGUAGE === "en" ? "" : "s"}`, grouped(count));
}

// In HTML, `data-t` marks an element whose own texts and labels are the page's words.
// Its value, if any, holds what `t` would be given for its whole text, as JSON.
document.documentElement.lang = LANGUAGE;
for (const element of LANGUAGE === "en" ? [] : document.querySelectorAll("[data-t]")) {
  const labels = ["aria-label", "placeholder", "title"].map((name) => element.getAttributeNode(name));
  const texts = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
  if (element.dataset.t) element.textContent = t(...JSON.parse(element.dataset.t));
  for (const node of [...labels, ...texts].filter(Boolean)) {
    node.nodeValue = node.nodeValue.replace(/\S.*\S/s, (words) => t(words));
  }
}

// Browsers choose the shapes of Han characters, and screen readers a voice, by language.
function language(text) {
  return /[\u3040-\u30ff]/.test(text) ? "ja" : /[\u3400-\u9fff]/.test(text) ? "zh" : "en";
}

function folded(text) {
  return text.normalize("NFKC").toLowerCase();
}

// Of [name, value] pairs, those that have a value.
function facts(pairs, kind = "") {
  const rows = pairs
    .filter(([, value]) => value || value === 0)
    .map(([name, value]) => [make("dt", {}, name), make("dd", { lang: language(value) }, String(value))]);
  return rows.length > 0 && make("dl", { class: `facts ${kind}` }, rows);
}

function nameOf(element) {
  return element.label || (element.icon ? t("{0} icon", element.icon) : t("(no name)"));
}

function stateOf(element) {
  const flags = [element.offscreen && t("offscreen"), element.pixels && t("read from pixels")];
  return [element.value, ...(element.state ?? []).map((each) => t(each)), ...flags].filter(Boolean).join(", ");
}

function placeOf(element) {
  return element.row?.find((text) => text !== element.label) ?? element.section ?? "";
}
