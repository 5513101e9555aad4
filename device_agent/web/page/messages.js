// Tells from markup and colour whether a text is a message, its tone, and its part of the page.

const LIVE_REGIONS =
  "output, [role=alert], [role=status], [aria-live=polite], [aria-live=assertive]";
const LANDMARKS = table({
  table: "table grid treegrid",
  article: "article",
  aside: "aside complementary",
  footer: "footer contentinfo",
  paragraph: "p paragraph blockquote pre",
  listbox: "listbox",
  term: "dt term",
  definition: "dd definition",
  "table head": "thead",
  "table foot": "tfoot",
  cell: "td cell gridcell",
  "header cell": "th columnheader rowheader",
});

function landmarkOf(element) {
  const role = attribute(element, "role");
  if (element.localName === "table" && /^(presentation|none)$/.test(role)) return "layout table";
  return LANDMARKS.get(role && role !== "rowgroup" ? role : element.localName);
}

// A table that stacks its cells on a narrow screen hides its head, and may repeat it in a style.
function stackedColumnOf(cell) {
  const drawn = /^"([^"]+)"/.exec(getComputedStyle(cell, "::before").content)?.[1];
  const head = cell.closest("table")?.rows[0];
  const fits = head?.cells.length === cell.parentElement.cells?.length && !head.querySelector("td");
  const header = fits ? head.cells[cell.cellIndex].textContent : /\p{L}/u.test(drawn ?? "") && drawn;
  return tidy(header || "").slice(0, LONGEST_NAME).toWellFormed();
}

const levelOf = (heading) =>
  Math.min(9, parseInt(attribute(heading, "aria-level") ?? heading.localName.slice(1))) || 0;

// The message that is shown for an invalid field.
function errorOf(field) {
  if (/^(true|grammar|spelling)$/.test(attribute(field, "aria-invalid"))) {
    const ids = attribute(field, "aria-errormessage") ?? attribute(field, "aria-describedby") ?? "";
    const parts = ids.split(/\s+/).map((id) => nearestWithId(field, id));
    const shown = parts.filter((part) => part?.checkVisibility({ visibilityProperty: true }));
    return shown.map((part) => tidy(part.textContent).slice(0, LONGEST_NAME).toWellFormed()).join("\n");
  }
  // The browser shows its own at the field that it has focused on refusing the form.
  const refused = field.form && attribute(field.form, "novalidate") === null;
  return refused && matches(field, ":user-invalid:focus") ? tidy(field.validationMessage) : "";
}

const inks = new Map();
let palette = null;

// The tint and the faintness of a colour in whatever notation.
function inkOf(colour) {
  if (!inks.has(colour)) {
    palette ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    palette.clearRect(0, 0, 1, 1);
    palette.fillStyle = colour;
    palette.fillRect(0, 0, 1, 1);
    const pixel = palette.getImageData(0, 0, 1, 1).data;
    inks.set(colour, { tint: tintOfPixel(...pixel), faintness: faintnessOfPixel(...pixel) });
  }
  return inks.get(colour);
}

const tintOf = (colour) => inkOf(colour).tint;

function faintnessOfPixel(red, green, blue, alpha) {
  const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  const strength = (Math.abs(most + least - 255) / 255) * (alpha / 255);
  return most - least > 60 ? 0 : Math.round(100 - 100 * strength);
}

// Red, amber or green, however pale or dark. Else "".
function tintOfPixel(red, green, blue, alpha) {
  const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  const saturation = (most - least) / (255 - Math.abs(most + least - 255) || 1);
  if (alpha < 12 || most - least < 10 || saturation < 0.28) return "";
  const hue = (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
  if (hue > -22 && hue < 16) return "SIGNAL_ERROR";
  if (hue > 22 && hue < 58) return "SIGNAL_WARNING";
  return hue > 80 && hue < 168 ? "SIGNAL_SUCCESS" : "";
}

// The colour of a box that is small enough to be a message.
function boxTint(element, { style, rect, background }) {
  if (rect.bottom - rect.top > 200 || element === document.body) return "";
  const bordered = element.hasAttributes() && style.borderLeftStyle !== "none";
  return tintOf(background ?? "transparent") || (bordered ? tintOf(style.borderLeftColor) : "");
}
