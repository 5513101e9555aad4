// The one walk over the document. It gives items: `{source, node, rect, sight, children, ...}`,
// where `node` holds the fields of the neutral tree's Node.

const MOST_ITEMS = 50000;
const DEEPEST = 400;
const OPAQUE_TAGS = new Set(
  "input textarea svg img canvas video audio iframe frame object progress".split(" "),
);

class Walk {
  focused = focusedElement();
  screenArea = areaOf(viewport());
  texts = new Map(); // Every visible text node, with what it says.
  runs = []; // The item of each run of text, also where an element has adopted its node.
  labels = new Map(); // By document or shadow root, then by control.
  painted = []; // Each element that may hide what lies under it, with how it is drawn.
  count = 0;
  hiddenTexts = 0;
  line = { last: null, gap: NEW_BLOCK, spaceAfter: false, spaceBetween: false };

  run() {
    if (!document.documentElement) return [];
    return this.element(document.documentElement, { inner: pageClip(), cursor: "auto" }, 0);
  }

  // The items that stand for an element: its own, or its children's if it is a mere wrapper.
  element(element, parent, depth) {
    if (++this.count > MOST_ITEMS)
      throw new ActionError("refused", `the page has over ${MOST_ITEMS} elements`);
    if (depth > DEEPEST)
      throw new ActionError("refused", `the page nests elements over ${DEEPEST} deep`);
    const drawn = visibilityOf(element, parent.inner);
    if (element.localName === "input" && !drawn?.shown) return this.styledInput(element, parent);
    if (!drawn) {
      if (element.firstChild && element.checkVisibility()) this.hiddenTexts++;
      return [];
    }
    drawn.cursor = drawn.style.cursor;
    const role = roleOf(element);
    const gap = gapAround(element, drawn.display, role);
    const hiddenBefore = this.hiddenTexts;
    this.breakLine(gap);
    const children =
      drawn.sealed || isOpaque(element, role) ? [] : this.children(element, drawn, depth);
    this.breakLine(gap);
    // A list with no rows has no size, but a check has to know that it is there.
    if (!drawn.shown && !children.length && !(role === "LIST" && isEmptyList(element, drawn)))
      return [];
    if (drawn.shown) this.painted.push(...paintOf(element, drawn));

    const item = this.item(element, role, drawn, children);
    const { node } = item;
    const declared = item.control;
    if (!declared && this.invitesPress(item, parent)) {
      node.clickable = item.control = true;
      if (!item.controls) this.drawnSelect(item);
    }
    if (
      (declared || (item.control && !item.hasText)) &&
      !node.name &&
      this.hiddenTexts > hiddenBefore
    ) {
      // What a closed select hides is its options, which are not its name.
      const field = item.role === "SELECT" || item.role === "FIELD" ? "spoken" : "name";
      node[field] = tidy(spokenText(element)).slice(0, LONGEST_NAME).toWellFormed();
    }
    if (item.control) item.controls++;
    const matters =
      role || item.control || item.frame || node.name || node.hint || node.key || node.class_name;
    const placed = drawn.scrollable || drawn.position !== "static";
    const said = node.announced || node.tint || node.landmark;
    const marked = placed || said || item.dialog || node.state || node.surface;
    return matters || marked || node.text || item.children.length > 1 ? [item] : item.children;
  }

  children(element, drawn, depth) {
    const items = [];
    for (const child of childrenOf(element)) {
      if (isElement(child))
        for (const item of this.element(child, drawn, depth + 1)) items.push(item);
      else if (isText(child)) this.text(child, drawn, items);
    }
    return items;
  }

  item(element, role, drawn, children) {
    const node = { class_name: tidy(attribute(element, "class")) };
    const { sight, position, style } = drawn;
    const own = drawn.shown || !children.length;
    const rect = own ? drawn.rect : children.map((child) => child.rect).reduce(union);
    const item = {
      source: element,
      node,
      rect,
      sight,
      position,
      style,
      children,
      boxed: drawn.shown,
    };
    item.control = CONTROL_ROLES.has(role);
    item.controls = children.reduce((sum, child) => sum + child.controls, 0);
    item.hasText = children.some((child) => child.hasText);
    if (
      children.length === 1 &&
      isText(children[0].source) &&
      children[0].parentElement === element
    ) {
      adoptText(item, children[0]);
    }
    if (element.hasAttributes() || role) this.describe(item, role);
    if (!item.hasText && role !== "FIELD" && (item.control || !children.length)) {
      const picture = pictureOf(element, style);
      if (picture) node.class_name = tidy(`${node.class_name} ${picture}`);
      if (picture !== null) role ||= "IMAGE";
    }
    item.role = role || (node.text ? "TEXT" : "");
    if (item.hasText) node.tint ||= boxTint(element, drawn);
    node.landmark = landmarkOf(element);
    if (element.localName === "td" && drawn.display !== "table-cell")
      node.column = stackedColumnOf(element);
    if (drawn.scrollable) Object.assign(node, { scrollable: true, scroll_height: element.scrollHeight });
    if (element.localName === "canvas") node.surface = true;
    return item;
  }

