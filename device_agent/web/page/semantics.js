// Works out an element's role, name, value and state for the UI tree.

const table = (groups) =>
  new Map(
    Object.entries(groups).flatMap(([role, names]) => names.split(" ").map((name) => [name, role])),
  );

const ARIA_ROLES = table({
  BUTTON: "button menuitem option treeitem",
  LINK: "link",
  TAB: "tab",
  FIELD: "textbox searchbox",
  CHECKBOX: "checkbox menuitemcheckbox",
  RADIO: "radio menuitemradio",
  SWITCH: "switch",
  SELECT: "combobox",
  SLIDER: "slider",
  PROGRESS: "progressbar",
  HEADING: "heading",
  IMAGE: "img image",
  LIST: "list listbox table grid tree treegrid feed",
  ROW: "listitem row",
  FORM: "form search",
  NAVIGATION: "navigation menu menubar tablist",
  BAR: "banner toolbar",
  SECTION: "region group radiogroup tabpanel",
});
const TAG_ROLES = table({
  BUTTON: "button summary option",
  FIELD: "textarea",
  SELECT: "select",
  PROGRESS: "progress",
  HEADING: "h1 h2 h3 h4 h5 h6 legend caption",
  IMAGE: "img svg canvas video",
  LIST: "ul ol table",
  ROW: "li tr",
  FORM: "form",
  NAVIGATION: "nav",
  SECTION: "fieldset section details",
  LABEL: "label",
});
const INPUT_ROLES = table({
  BUTTON: "button submit reset image",
  CHECKBOX: "checkbox",
  RADIO: "radio",
  SLIDER: "range",
});
const CONTROL_ROLES = new Set(
  "BUTTON LINK TAB FIELD CHECKBOX RADIO SWITCH SELECT SLIDER".split(" "),
);
const TOGGLE_ROLES = new Set(["CHECKBOX", "RADIO", "SWITCH"]);
const KEY_ATTRIBUTES = [
  "data-testid",
  "data-test-id",
  "data-test",
  "data-cy",
  "data-qa",
  "id",
  "name",
];
const BESIDE_CAPTIONS =
  "svg, img, [role=img], button, [role=button], [role=alert], [role=tooltip], [class*=error]";
const LONGEST_NAME = 300;

const isEditor = (element) =>
  element.isContentEditable && !element.parentElement?.isContentEditable;

// The checkbox or radio button that a kit has hidden, and drawn anew as the element after it.
function inputDrawnBy(element) {
  const input = element.previousElementSibling;
  if (input?.localName !== "input" || !/^(checkbox|radio)$/.test(input.type)) return null;
  const drawn = /check|radio|switch|toggle/i.test(attribute(element, "class") ?? "");
  if (!drawn || element.localName === "label" || input.checkVisibility()) return null;
  return input.labels.length || element.querySelector("input, a, button") ? null : input;
}

// The heading of the column of a cell that holds nothing but this control.
function columnOf(control) {
  const cell = control.closest("td");
  if (!cell || tidy(cell.textContent) !== tidy(control.textContent)) return "";
  // To keep the headings in view, a kit gives them a table of their own just above.
  let head = null;
  for (let box = cell.closest("table"), up = 0; box && !head && up < 4; up++) {
    head = box.querySelector("tr:has(> th):not(:has(> td))");
    box = box.parentElement;
  }
  const { left, right } = cell.getBoundingClientRect();
  const heading = head?.cells[cell.cellIndex];
  const above = heading?.getBoundingClientRect();
  const aligned = above && Math.abs(above.left - left) < 4 && Math.abs(above.right - right) < 4;
  return aligned ? tidy(heading.innerText).slice(0, LONGEST_NAME).toWellFormed() : "";
}

function roleOf(element) {
  const tag = element.localName;
  const declared = ARIA_ROLES.get(attribute(element, "role")?.split(" ")[0]);
  if (tag === "input") {
    const role = INPUT_ROLES.get(element.type) ?? "FIELD";
    return role !== "FIELD" && (declared === "SWITCH" || element.hasAttribute("switch"))
      ? "SWITCH"
      : role;
  }
  if (tag === "select" || tag === "textarea") return TAG_ROLES.get(tag);
  if (isEditor(element)) return "FIELD";
  if (declared) return declared;
  const input = inputDrawnBy(element);
  if (input) return /switch|toggle/i.test(attribute(element, "class")) ? "SWITCH" : roleOf(input);
  if (tag === "a") return element.hasAttribute("href") ? "LINK" : "";
  if (tag === "header") return element.closest("article, section, li, dialog") ? "" : "BAR";
  return TAG_ROLES.get(tag) ?? "";
}

