// Reads the calendar that a field has opened, and turns its pages to a month.

const MONTH_NAMES = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH_NUMERALS = "一 二 三 四 五 六 七 八 九 十 十一 十二".split(" ");
const NATIVE_DATES = /^(date|time|datetime-local|month|week)$/;
const BACKWARDS = /prev|left|back|上|前|[‹«<←]/i;
const FORWARDS = /next|right|forward|下|后|[›»>→]/i;
const BY_YEARS = /year|super|d-arrow|double|年|[«»]|<<|>>/i;

// Null if the target is no input.
async function beginDate(handle) {
  const element = handle ? await reachField(handle) : focusedElement();
  const field = controlFor(element, "input") ?? element;
  if (field.localName !== "input") return null;
  if (matches(field, ":disabled")) throw new ActionError("refused", "the target is disabled");
  beginWorking(field);
  lookingAround = false;
  return {
    handle: field === element ? handle : pressable(field),
    native: NATIVE_DATES.test(field.type) ? field.type : "",
    format: hintOf(field),
    has_popup: hasPopup(field),
    read_only: Boolean(field.readOnly),
  };
}

// Some pickers read what was typed only when they are left.
async function dateKept() {
  if (await showsCalendar()) await leavePopup();
  return worked.control.value;
}

// The months on show. Each has its `days`, which are the elements that count from 1 to 28 or more.
function shownMonths() {
  const texts = popupTexts();
  const runs = [];
  for (const text of texts.filter((each) => /^\s*\d\d?\s*$/.test(each.data))) {
    if (+text.data === 1) runs.push([]);
    // A week's number at the start of a row does not count on from the day before it.
    const week = closest(text, (each) =>
      matches(each, "th, [class*=week-col], [class*=weeknum i], .cw"),
    );
    if (!week && +text.data === runs.at(-1)?.length + 1) runs.at(-1).push(parentOf(text));
  }
  const months = runs.filter((days) => days.length >= 28);
  return months.map((days) => ({ days, ...titleOf(days, texts) })).filter((month) => month.panel);
}

// The month and year that stand nearest above some days, as text or in a select or a field.
function titleOf(days, texts) {
  const popup = popupOf(days[0]);
  const top = days[0].getBoundingClientRect().top;
  for (
    let panel = closest(days[0], (each) => holds(each, days.at(-1)));
    panel;
    panel = parentOf(panel)
  ) {
    const above = (node) => holds(panel, node) && boundsOf(node).bottom <= top + 2;
    const fields = [...panel.querySelectorAll("select, input")].filter(
      (each) => each.checkVisibility() && above(each),
    );
    const written = [
      ...linesOf(
        texts.filter((each) => above(each) && !closest(each, (e) => matches(e, "select"))),
      ).values(),
    ];
    const lines = [
      ...fields.map((each) => each.selectedOptions?.[0]?.label ?? each.value),
      ...written.map(lineText),
    ];
    // A line with a day in it is the chosen date, and not the page's title.
    const title = lines
      .filter((line) => !/\b\d\d?\b(?!\s*月)/.test(line) || /^\d{4}[-/.]\d\d?$/.test(line))
      .reverse()
      .join(" ");
    const year = /\d{4}/.exec(title)?.[0];
    const month = monthIn(title.toLowerCase());
    if (year && month) return { panel, count: year * 12 + month - 1 };
    if (panel === popup) break;
  }
  return {};
}

