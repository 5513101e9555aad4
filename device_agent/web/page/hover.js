// Marks the items under which the mouse would show a hidden menu or action.

const SHOWING = ["display", "visibility", "opacity", "max-height", "left", "transform", "clip"];
const HOVERS = /^(.*?[^\s>+~(,]?):hover([^\s>+~),]*)([\s>+~].+)$/;
const GROUP_HOVERS = /^(.+?):is\((.+):hover \*\)$/;
const ACTIONS = "a, button, [role^=menuitem], [role=button], [onclick]";

const hoverRules = new WeakMap(); // By style sheet.

// Each gives the `owner` that is hovered, and what that `shows`, as selectors.
function rulesIn(holder, found = []) {
  for (const rule of holder.cssRules) {
    const selectors = rule.selectorText?.includes(":hover")
      ? rule.selectorText.split(/,(?![^(]*\))/)
      : [];
    for (const selector of SHOWING.some(
      (name) => selectors.length && rule.style.getPropertyValue(name),
    )
      ? selectors
      : []) {
      const [, owner, rest, inner] = HOVERS.exec(selector.trim()) ?? [];
      const [, shows, group] = GROUP_HOVERS.exec(selector.trim()) ?? [];
      if (group) found.push({ owner: group, shows });
      else if (owner && !inner.includes("::"))
        found.push({ owner: owner + rest, shows: owner + rest + inner });
    }
    if (rule.cssRules?.length) rulesIn(rule, found);
  }
  return found;
}

function rulesOf(sheet) {
  try {
    const { length } = sheet.cssRules;
    if (hoverRules.get(sheet)?.length !== length) {
      const valid = ({ owner, shows }) =>
        CSS.supports(`selector(${owner})`) && CSS.supports(`selector(${shows})`);
      hoverRules.set(sheet, { length, rules: rulesIn(sheet).filter(valid) });
    }
    return hoverRules.get(sheet).rules;
  } catch {
    return []; // Another origin's rules cannot be read.
  }
}

function hoverOwners(items) {
  const known = new Map();
  const hides = (each) =>
    !findVisibility(each, known)?.shown &&
    Boolean(each.textContent.trim() || matches(each, ACTIONS) || each.querySelector(ACTIONS));
  const owners = new Set();
  for (const { owner, shows } of [...document.styleSheets].flatMap(rulesOf)) {
    for (const hidden of [...document.querySelectorAll(shows)].filter(hides)) {
      const around = parentOf(hidden)?.closest(owner);
      const before = hidden.previousElementSibling;
      owners.add(
        before?.matches(owner) && /[+~]/.test(shows.slice(owner.length)) ? before : around,
      );
    }
  }
  for (const { source } of items)
    if (isElement(source) && listensForHover(source)) owners.add(source);
  return owners;
}

// React listens at its root, and keeps each element's handlers in a property.
let reactProperty = "";

function listensForHover(element) {
  if (listensFor(element, ["mouseenter", "mouseover", "pointerenter"])) return true;
  reactProperty ||= Object.keys(element).find((key) => key.startsWith("__reactProps$")) ?? "";
  const { onMouseEnter, onMouseOver, onPointerEnter } = element[reactProperty] ?? {};
  return Boolean(onMouseEnter || onMouseOver || onPointerEnter);
}

// The mark goes to the first thing in the owner that a person would point at.
function markHoverOwners(items) {
  const owners = hoverOwners(items);
  const large = (owner) => areaOf(owner.getBoundingClientRect()) > areaOf(viewport()) / 3;
  const bySource = owners.size ? new Map(items.map((item) => [item.source, item])) : null;
  const firstItem = (node) =>
    bySource.get(node) ??
    (isElement(node) ? [...childrenOf(node)].map(firstItem).find(Boolean) : null);
  for (const owner of owners) {
    const item = owner && !large(owner) && firstItem(owner);
    const inside = item ? items.slice(item.index, item.end) : [];
    const first =
      inside.find((each) => each.control || each.node.text) ??
      inside.find((each) => each.role === "IMAGE");
    if (first && !/FIELD|SELECT|SLIDER/.test(first.role)) setState(first, { hover_shows: true });
  }
}