// What a screen reader would say of a label: hidden text too, but not the controls inside it.
function spokenText(node, top = true, leavesOut = () => false) {
  if (isText(node)) return node.data;
  if (!isElement(node) || matches(node, "script, style, select, textarea, input")) return "";
  const display = getComputedStyle(node).display;
  if (!top && (display === "none" || attribute(node, "aria-hidden") === "true")) return "";
  if (!top && leavesOut(node)) return " ";
  const own = attribute(node, "aria-label") ?? attribute(node, "alt");
  const text =
    own ?? [...childrenOf(node)].map((child) => spokenText(child, false, leavesOut)).join("");
  return display === "inline" && own === null ? text : ` ${text} `;
}

// What a label may hold besides its caption: an icon, a button, a message or hidden text.
function isBesideCaption(element) {
  if (matches(element, BESIDE_CAPTIONS)) return true;
  const style = getComputedStyle(element);
  const { width, height } = element.getBoundingClientRect();
  const tiny = style.overflow !== "visible" && Math.min(width, height) <= 1;
  return tiny || style.visibility !== "visible" || style.opacity < 0.05 || isClippedAway(style);
}

// Each control's labels. Its own `labels` would search the whole document for each.
function labelsIn(root) {
  return Map.groupBy(root.querySelectorAll("label"), (label) =>
    label.htmlFor ? nearestWithId(label, label.htmlFor) : label.control,
  );
}

// Whether labels have any text of their own, be it only for a screen reader.
const isCaptioned = (labels) =>
  labels.some((label) =>
    tidy(spokenText(label, true, (each) => matches(each, "button, [role=listbox]"))),
  );

function nameOf(element, labels, leavesOut) {
  const ids = attribute(element, "aria-labelledby")?.split(/\s+/) ?? [];
  const said = (parts) =>
    tidy(parts.map((label) => (label ? spokenText(label, true, leavesOut) : "")).join(" "));
  const name =
    said(ids.map((id) => nearestWithId(element, id))) ||
    tidy(attribute(element, "aria-label")) ||
    said(labels) ||
    tidy(attribute(element, "alt")) ||
    (element.localName === "svg" && tidy(element.querySelector("title")?.textContent)) ||
    (element.localName === "fieldset" && said([element.querySelector(":scope > legend")]));
  return name ? name.slice(0, LONGEST_NAME).toWellFormed() : "";
}

