"use strict";

const cases = [...document.querySelectorAll(".case")];
const chips = [...document.querySelectorAll("[data-status]")];
const [label, search, shown, theme, zoom] = ["label", "search", "shown", "theme", "zoom"].map(
  (id) => document.getElementById(id),
);

// A case is built when it is first opened, so the size of the suite hardly slows the page.
function build(testCase) {
  const source = testCase.querySelector("noscript");
  if (!source) return;
  source.outerHTML = source.textContent;
  showEvidence(testCase);
}

// The evidence comes last in the file, so some may not have been read yet, or only in part.
function dataUrl(name) {
  const source = document.getElementById(name);
  return source?.nextSibling && source.content.textContent;
}

function showEvidence(root) {
  for (const media of root.querySelectorAll("[data-evidence]:not([src])")) {
    const [url, poster] = [media.dataset.evidence, media.dataset.poster].map(dataUrl);
    if (url) media.src = url;
    if (poster) media.poster = poster;
  }
}

function filter() {
  const fold = (text) => text.normalize("NFKC").toLowerCase();
  const status = chips.find((chip) => chip.ariaPressed === "true").dataset.status;
  const words = fold(search.value).split(/\s+/);
  for (const testCase of cases) {
    const { statuses, labels, search: more } = testCase.dataset;
    const text = fold(`${testCase.querySelector(".title").textContent} ${more}`);
    testCase.hidden = !(
      statuses.includes(status) &&
      (!label.value || JSON.parse(labels).includes(label.value)) &&
      words.every((word) => text.includes(word))
    );
  }
  const count = cases.filter((testCase) => !testCase.hidden).length;
  shown.textContent = count === cases.length ? "" : `Showing ${count} of ${cases.length}`;
}

function setDark(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  theme.ariaPressed = String(dark);
}

function enlarge(shot) {
  const copy = document.createElement("div");
  copy.className = "shot";
  copy.append(...shot.cloneNode(true).childNodes);
  zoom.lastElementChild.replaceWith(copy);
  zoom.showModal();
}

function openLinkedCase() {
  const linked = cases.find((testCase) => `#${testCase.id}` === location.hash);
  if (linked) linked.open = true;
}

openLinkedCase();
for (const testCase of cases) {
  if (testCase.open) build(testCase);
  testCase.addEventListener("toggle", () => build(testCase));
}
for (const chip of chips) {
  chip.addEventListener("click", () => {
    for (const other of chips) other.ariaPressed = String(other === chip);
    filter();
  });
}
label.addEventListener("change", filter);
search.addEventListener("input", filter);

const systemDark = matchMedia("(prefers-color-scheme: dark)");
setDark(systemDark.matches);
systemDark.addEventListener("change", () => setDark(systemDark.matches));
theme.addEventListener("click", () => setDark(theme.ariaPressed !== "true"));

zoom.addEventListener("click", () => zoom.close());
document.addEventListener("click", ({ target }) => {
  const shot = target.closest("button.shot");
  if (shot) enlarge(shot);
  const step = target.closest(".jump")?.closest(".body").querySelector(".step[tabindex]");
  step?.scrollIntoView();
  step?.focus();
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search) return;
  event.preventDefault();
  search.focus();
});
window.addEventListener("hashchange", openLinkedCase);

const loading = setInterval(showEvidence, 100, document);
document.addEventListener("DOMContentLoaded", () => {
  clearInterval(loading);
  showEvidence(document);
});
