// Marks, among a walk's items, the widgets that kits build from several elements.

const DRAWN_CONTROLS = "[contenteditable]:not([contenteditable=false]), [role=combobox]";
const OFFERS =
  "[list], [aria-haspopup]:not([aria-haspopup=false]), [aria-autocomplete]:not([aria-autocomplete=none])";
const PICKER_CLASS =
  /auto-?complete|typeahead|suggest|picker|flatpickr|el-date|laydate|tagify|tag-?s?-?input|chip-?input|choices__input/i;
const SELECT_CLASS = /select|chosen|drop-?down|combo/i;

function recogniseWidgets(roots) {
  const bySource = new Map();
  const visit = (item) => {
    const { source, role } = item;
    bySource.set(source, item);
    if (!isElement(source)) return;
    // Flutter numbers its nodes as it makes them.
    if (item.node.key?.startsWith("flt-semantic-node-"))
      item.node.key = attribute(source, "flt-semantics-identifier") ?? "";
    if (item.node.class_name && matches(source, CODE_EDITORS)) return asCodeEditor(item);
    if (role === "FIELD" && hasPopup(source)) setState(item, { has_popup: true });
    if (item.control && matches(source, DRAWN_CONTROLS)) nameAfterOriginal(item);
    const range = !role || role === "TEXT" || role === "IMAGE" ? hiddenRangeIn(source) : null;
    if (range) asSlider(item, range);
    else item.children.forEach(visit);
    if (item.role === "SLIDER") coverTrack(item);
  };
  roots.forEach(visit);
  for (const input of document.querySelectorAll("input[role=combobox]"))
    recogniseCombobox(input, bySource);
  for (const select of document.querySelectorAll("select:not([multiple])"))
    if (isReplaced(select)) recogniseStandIn(select, bySource);
  return roots;
}

function setState(item, flags) {
  item.node.state = { ...item.node.state, ...flags };
}

// A kit shows the chosen values beside its input, and may hide the input until it is typed in.
function recogniseCombobox(input, bySource) {
  const field = bySource.get(input);
  const frame = input.checkVisibility() && frameOf(input);
  const item = bySource.get(frame);
  if (!item || frame === input || closest(input, (each) => bySource.get(each)?.role === "SELECT"))
    return;
  const value = shownIn(item);
  if (field) return void (field.node.value ||= value);
  Object.assign(item, { role: "SELECT", control: true });
  Object.assign(item.node, { clickable: true, value, name: nameOf(input, [...input.labels]) });
  setState(item, stateOf(input, "SELECT", focusedElement()));
}

const controlsOf = (item) => (item.control ? [item] : item.children.flatMap(controlsOf));

// An older kit draws a link or a button with no role beside the select that it hides.
function recogniseStandIn(select, bySource) {
  const chosen = select.value && folded(select.selectedOptions[0].label);
  for (const box of [select.nextElementSibling, select.previousElementSibling]) {
    if (!bySource.has(box) || !SELECT_CLASS.test(attribute(box, "class") ?? "")) continue;
    const [face] = controlsOf(bySource.get(box));
    if (!face || ["SELECT", "FIELD"].includes(face.role) || TOGGLE_ROLES.has(face.role)) continue;
    const value = shownIn(face);
    if (chosen && folded(value) !== chosen) continue;
    // The kit may have pointed the label at an input of its own.
    const labels = [select, ...box.querySelectorAll("input")].flatMap((each) => [
      ...(each.labels ?? []),
    ]);
    const outer = labels.filter((label) => !box.contains(label) && !label.contains(box));
    asControl(face, "SELECT", { name: nameOf(select, outer), key: keyOf(select), link: "", value });
    return setState(face, select.disabled ? { disabled: true } : {});
  }
}

function shownIn(item) {
  const texts = leavesOf(item).flatMap(({ source }) =>
    [source, ...source.childNodes].filter(isText),
  );
  const own = texts.filter(
    (text) =>
      closest(text, (each) => each === item.source || matches(each, "[aria-expanded]")) ===
      item.source,
  );
  return valuesIn(item.source, own).join(", ").toWellFormed();
}

// Whether a field opens suggestions, options or a calendar.
function hasPopup(field) {
  if (matches(field, OFFERS)) return true;
  for (let each = field, up = 0; each && up < 3; each = parentOf(each), up++) {
    const own = each === field || each.querySelectorAll("input:not([type=hidden])").length < 3;
    if (
      own &&
      (attribute(each, "role") === "combobox" || PICKER_CLASS.test(attribute(each, "class") ?? ""))
    )
      return true;
  }
  const opens = (each) => listensFor(each, ["click", "mousedown", "pointerdown", "focus"]);
  return Boolean(field.readOnly) && (getComputedStyle(field).cursor === "pointer" || opens(field));
}

