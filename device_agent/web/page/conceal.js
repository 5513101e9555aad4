// Blacks out secrets wherever the page shows them, before they are drawn.
// Runs by itself in an isolated world, where the page's own scripts cannot read the secrets.

function conceal(secrets) {
  const first = !globalThis.concealed;
  globalThis.concealed = secrets;
  const tells = (text) => globalThis.concealed.some((secret) => text.includes(secret));
  const highlight = (globalThis.blackout ??= new Highlight());

  function blackOut(text) {
    const root = text.getRootNode();
    if (!(globalThis.styledRoots ??= new WeakSet()).has(root)) {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(
        "::highlight(trodden-secret) { color: black; background-color: black; text-shadow: none }",
      );
      root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
      globalThis.styledRoots.add(root);
      CSS.highlights.set("trodden-secret", highlight);
    }
    for (const secret of globalThis.concealed) {
      for (let at = text.data.indexOf(secret); at >= 0; at = text.data.indexOf(secret, at + 1)) {
        highlight.add(
          new StaticRange({
            startContainer: text,
            startOffset: at,
            endContainer: text,
            endOffset: at + secret.length,
          }),
        );
      }
    }
  }

  function maskFields(root) {
    for (const field of root.querySelectorAll("input:not([type=password]), textarea")) {
      if (tells(field.value) && !field.style.webkitTextSecurity)
        field.style.setProperty("-webkit-text-security", "disc", "important");
    }
  }

  function search(root) {
    maskFields(root);
    const found = tells((root.documentElement ?? root).textContent ?? "");
    const walker = document.createTreeWalker(
      root,
      NodeFilter.SHOW_ELEMENT | (found ? NodeFilter.SHOW_TEXT : 0),
    );
    while (walker.nextNode()) {
      const node = walker.currentNode;
      if (node.shadowRoot) search(watch(node.shadowRoot));
      else if (node.nodeType === Node.TEXT_NODE && tells(node.data)) blackOut(node);
    }
  }

  // At most once a frame, just before it is drawn.
  let planned = false;
  function plan() {
    if (planned) return;
    planned = true;
    requestAnimationFrame(() => {
      planned = false;
      document.addEventListener("input", plan, true); // Anew, in case of document.open().
      highlight.clear();
      search(document);
    });
  }

  const observer = (globalThis.watcher ??= new MutationObserver(plan));
  function watch(root) {
    observer.observe(root, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ["type", "value"],
    });
    return root;
  }

  if (first) watch(document);
  plan();
}
