// Turns on the semantics of a Flutter app, which otherwise is one canvas.

const SEMANTICS_MS = 3000;
// Its texts count as drawn, though a filter still hides them, and a bare overlay covers nothing.
const SEMANTICS_CSS = `flt-semantics-host > flt-semantics { color: #000 !important }
  flt-semantics:empty:not([role], [flt-tappable], [aria-label]) { pointer-events: none !important }`;

let semanticsStyle = null;

const inFlutter = (element) => element.closest("flt-semantics-host") !== null;

function semanticsSwitch() {
  const view = document.querySelector("flt-glass-pane");
  const name = "flt-semantics-placeholder";
  return view && (document.querySelector(name) ?? shadowOf(view)?.querySelector(name));
}

async function enableSemantics(timeoutMs) {
  const placeholder = semanticsSwitch();
  if (!placeholder) return;
  if (!semanticsStyle) {
    semanticsStyle = new CSSStyleSheet();
    semanticsStyle.replaceSync(SEMANTICS_CSS);
    document.adoptedStyleSheets.push(semanticsStyle);
  }
  // On a phone it takes only a click at its very centre for a screen reader's.
  clickOn(placeholder, ["click"]);
  const deadline = native.now() + Math.min(SEMANTICS_MS, timeoutMs);
  while (!document.querySelector("flt-semantics") && native.now() < deadline) await nextFrame();
}

// After a touch, Flutter turns its sliders off for a moment, and does not update them meanwhile.
async function sliderUpdated(input) {
  const deadline = native.now() + SEMANTICS_MS;
  do await scrollNoticed();
  while (input.disabled && native.now() < deadline);
  await scrollNoticed();
}

// What is done to its semantics, such as scrolling, reaches the app only some frames later.
async function flutterAnswered() {
  await scrollNoticed();
  await settle(SEMANTICS_MS);
  await scrollNoticed();
}

// Flutter hears of the focus, draws a frame, and only then gives the input its text.
async function focusInFlutter(field) {
  if (focusedElement() === field) return;
  field.focus({ preventScroll: true });
  await flutterAnswered();
  beginAction();
}