  describe(item, role) {
    const { source: element, node } = item;
    const name =
      nameOf(element, this.labelsOf(element)) || (TOGGLE_ROLES.has(role) ? columnOf(element) : "");
    Object.assign(node, { name, hint: hintOf(element), key: keyOf(element) });
    if (name && (role === "FIELD" || role === "SELECT")) {
      const seen = nameOf(element, this.labelsOf(element), isBesideCaption);
      // With no caption in view, a placeholder says more than the button or the list beside it.
      const named = /\p{L}/u.test(seen) || (node.hint && !isCaptioned(this.labelsOf(element)));
      if (seen !== name && named) Object.assign(node, { name: seen, spoken: name });
    }
    if (item.control || role === "PROGRESS") Object.assign(node, controlFields(element, role));
    if (item.control) Object.assign(node, { clickable: true, error: errorOf(element) });
    if (role === "HEADING") node.level = levelOf(element);
    node.announced = matches(element, LIVE_REGIONS);
    const state = stateOf(
      element,
      item.control && role,
      element === document.body ? null : this.focused,
    );
    if (Object.keys(state).length) node.state = state;
    item.hasText ||= Boolean(node.text);
    item.frame = element.localName === "iframe" || element.localName === "frame";
    item.dialog = matches(element, "dialog, [role=dialog], [role=alertdialog], [aria-modal=true]");
  }

  labelsOf(element) {
    const root = Node.prototype.getRootNode.call(element);
    if (!this.labels.has(root)) this.labels.set(root, labelsIn(root));
    return this.labels.get(root).get(element) ?? [];
  }

  // A control with no role, as opposed to a container that handles presses for what is in it.
  invitesPress({ source: element, role, rect, style, controls, children, node }, parent) {
    if (parent.isFace || (role === "LABEL" && element.control)) return false;
    if (role === "LIST" || role === "FORM" || areaOf(rect) > this.screenArea * 0.6) return false;
    if (controls && !children.some(hasOwnContent)) return false;
    if (style.cursor === "pointer" && parent.cursor !== "pointer") return true;
    if (isAppRoot(element)) return false;
    const focusable =
      attribute(element, "tabindex") !== null && element.tabIndex >= 0 && !node.scrollable;
    if (!focusable && !listensForPress(element)) return false;
    return (
      role === "ROW" || (controls < 3 && !repeats(children) && areaOf(rect) < this.screenArea / 3)
    );
  }

  // A kit's drop-down keeps its role and its label on an input that does not show.
  drawnSelect(item) {
    const input = item.source.querySelector("input[role=combobox]");
    if (!input) return;
    item.role = "SELECT";
    Object.assign(item.node, controlFields(item.source, "SELECT"), {
      name: nameOf(input, this.labelsOf(input)),
      state: stateOf(input, "SELECT", this.focused),
    });
  }

  // A native input that is hidden so that its label, or whatever lies under it, can be styled.
  styledInput(input, parent) {
    if (!/^(checkbox|radio|file)$/.test(input.type)) return [];
    const face = pressAreaOf(input, this.labelsOf(input));
    if (!face) return [];
    parent.isFace = face.element === parentOf(input) && face.element.localName !== "label";
    const drawn = {
      ...face,
      shown: true,
      position: "static",
      sight: face.sight ?? parent.inner.flow,
    };
    const item = this.item(input, roleOf(input), drawn, []);
    item.controls = 1;
    return [item];
  }

  text(source, drawn, items) {
    const { line } = this;
    const raw = source.data;
    if (!/\S/.test(raw)) {
      line.spaceBetween ||= raw !== "";
      return;
    }
    const rect = textRect(source, drawn);
    if (!rect) return void this.hiddenTexts++;
    this.texts.set(source, raw);
    const keepsBreaks = raw.includes("\n") && drawn.style.whiteSpaceCollapse !== "collapse";
    const said = withGeneratedText(source);
    const text = keepsBreaks ? said.trim().split("\n").map(tidy).join("\n") : tidy(said);
    const node = { text, ...(drawn.font ??= fontOf(drawn.style)) };
    node.cut_off = cutOff(source, rect, drawn.inner.flow.reach);
    const last = line.last;
    // A second copy of a text, drawn over the first, is its shadow or its outline.
    if (last?.node.text === text && areaOf(overlap(last.rect, rect)) > 0.8 * areaOf(rect)) {
      if (areaOf(last.rect) < 1.2 * areaOf(rect) && line.gap !== SAME_FLOW) return;
    }
    if (last && continuesLine(last.rect, rect, line.gap)) {
      const apart = line.gap !== SAME_FLOW && rect.left - last.rect.right > 2;
      if (line.spaceAfter) last.node.text += " ";
      else if (line.spaceBetween || apart || /^\s/.test(raw) || isRaised(last, node, rect))
        node.text = ` ${node.text}`;
      else node.apart = isSetOff(last, node, rect);
      node.inline = true;
    }
    const previous = items.at(-1);
    if (node.inline && previous === last && last.parentElement === parentOf(source)) {
      // Frameworks split one run of text into several nodes.
      last.node.text += node.text;
      last.node.cut_off = node.cut_off;
      last.rect = union(last.rect, rect);
    } else {
      line.last = {
        source,
        node,
        rect,
        sight: drawn.inner.flow,
        role: "TEXT",
        children: [],
        controls: 0,
        hasText: true,
      };
      this.runs.push(line.last);
      line.last.parentElement = parentOf(source);
      items.push(line.last);
    }
    Object.assign(line, { gap: SAME_FLOW, spaceAfter: /\s$/.test(raw), spaceBetween: false });
  }

