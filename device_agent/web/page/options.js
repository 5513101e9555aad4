// Finds the one option of a select, drop-down or autocomplete that says exactly what was asked.

const OPTION_ROLES = "[role=option], [role^=menuitem], [role=treeitem]";
const ENUMERATOR = /^\d{1,3}(?:[.)] |\.(?=\D)|、)\s*/;
const TYPED_INPUT =
  "input:is(:not([type]), [type=text], [type=search], [type=email], [type=tel]), textarea";
const TAGS = /(?<![a-z])(tag(s|ify)?|chips?)(?![a-z])|标签/i;

const folded = (text) =>
  tidy(text)
    .normalize("NFKC")
    .replace(/[‘’“”"]/g, "'")
    .toLowerCase();

// Those that fit best. An option is `{label, title}`, where the title leaves out a second line.
function fitting(options, wanted) {
  const tests = [
    ({ label }) => label === tidy(wanted),
    ({ label }) => folded(label) === folded(wanted),
    ({ title }) => title && folded(title) === folded(wanted),
    ({ label }) => folded(label).replace(ENUMERATOR, "") === folded(wanted),
  ];
  return tests.map((test) => options.filter(test)).find((found) => found.length) ?? [];
}

const nativeOptions = (holder) =>
  [...holder.options].map((element) => ({ element, label: tidy(element.label || element.value) }));

// Returns "" if it held no choice before, as a menu of commands does not.
async function selectOption(handle, wanted) {
  const select = usable(controlFor(await reachField(handle), "select"), "a select");
  const options = nativeOptions(select);
  const found = fitting(options, wanted);
  if (!found.length) {
    const offered = options.slice(0, 20).map(({ label }) => `“${label}”`);
    throw new ActionError(
      "refused",
      `there is no option “${wanted}”; there are ${offered.join(", ")}`,
    );
  }
  if (found.some(({ label }) => label !== found[0].label)) throw severalFit(found, wanted);
  if (found[0].element.matches(":disabled"))
    throw new ActionError("refused", `the option “${wanted}” is disabled`);
  const wasEmpty = !select.multiple && (!select.value || select.selectedOptions[0].disabled);
  beginAction();
  select.focus({ preventScroll: true });
  found[0].element.selected = true;
  announce(select);
  return wasEmpty ? "" : null;
}

function severalFit(found, wanted) {
  const labels = found.map(({ label }) => `“${label}”`).join(", ");
  return new ActionError("refused", `${found.length} options fit “${wanted}”: ${labels}`);
}

// Its `kind` is "native", "datalist", "chosen" (already), "typed" or "pressed".
async function beginChoosing(handle, wanted) {
  const control = elementOf(currentItem(handle).source);
  const select = controlFor(control, "select");
  if (select && (select === control || findVisibility(select)?.shown))
    return { kind: "native", held: await selectOption(handle, wanted) };
  await reachField(handle);
  if (matches(control, ":disabled, [aria-disabled=true]"))
    throw new ActionError("refused", "the target is disabled");
  if (control.list) {
    const options = nativeOptions(control.list);
    const byValue = options.map(({ element }) => ({ element, label: tidy(element.value) }));
    const [found, other] =
      [byValue, options].map((each) => fitting(each, wanted)).find((each) => each.length) ?? [];
    const value = found && !other ? found.element.value : null;
    return { kind: "datalist", value, offered: options.map(({ label }) => label) };
  }
  Object.assign(beginWorking(control), { wanted });
  const kind = isChosen() ? "chosen" : searchesItself() ? "typed" : "pressed";
  const classes = [worked.frame, ...worked.frame.querySelectorAll("[class]")].map((each) =>
    attribute(each, "class"),
  );
  const takesTags = TAGS.test(`${classes} ${snapshotItems.get(handle)?.node.name}`);
  return {
    kind,
    value: kind === "typed" ? valueOf(control) : "",
    takes_tags: kind === "typed" && takesTags,
  };
}

const takesText = (element) =>
  element.isContentEditable ||
  (matches(element, TYPED_INPUT) &&
    !element.readOnly &&
    !element.disabled &&
    element.checkVisibility());

const searchesItself = () => takesText(worked.control);

// The field that narrows the options: the control, or one in its box or its open list.
function searchField() {
  if (searchesItself()) return worked.control;
  const focused = focusedElement();
  const inside =
    focused && takesText(focused) && (holds(worked.frame, focused) || popupAround(focused));
  if (inside) return focused;
  const fields = [...knownPopups.get(worked.control)].flatMap((popup) => [
    ...popup.querySelectorAll("input"),
  ]);
  return fields.find((each) => takesText(each) && findVisibility(each)?.shown);
}

function focusSearch() {
  const field = searchField();
  if (!field) throw new ActionError("moved", "the list has closed");
  field.focus({ preventScroll: true });
}

// What the control shows besides its input's text: its value, or its tags.
function shownValues() {
  return valuesIn(
    worked.frame,
    shownTexts().filter((text) => holds(worked.frame, text) && !popupAround(text)),
  );
}

function valuesIn(frame, texts) {
  const aside = "label, legend, [class*=placeholder]:not([class*=selected]), .is-transparent";
  const own = texts.filter(
    (text) => closest(text, (each) => each === frame || matches(each, aside)) === frame,
  );
  const lines = [...linesOf(own).values()].map((line) =>
    lineText(line).replace(/^[×✕]\s*|\s*[×✕]$|\u200b/g, ""),
  );
  return lines.filter(Boolean);
}

const isChosen = () => shownValues().some((value) => folded(value) === folded(worked.wanted));

function isAlike(one, other) {
  return other?.localName === one.localName && other.classList[0] === one.classList[0];
}

// The row of a list that a line of text belongs to.
function optionAround(block) {
  const popup = popupOf(block);
  const row = closest(
    block,
    (each) => each === popup || matches(each, `${OPTION_ROLES}, li, dd, tr`),
  );
  if (row !== popup) return row;
  let option = block;
  while (
    ![option.previousElementSibling, option.nextElementSibling].some((each) =>
      isAlike(option, each),
    )
  ) {
    if (option === popup || getComputedStyle(parentOf(option)).cursor !== "pointer") break;
    option = parentOf(option);
  }
  return option;
}

function describeOption(element, texts) {
  const runs = texts.map((text) => ({ text, rect: boundsOf(text) }));
  const isApart = ({ rect }, at) => {
    const last = runs[at - 1]?.rect;
    const wraps =
      at && !followsBreak(runs[at].text) && linesOf([runs[at - 1].text, runs[at].text]).size === 1;
    return (
      at > 0 &&
      !wraps &&
      (rect.top >= last.bottom - 2 || Math.max(rect.left - last.right, last.left - rect.right) > 8)
    );
  };
  const cut = runs.findIndex(isApart);
  const parts = cut < 0 ? [texts] : [texts.slice(0, cut), texts.slice(cut)];
  const inner = tidy(element.innerText);
  const whole = parts.map(lineText).join(" ");
  // Marked-up matches split a word, and some layouts then part it in `innerText`.
  return {
    element,
    label: parts.length > 1 && inner ? inner : whole,
    title: cut > 0 ? lineText(parts[0]) : "",
  };
}

function offeredOptions() {
  const rows = new Map();
  for (const [block, texts] of linesOf(popupTexts())) {
    const row = optionAround(popupOf(block) ? block : popupOf(texts[0]));
    rows.set(row, [...(rows.get(row) ?? []), ...texts]);
  }
  const all = [...rows].map(([element, texts]) => describeOption(element, texts));
  // A heading or a "nothing found" is no option, where the options can be told from it.
  const declared = all.filter(({ element }) => matches(element, OPTION_ROLES));
  const pointed = all.filter(({ element }) =>
    /pointer|not-allowed/.test(getComputedStyle(element).cursor),
  );
  return [declared, pointed, all].find((each) => each.length) ?? [];
}

// Some kits call the highlighted option selected, so the control must show it too, or a count.
function isTicked(option) {
  if (option.querySelector("[type=checkbox]:checked") || matches(option, "[aria-checked=true]"))
    return true;
  if (!matches(option, "[aria-multiselectable=true] [aria-selected=true]")) return false;
  const shown = shownValues().flatMap((value) => value.split(", "));
  return shown.some((each) => folded(each) === folded(worked.wanted) || /^\+ ?\d/.test(each));
}

function turnPage(options, toTheStart) {
  const popup = popupOf(options[0].element);
  const scroller = closest(
    options[0].element,
    (each) =>
      each.scrollHeight > each.clientHeight + 8 && getComputedStyle(each).overflowY !== "visible",
  );
  if (!scroller || !holds(popup, scroller)) return false;
  const before = scroller.scrollTop;
  scroller.scrollTo({
    top: toTheStart ? 0 : before + scroller.clientHeight * PAGE_SHARE,
    behavior: "instant",
  });
  return toTheStart || scroller.scrollTop !== before;
}

// With `wait`, also among those that are still on their way; with `scroll`, also those out of view.
async function findOption({ wait, scroll }) {
  const { wanted } = worked;
  let options = [];
  const look = () => {
    options = offeredOptions();
    const found = fitting(options, wanted);
    return found.length ? found : null;
  };
  if (wait) await answered();
  let found = look() ?? (wait && (await whileBusy(look)));
  const offered = options.map(({ label }) => label);
  for (let page = 0; scroll && !found && options.length; page++) {
    if (native.now() > worked.deadline || !turnPage(options, page === 0)) break;
    await scrollNoticed();
    found = look() ?? (latest.open.size && (await whileBusy(look)));
  }
  const listed = found
    ? found[0]
    : options.find(({ element }) => matches(element, `${OPTION_ROLES}, li`));
  if (listed) noteOffer(listed.element);
  if (found?.length > 1) throw severalFit(found, wanted);
  const element = found ? found[0].element : null;
  if (element && matches(element, DISABLED))
    throw new ActionError("refused", `the option “${wanted}” is disabled`);
  if (element) [worked.option, lookingAround] = [element, false];
  const option = element && { handle: pressable(element), chosen: isTicked(element) };
  return { option, offered, searches: Boolean(wait || options.length) && Boolean(searchField()) };
}

// Enter makes a tag. Where it does not, it must not send the form instead.
function holdBackSubmit() {
  const stop = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  lookingAround = false;
  native.addEventListener.call(window, "submit", stop, true);
  listen(window, "keyup", () => removeEventListener("submit", stop, true), {
    once: true,
    capture: true,
  });
}

async function confirmChoice() {
  lookingAround = false;
  await answered();
  const typed = searchesItself() && folded(valueOf(worked.control)) === folded(worked.wanted);
  return worked.option && !typed && !isChosen() ? confirmButton() : 0;
}

async function chosenValues() {
  await answered();
  const { control, option, wanted } = worked;
  const field = controlFor(control, "input, textarea");
  const ticked = option?.isConnected && isTicked(option); // Its tag may be folded into a count.
  return [field?.value, ...shownValues(), ticked && wanted]
    .filter(Boolean)
    .join("\n")
    .toWellFormed();
}