const isReplaced = (control) =>
  !control.checkVisibility({ visibilityProperty: true, opacityProperty: true }) ||
  areaOf(control.getBoundingClientRect()) <= 4;

// The hidden textarea, select or input that a kit has drawn this element in place of.
function originalOf(element) {
  const isHidden = (each) =>
    each?.matches(
      "textarea, select, input:not([type=hidden], [type=checkbox], [type=radio], [type=file])",
    ) && isReplaced(each);
  const framed = element === document.body && window.frameElement;
  for (let box = framed || element, up = 0; box && up < 6; box = box.parentElement, up++) {
    const beside = [
      box.previousElementSibling,
      box.nextElementSibling,
      ...(up ? [] : box.querySelectorAll("select")),
    ];
    const original = beside.find(isHidden);
    if (original) return original;
    const fields =
      box.parentElement?.querySelectorAll(
        "input, textarea, select, iframe, [contenteditable=true]",
      ) ?? [];
    if (
      [...fields].some(
        (each) =>
          !box.contains(each) &&
          !isHidden(each) &&
          each.type !== "hidden" &&
          !each.closest("[role=toolbar], [class*=toolbar]"),
      )
    )
      break;
  }
  return null;
}

// A label cannot be `for` a div, though apps write that.
function labelsOfBox(element) {
  for (let box = element, up = 0; box && up < 3; box = parentOf(box), up++) {
    const label = box.id && box.getRootNode().querySelector(`label[for="${CSS.escape(box.id)}"]`);
    if (label) return [label];
  }
  return [];
}

// What a kit calls its own parts, such as "Rich Text Area" or the present value, says less.
function nameAfterOriginal(item) {
  const original = originalOf(item.source);
  const labels = [...(original?.labels ?? [])];
  if (!labels.length && (!item.node.name || item.role === "FIELD"))
    labels.push(...labelsOfBox(item.source));
  const wraps = labels.some((label) => label.contains(item.source));
  const name = wraps
    ? tidy(
        [...labels[0].childNodes]
          .filter((part) => !part.contains(item.source))
          .map((part) => spokenText(part, false))
          .join(" "),
      )
    : labels.length
      ? tidy(labels.map((label) => spokenText(label)).join(" "))
      : original && nameOf(original, []);
  if (name) item.node.name = name.toWellFormed();
  if (original && item.role === "SELECT") item.node.value = shownIn(item);
  if (original) item.node.key ||= keyOf(original);
}

function asControl(item, role, fields) {
  Object.assign(item, { role, control: true, controls: 1, children: [] });
  Object.assign(item.node, { text: "", clickable: true, scrollable: false, ...fields });
}

function asCodeEditor(item) {
  const { source: editor, node } = item;
  const input = inputOf(editor);
  // The kits' own names tell a screen reader about the cursor and the keys.
  const own = input && nameOf(input, [...(input.labels ?? [])]);
  const name = node.name || (/^(Editor content|Cursor at|Text content)/.test(own) ? "" : own);
  asControl(item, "FIELD", { name, value: codeOf(editor).toWellFormed(), input_type: "multiline" });
  setState(item, {
    focused: holds(editor, focusedElement() ?? document.body),
    read_only: isReadOnlyCode(editor),
  });
  nameAfterOriginal(item);
}

// A kit's slider keeps a native one, clipped away, in its thumb.
function hiddenRangeIn(thumb) {
  const input = thumb.firstElementChild;
  return input?.type === "range" && !findVisibility(input)?.shown && input.checkVisibility()
    ? input
    : null;
}

// A caption stands by the track, wherever on that the thumb is.
function coverTrack(item) {
  const track = trackOf(item.source);
  const thumbs = track?.querySelectorAll("[role=slider], input[type=range]");
  if (thumbs?.length !== 1) return;
  Object.assign(item, { rect: union(item.rect, track.getBoundingClientRect()), boxed: false });
}

function asSlider(item, input) {
  const name = nameOf(input, [...input.labels]);
  asControl(item, "SLIDER", { name, key: keyOf(input), ...controlFields(input, "SLIDER") });
  setState(item, stateOf(input, "SLIDER", focusedElement()));
}
