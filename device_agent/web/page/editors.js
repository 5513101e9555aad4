// Code editors, which draw their own lines and take input through an element that does not show.

const CODE_EDITORS = ".CodeMirror, .cm-editor, .monaco-editor[data-uri], .ace_editor";

const codeEditorAround = (element) => closest(element, (each) => matches(each, CODE_EDITORS));

// An editor draws only the lines in view, so its own model is asked. Null if that is out of reach.
function wholeCodeOf(editor) {
  const content = editor.querySelector(".cm-content");
  const view = (content?.cmView ?? content?.cmTile)?.view;
  const monaco = window.monaco?.editor?.getEditors?.().find((each) => each.getDomNode() === editor);
  const model = editor.CodeMirror ?? editor.env?.editor ?? monaco;
  return view?.state.doc.toString() ?? model?.getValue() ?? null;
}

const codeOf = (editor) => wholeCodeOf(editor) ?? drawnCodeOf(editor);

function drawnCodeOf(editor) {
  const lines = [...editor.querySelectorAll(".cm-line, .view-line, .ace_line")];
  lines.sort((one, other) => one.offsetTop - other.offsetTop);
  const said = (line) => (line.querySelector(".cm-placeholder") ? "" : line.textContent);
  return lines.map(said).join("\n").replaceAll("\u00a0", " ");
}

function inputOf(editor) {
  const inputs =
    ".cm-content, .native-edit-context, textarea:not(.ime-text-area), [contenteditable=true]";
  return editor.CodeMirror?.getInputField() ?? editor.querySelector(inputs);
}

function isReadOnlyCode(editor) {
  const input = inputOf(editor);
  const option = editor.CodeMirror?.getOption("readOnly") ?? editor.env?.editor.getReadOnly();
  return Boolean(
    option ?? (!input || matches(input, "[aria-readonly=true], [contenteditable=false]")),
  );
}

function beginCoding(editor) {
  if (isReadOnlyCode(editor)) throw new ActionError("refused", "the target is read-only");
  beginAction();
  (editor.CodeMirror ?? inputOf(editor)).focus({ preventScroll: true });
  if (!holds(editor, focusedElement()))
    throw new ActionError("refused", "the editor does not keep the focus");
  return "paste";
}

// Typed code would gain indents and closing brackets. Returns whether the editor took it.
function pasteCode(text) {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const options = { clipboardData, bubbles: true, cancelable: true, composed: true };
  return !focusedElement().dispatchEvent(new ClipboardEvent("paste", options));
}