function monthIn(title) {
  const named = /(?<![a-z])(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/.exec(title)?.[1];
  const counted = /(\d\d?|[一二三四五六七八九十]+)\s*月|\d{4}[-/.](\d\d?)/.exec(title);
  const number = counted?.[1] ?? counted?.[2];
  return MONTH_NAMES.indexOf(named) + 1 || MONTH_NUMERALS.indexOf(number) + 1 || +number || 0;
}

async function showsCalendar() {
  await answered();
  const [month] = shownMonths();
  if (month) noteOffer(month.days[0]);
  return Boolean(month);
}

// The arrows above the days that turn the pages one way, those for years first.
function arrows({ days }, forwards) {
  const top = days[0].getBoundingClientRect().top;
  const named = (each) =>
    ["aria-label", "title", "class"].map((name) => attribute(each, name) ?? "").join(" ") +
    ` ${tidy(each.textContent).slice(0, 12)}`;
  const found = [...popupOf(days[0]).querySelectorAll("*")].filter((each) => {
    const rect = each.getBoundingClientRect();
    if (
      rect.bottom > top + 2 ||
      rect.width > 90 ||
      /\d/.test(each.textContent) ||
      !findVisibility(each)?.shown
    )
      return false;
    // What it is called counts before which way its icon points.
    const [back, forth] = [/prev|上/i, /next|下/i].some((word) => word.test(named(each)))
      ? [/prev|上/i, /next|下/i]
      : [BACKWARDS, FORWARDS];
    return (forwards ? forth : back).test(named(each));
  });
  const outer = found.filter(
    (each) =>
      !found.some(
        (other) => other !== each && holds(other, each) && matches(other, "button, a, th"),
      ),
  );
  const own = outer.filter((each) => !outer.some((other) => other !== each && holds(each, other)));
  return Object.groupBy(own, (each) => (BY_YEARS.test(named(each)) ? "years" : "months"));
}

function pathTo(element, root) {
  const parent = element.parentElement;
  return element === root || !parent
    ? []
    : [...pathTo(parent, root), [...parent.children].indexOf(element)];
}

// Whether the calendar has a select or a field for the year, and that took it.
function setYear({ panel, count }, year) {
  const shown = `${Math.floor(count / 12)}`;
  for (const field of panel.querySelectorAll("select, input")) {
    const option = [...(field.options ?? [])].find((each) => parseInt(each.label) === year);
    if (option) option.selected = true;
    else if (field.localName === "input" && field.value === shown) setValue.call(field, year);
    else continue;
    announce(field);
    field.dispatchEvent(new KeyboardEvent("keyup", { key: "Enter", bubbles: true }));
    return true;
  }
  return false;
}

async function findDay(year, month, day) {
  const wanted = year * 12 + month - 1;
  const date = `${year}-${`${month}`.padStart(2, 0)}-${`${day}`.padStart(2, 0)}`;
  const { deadline } = worked;
  lookingAround = true;
  let months = shownMonths();
  if (months.length && Math.abs(wanted - months[0].count) > 12 && setYear(months[0], year)) {
    await answered();
    months = shownMonths();
  }
  const steps = new Map(); // How many months each arrow has been seen to turn.
  while (
    months.length &&
    !months.some(({ count }) => count === wanted) &&
    native.now() < deadline
  ) {
    const [{ count }] = months;
    const far = Math.abs(wanted - count) > 6;
    const { years = [], months: single = [] } = arrows(months[0], wanted > count);
    const arrow = (far && years[0]) || single[0];
    if (!arrow) break;
    const popup = popupOf(arrow);
    const path = pathTo(arrow, popup);
    const times = Math.floor(Math.abs(wanted - count) / (steps.get(`${path}`) ?? Infinity)) || 1;
    for (let turn = 0; turn < times && native.now() < deadline; turn++) {
      const drawnAnew = path.reduce((parent, at) => parent?.children[at], popup);
      if (!drawnAnew || attribute(drawnAnew, "class")?.split(" ")[0] !== arrow.classList[0]) break;
      clickOn(drawnAnew); // Real presses would take a minute to go back to a year of birth.
      // A kit that draws its arrows anew has done so at once; the others draw in a microtask.
      await (turn % 12 ? Promise.resolve() : nextTask());
    }
    const turned = () => (months = shownMonths()).length && months[0].count !== count;
    if (!turned() && !(await whileBusy(turned))) break;
    if (times === 1) steps.set(`${path}`, Math.abs(months[0].count - count));
  }
  await answered();
  const cell = shownMonths().find(({ count }) => count === wanted)?.days[day - 1];
  lookingAround = false;
  if (!cell) throw new ActionError("refused", `the calendar does not turn to ${date}`);
  if (closest(cell, (each) => holds(popupOf(cell), each) && matches(each, DISABLED)))
    throw new ActionError("refused", `${date} cannot be chosen in the calendar`);
  noteOffer(cell);
  return pressable(cell);
}

async function confirmDate() {
  await answered();
  return confirmButton();
}
