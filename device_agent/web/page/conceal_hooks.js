// Reports what conceal.js cannot see from its own world: text drawn on a canvas, closed shadow
// roots, and values that a script sets. It knows no secret, and rests until there are any.

(() => {
  const MOST_TEXTS = 2000;
  const nextFrame = requestAnimationFrame.bind(window);
  const [closedRoots, canvases] = [[], new Set()];
  let [texts, lastSent, awake, planned] = [[], "", false, false];

  const notify = (...message) => window.__troddenTell?.(JSON.stringify(message));

  function after(owner, name, then) {
    owner[name] = new Proxy(owner[name], {
      apply(original, self, args) {
        const result = Reflect.apply(original, self, args);
        then(self, args, result);
        return result;
      },
    });
    return owner;
  }

  function sendTexts() {
    planned = false;
    if (!awake || !window.__troddenTell) return;
    const batch = texts.join("\n");
    if (batch !== lastSent) notify("drawn", texts);
    [texts, lastSent] = [[], batch];
  }

  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    for (const name of ["fillText", "strokeText"]) {
      after(prototype, name, ({ canvas }, [text]) => {
        // An outline and its filling are one text.
        if (name === "fillText" || texts.at(-1) !== String(text)) texts.push(String(text));
        if (texts.length > 2 * MOST_TEXTS && !awake) texts = texts.slice(-MOST_TEXTS);
        if (canvas.getRootNode?.() instanceof ShadowRoot) canvases.add(canvas);
        if (awake && !planned) queueMicrotask(sendTexts);
        planned = awake;
      });
    }
  }

  // No event can carry a closed root out, but it can carry a node that is then put into one.
  function handOver(root) {
    const marker = document.createElement("template");
    dispatchEvent(new FocusEvent("trodden-marker", { relatedTarget: marker }));
    root.append(marker);
    dispatchEvent(new Event("trodden-root"));
    marker.remove();
  }

  after(Element.prototype, "attachShadow", (_host, _args, root) => {
    if (root.mode !== "closed") return;
    if (awake) handOver(root);
    else closedRoots.push(new WeakRef(root));
  });

  for (const { prototype } of [HTMLInputElement, HTMLTextAreaElement]) {
    const value = after(Object.getOwnPropertyDescriptor(prototype, "value"), "set", (field) => {
      if (awake && field.type !== "password")
        dispatchEvent(new CustomEvent("trodden-value", { detail: field.value }));
    });
    Object.defineProperty(prototype, "value", value);
  }

  function wake() {
    awake = true;
    for (const root of closedRoots.splice(0)) if (root.deref()) handOver(root.deref());
    if (texts.length) sendTexts();
  }
  addEventListener("trodden-conceal", wake);

  // Once a secret has been drawn: where a drawing may show, as shares of the screen.
  function follow(number) {
    let last;
    const report = () => {
      const { offsetLeft, offsetTop, width, height } = visualViewport;
      const shown = 'canvas, iframe, frame, img[src^="data:"], img[src^="blob:"]';
      const boxes = [...document.querySelectorAll(shown), ...canvases]
        .map((element) => element.getBoundingClientRect())
        .filter((box) => box.width && box.height)
        .map(({ left, top, right, bottom }) => [
          (left - offsetLeft) / width,
          (top - offsetTop) / height,
          (right - offsetLeft) / width,
          (bottom - offsetTop) / height,
        ]);
      if (String(boxes) !== last) notify("drawings", number, boxes);
      last = String(boxes);
      nextFrame(report);
    };
    addEventListener("pagehide", () => notify("drawings", number, []));
    report();
  }
  Object.defineProperty(window, "__troddenFollow", { value: follow, configurable: true });
})();
