// Reads a slider's value and the line along which its thumb moves.

let sliding = null;

async function beginSliding(handle) {
  const element = await reachField(handle);
  if (inFlutter(element)) await sliderUpdated(element);
  const control = usable(controlFor(element, "input[type=range], [role=slider]"), "a slider");
  if (closest(control, (each) => matches(each, "[aria-disabled=true]")))
    throw new ActionError("refused", "the target is disabled");
  sliding = { control, element };
  beginAction();
  return { ...(await readSlider()), handle };
}

// The element itself, or the nearest around it, that is long and thin.
function trackOf(element, vertical = false) {
  return closest(element, (each) => {
    const { width, height } = each.getBoundingClientRect();
    const [along, across] = vertical ? [height, width] : [width, height];
    return along > Math.max(60, 2 * across) && across < 80;
  });
}

// Places are counted from the middle of the target, towards the greater values.
async function readSlider() {
  await nextFrame();
  const { control, element } = sliding;
  if (inFlutter(control)) await sliderUpdated(control);
  const read = (name) =>
    parseFloat(attribute(control, `aria-value${name}`) ?? attribute(control, name));
  const isNative = control.localName === "input";
  const number = isNative ? control.valueAsNumber : read("now");
  const [least, most] = [read("min"), read("max")].map((end, at) =>
    Number.isNaN(end) ? at * 100 : end,
  );
  const vertical = attribute(control, "aria-orientation") === "vertical";
  const track = trackOf(element, vertical);
  const length = (track ?? element).getBoundingClientRect()[vertical ? "height" : "width"];
  const forwards = vertical || getComputedStyle(element).direction === "rtl" ? -1 : 1;
  return {
    text: controlFields(control, "SLIDER").value,
    number: Number.isNaN(number) || inFlutter(control) ? null : number,
    scale: [least, most],
    native: isNative && !inFlutter(control),
    axis: vertical ? [0, forwards] : [forwards, 0],
    length: inFlutter(control) ? 0 : length,
    place: track === element ? ((number - least) / (most - least) - 0.5) * length * 0.98 || 0 : 0,
  };
}

function setRange(value) {
  sliding.control.focus({ preventScroll: true });
  pick(sliding.control, `${+value}`);
}

function focusSlider() {
  sliding.control.focus({ preventScroll: true });
}
