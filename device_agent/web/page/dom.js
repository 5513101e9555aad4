// Walks the DOM as it is drawn, through shadow roots and slots, and gives each node a handle.

const shadowRoots = new WeakMap();

wrap(Element.prototype, "attachShadow", (original, host, args) => {
  const root = Reflect.apply(original, host, args);
  shadowRoots.set(host, root);
  watchRoot(root);
  return root;
});

const shadowOf = (element) => element.shadowRoot ?? shadowRoots.get(element);
const isText = (node) => node.nodeType === Node.TEXT_NODE;
const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
const elementOf = (node) => (isElement(node) ? node : parentOf(node));
const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim().toWellFormed();

// A form's fields hide its properties of the same name, so these go to the prototypes.
const attribute = (element, name) => Element.prototype.getAttribute.call(element, name);
const matches = (element, selector) => Element.prototype.matches.call(element, selector);
const childNodesOf = Object.getOwnPropertyDescriptor(Node.prototype, "childNodes").get;

function parentOf(node) {
  const parent = node.assignedSlot ?? node.parentNode;
  return parent instanceof ShadowRoot ? parent.host : parent && isElement(parent) ? parent : null;
}

function childrenOf(element) {
  const shadow = shadowOf(element);
  if (shadow) {
    watchRoot(shadow);
    return shadow.childNodes;
  }
  if (element.localName === "slot" && element.assignedNodes().length)
    return element.assignedNodes();
  if (element.localName === "details" && !element.open) {
    return element.querySelectorAll(":scope > summary");
  }
  return childNodesOf.call(element);
}

function closest(node, test) {
  for (let element = elementOf(node); element; element = parentOf(element)) {
    if (test(element)) return element;
  }
  return null;
}

const holds = (ancestor, node) => closest(node, (element) => element === ancestor) !== null;

// Two forms on a page may use the same ids, and each means its own.
function nearestWithId(element, id) {
  for (let outer = element.parentNode; id && outer; outer = outer.parentNode) {
    const found = outer.querySelector(`#${CSS.escape(id)}`);
    if (found) return found;
  }
  return null;
}

function elementAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  while (hit) {
    const inner = shadowOf(hit)?.elementFromPoint(x, y);
    if (!inner || inner === hit || !holds(hit, inner)) break;
    hit = inner;
  }
  return hit;
}

function focusedElement() {
  let element = document.activeElement;
  while (element && shadowOf(element)?.activeElement) element = shadowOf(element).activeElement;
  return element;
}

const handles = new WeakMap();
let lastHandle = 0;

function handleOf(node) {
  if (!handles.has(node)) handles.set(node, ++lastHandle);
  return handles.get(node);
}