function fileNameOf(url) {
  return !url || /^(data|blob):/.test(url) ? "" : url.split(/[?#]/)[0].split("/").pop();
}

// The symbol, file or glyph that an element without text shows. Null if it shows no picture.
function pictureOf(element, style) {
  if (element.localName === "svg") {
    const use = element.querySelector("use");
    return (use?.href.baseVal ?? "").split("#").pop() || (attribute(element, "data-icon") ?? "");
  }
  if (element.localName === "img" || element.type === "image")
    return fileNameOf(attribute(element, "src"));
  for (const pseudo of [null, "::before", "::after"]) {
    const drawn = pseudo ? getComputedStyle(element, pseudo) : style;
    if (pseudo && drawn.content === "none") continue;
    const glyph = pseudo && /^"(.{1,20}?)"/u.exec(drawn.content)?.[1].trim();
    if (glyph) return glyph;
    const url = /url\("(.{0,300})/.exec(`${drawn.backgroundImage} ${drawn.maskImage}`);
    if (url) return fileNameOf(url[1].split('"')[0]);
  }
  return null;
}

// Many kits mark the open tab only by a class, on its link or on the item around that.
const CURRENT_LINK =
  ":is(nav, .nav, .tabs) :is(a:is(.active, .selected), li:is(.active, .selected) > a):not([role])";

function stateOf(element, role, focused) {
  const aria = (name) => attribute(element, `aria-${name}`);
  const state = {};
  const input = TOGGLE_ROLES.has(role) && !aria("checked") && inputDrawnBy(element);
  if (input) return stateOf(input, role, focused);
  if (matches(element, ":disabled") || aria("disabled") === "true") state.disabled = true;
  if (role && element.closest("[aria-disabled=true]")) state.disabled = true;
  if (element.checked === true || aria("checked") === "true" || aria("pressed") === "true")
    state.checked = true;
  if (element.selected === true || aria("selected") === "true" || aria("pressed") === "true")
    state.selected = true;
  if ((aria("current") ?? "false") !== "false" || matches(element, CURRENT_LINK))
    state.selected = true;
  if (element === focused) state.focused = true;
  if (element.readOnly === true || aria("readonly") === "true") state.read_only = true;
  if (element.required === true || aria("required") === "true") state.required = true;
  if (role && /^(true|grammar|spelling)$/.test(aria("invalid"))) state.invalid = true;
  if (aria("expanded")) state.expanded = aria("expanded") === "true";
  else if (element.localName === "summary") state.expanded = element.parentElement?.open === true;
  else if (role === "LINK" || role === "BUTTON") Object.assign(state, menuState(element));
  return state;
}

// An older kit's drop-down does not say whether it is open, but its menu stands right after it.
function menuState(element) {
  const menu = element.nextElementSibling;
  const opener =
    '[aria-haspopup]:not([aria-haspopup=false]), [data-toggle=dropdown], [data-bs-toggle=dropdown], a[href="#"]';
  if (!menu || !matches(element, opener) || !menu.querySelector("a, button")) return {};
  const open = menu.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  return open && element.getAttribute("href") === "#" && !matches(menu, "ul, [role=menu]")
    ? {}
    : { expanded: open };
}

// The fields of a node that only controls have.
function controlFields(element, role) {
  const tag = element.localName;
  const submits = element.form && (element.type === "submit" || element.type === "image");
  if (tag === "select") {
    const labels = (options) => [...options].map((option) => tidy(option.label));
    return { options: labels(element.options), value: labels(element.selectedOptions).join(", ") };
  }
  if (tag === "input" && role === "BUTTON") {
    const fallback = { submit: "Submit", reset: "Reset" }[element.type];
    return {
      text: tidy(attribute(element, "value") ?? fallback),
      input_type: submits ? "submit" : "",
    };
  }
  if (role === "FIELD")
    return { value: valueOf(element).toWellFormed(), input_type: inputTypeOf(element) };
  if (role === "SLIDER" || role === "PROGRESS") {
    return {
      value: tidy(
        attribute(element, "aria-valuetext") ??
          attribute(element, "aria-valuenow") ??
          `${element.value ?? ""}`,
      ),
    };
  }
  if (role === "SELECT") return { value: tidy(element.innerText) };
  if (tag === "a" && element.hasAttribute("href"))
    return { link: tidy(element.href.baseVal ?? element.href).slice(0, 2000) };
  return submits ? { input_type: "submit" } : {};
}

function valueOf(field) {
  if (field.type === "password") return "•".repeat([...field.value].length);
  if (field.type === "file") return [...field.files].map((file) => file.name).join(", ");
  return typeof field.value === "string"
    ? field.value
    : field.innerText.replace(/\n$/, "").replaceAll("\u00a0", " ");
}

function inputTypeOf(field) {
  if (field.localName !== "input") return "multiline";
  const byKeyboard = {
    numeric: "number",
    decimal: "number",
    tel: "tel",
    email: "email",
    search: "search",
  };
  return field.type === "text" ? (byKeyboard[field.inputMode] ?? "text") : field.type;
}

function keyOf(element) {
  for (const name of KEY_ATTRIBUTES) {
    const key = attribute(element, name);
    if (key) return tidy(key);
  }
  return "";
}

function hintOf(element) {
  const hint = tidy(
    attribute(element, "placeholder") ||
      attribute(element, "aria-placeholder") ||
      attribute(element, "title"),
  );
  // A tooltip may end in the control's shortcut, as "Edit [alt-e]" does.
  return attribute(element, "accesskey") ? hint.replace(/ \[[\w+-]+\]$/, "") : hint;
}
