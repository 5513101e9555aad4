// Draws the screen, and lists its elements.

function showScreen() {
  const { screen, picture, size } = view;
  const [width, height] = size;
  $("summary").textContent = screen.summary;
  $("location").textContent = screen.location && t("at {0}", screen.location);
  $("look").hidden = $("perform").hidden = !view.live;
  document.querySelector("main").classList.toggle("wide", width > height);
  $("screen").classList.toggle("bare", !picture);
  $("screen").setAttribute("viewBox", `0 0 ${width} ${height}`);
  const boxes = screen.elements.map((element, index) => ({ index, element, ...box(element.bounds) }));
  const drawn = boxes.filter(({ element }) => !element.offscreen);
  // The smallest lie on top, where they can be chosen.
  drawn.sort((one, other) => other.width * other.height - one.width * one.height);
  $("screen").replaceChildren(
    make("rect", { class: "frame", width, height }),
    ...(picture ? [make("image", { href: picture, width, height })] : drawn.map(caption)),
    ...drawn.map(outline),
  );
  $("elements").replaceChildren(...screen.elements.map(row));
  filter();
}

function box([left, top, right, bottom]) {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

function outline({ index, element, ...place }) {
  const kind = element.interactive ? "control" : "";
  return make("rect", { ...place, class: kind, "data-index": index }, make("title", {}, nameOf(element)));
}

function caption({ element, x, y, width, height }) {
  const size = Math.min(0.7 * height, Math.min(...view.size) / 28);
  const text = make("text", { x: size / 4, y: height / 2, "font-size": size }, nameOf(element));
  return make("svg", { x, y, width, height }, text);
}

function row(element, index) {
  const label = make("button", { type: "button", lang: language(element.label) }, nameOf(element));
  const cells = [label, element.role, stateOf(element), placeOf(element)];
  const attributes = { class: element.interactive ? "control" : "", "data-index": index };
  return make("tr", attributes, ...cells.map((cell) => make("td", {}, cell)));
}

function filter() {
  for (const each of $("elements").rows) {
    each.hidden = !folded(each.textContent).includes(folded($("filter").value.trim()));
  }
}

function mark(index) {
  for (const each of document.querySelectorAll("[data-index]")) {
    each.classList.toggle("chosen", Number(each.dataset.index) === index);
  }
}