  breakLine(gap) {
    this.line.gap = Math.max(this.line.gap, gap);
  }
}

// An element that holds only text stands for that text.
function adoptText(item, text) {
  text.node = Object.assign(item.node, text.node);
  item.children = [];
}

// A framework listens at its root for every kind of event.
function isAppRoot(element) {
  const kinds = ["click", "keydown", "keyup", "touchstart", "mousedown"];
  const delegates = listened.has(element) && kinds.every((kind) => listensFor(element, [kind]));
  const isPage = element === document.body || element === document.documentElement;
  return isPage || (delegates && !attribute(element, "tabindex"));
}

function isEmptyList(element, { style, rect, sight }) {
  const place = box(rect.left, rect.top - 2, rect.left + 2, rect.top + 2);
  return style.visibility === "visible" && showsIn(place, sight.reach) && !tidy(element.textContent);
}

function isOpaque(element, role) {
  if (matches(element, CODE_EDITORS)) return true;
  if (element.localName === "select") return !element.multiple && element.size <= 1;
  if (element.localName === "svg") return !element.querySelector("text, a, foreignObject");
  return OPAQUE_TAGS.has(element.localName) || (role === "FIELD" && element.isContentEditable);
}

function union(a, b) {
  return box(
    Math.min(a.left, b.left),
    Math.min(a.top, b.top),
    Math.max(a.right, b.right),
    Math.max(a.bottom, b.bottom),
  );
}

// Text or a picture that belongs to no control.
function hasOwnContent(item) {
  return (
    !item.control &&
    (Boolean(item.node.text) || item.role === "IMAGE" || item.children.some(hasOwnContent))
  );
}

// Several children of one kind, as in a list or a tab bar.
function repeats(children) {
  const kinds = children
    .filter((child) => child.hasText && child.node.class_name)
    .map((child) => child.node.class_name);
  return (
    new Set(kinds).size < kinds.length ||
    children.some((child) => child.role === "ROW" || child.role === "LIST")
  );
}

// Where a person presses for an input that does not show: the input's own box if it is merely
// transparent, else its label, else a wrapper that works it and holds nothing else.
function pressAreaOf(input, labels = input.labels ?? []) {
  const style = getComputedStyle(input);
  const around = findVisibility(parentOf(input));
  const rect = input.getBoundingClientRect();
  const reach = around?.inner[style.position === "absolute" ? "absolute" : "flow"].reach;
  const pressable =
    style.visibility === "visible" && style.pointerEvents !== "none" && !isClippedAway(style);
  if (reach && pressable && rect.width > 4 && rect.height > 4 && showsIn(rect, reach)) {
    return { element: input, rect, style };
  }
  for (const label of labels) {
    const drawn = findVisibility(label);
    if (drawn?.shown) return { element: label, rect: drawn.rect, style, sight: drawn.sight };
    const mark = drawn?.style.visibility === "visible" && markOf(label);
    if (mark && showsIn(mark, drawn.sight.reach))
      return { element: label, rect: mark, style, sight: drawn.sight };
  }
  const wrapper = parentOf(input);
  if (!around?.shown || style.display === "none" || !wrapsOnly(wrapper, input)) return null;
  return { element: wrapper, rect: around.rect, style, sight: around.sight };
}

// The box that a label with no text and no size of its own has a style sheet draw for it.
function markOf(label) {
  const style = getComputedStyle(label, "::before");
  if (style.content === "none" || style.display === "none" || style.position !== "absolute")
    return null;
  const base = getComputedStyle(label).position === "static" ? label.offsetParent : label;
  if (!base) return null;
  const { left, top } = base.getBoundingClientRect();
  const x = left + base.clientLeft + parseFloat(style.left) + parseFloat(style.marginLeft);
  const y = top + base.clientTop + parseFloat(style.top) + parseFloat(style.marginTop);
  const mark = box(x, y, x + parseFloat(style.width), y + parseFloat(style.height));
  return areaOf(mark) > 16 ? mark : null;
}

function wrapsOnly(wrapper, input) {
  return (
    /^(checkbox|radio)$/.test(input.type) &&
    listensForPress(wrapper) &&
    wrapper.querySelectorAll("input, a, button, select, textarea").length === 1 &&
    (roleOf(input) === "SWITCH" || !wrapper.innerText?.trim())
  );
}
