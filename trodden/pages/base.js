"use strict";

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
  return element.label || (element.icon ? `${element.icon} icon` : "(no name)");
}

function stateOf(element) {
  const flags = [element.offscreen && "offscreen", element.pixels && "read from pixels"];
  return [element.value, ...(element.state ?? []), ...flags].filter(Boolean).join(", ");
}

function placeOf(element) {
  return element.row?.find((text) => text !== element.label) ?? element.section ?? "";
}
