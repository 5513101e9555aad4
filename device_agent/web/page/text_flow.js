// Works out what a run of text says, how it is set, and whether it continues the line before.

const [SAME_FLOW, INLINE_BOX, NEW_BLOCK, NEW_CELL] = [0, 1, 2, 3];

function gapAround(element, display, role) {
  if (element.localName === "br" || (CONTROL_ROLES.has(role) && display !== "inline"))
    return NEW_BLOCK;
  if (display === "table-cell" && /^t[dh]$/.test(element.localName)) return NEW_CELL;
  if (display === "inline" || display === "contents") return SAME_FLOW;
  return display.startsWith("inline") ? INLINE_BOX : NEW_BLOCK;
}

function continuesLine(last, rect, gap) {
  if (gap === SAME_FLOW || gap === NEW_CELL) return gap === SAME_FLOW;
  const level = Math.min(last.bottom, rect.bottom) - Math.max(last.top, rect.top) > rect.height / 3;
  return level && (gap === INLINE_BOX || Math.abs(rect.left - last.right) < 1);
}

// Digits of another size or height, such as cents or a footnote, do not continue a number.
function isRaised(last, node, rect) {
  if (!/\d$/.test(last.node.text) || !/^\d/.test(node.text) || rect.left < last.rect.left)
    return false;
  const shift = Math.abs(rect.bottom - last.rect.bottom);
  return shift > 2 || Math.abs(rect.height - last.rect.height) > rect.height / 5;
}

// Whether a margin stands for the space between two words, as in a label and its badge.
function isSetOff(last, node, rect) {
  const words = /\w$/.test(last.node.text) && /^\w/.test(node.text);
  const gap = rect.left - last.rect.right;
  // Chinese sets a number off by a little, and means no space by that.
  const letters = /[\p{L}\p{N}]$/u.test(last.node.text) && /^[\p{L}\p{N}]/u.test(node.text);
  return words ? gap > Math.min(rect.height, 18) / 5 : letters && gap > 10;
}

function fontOf({ color, fontSize, fontWeight }) {
  return { ...inkOf(color), font_size: Math.round(parseFloat(fontSize)), bold: fontWeight >= 600 };
}

// What a text node says, with the sign, unit or words that a style rule draws at either end.
function withGeneratedText(node) {
  const before = generatedBeside(node, "::before", "previousSibling");
  const after = generatedBeside(node, "::after", "nextSibling");
  const signs = /^[-−–+]\p{Sc}?$/u.test(before) && /^\s*[\d\p{Sc}]/u.test(node.data);
  const says = (text) => /[\p{L}\p{N}\p{Sc}%]/u.test(text);
  const text = signs ? before + node.data.trimStart() : (says(before) ? before : "") + node.data;
  return says(after) ? text + after : text;
}

// It is drawn by an element that begins or ends with the text, or by an empty one before the text.
function generatedBeside(node, pseudo, side) {
  let owner = node;
  for (let up = 0; up < 2; up++) {
    let next = owner[side];
    while (next && !isElement(next) && !(isText(next) && /\S/.test(next.data))) next = next[side];
    if (next && (pseudo === "::after" || isText(next) || next.firstChild)) break;
    if (!(owner = next ?? parentOf(owner))) break;
    const style = getComputedStyle(owner, pseudo);
    const text = /^"([^"\\]+)"(?: \/ .*)?$/.exec(style.content)?.[1];
    if (text && isPartOfText(owner, style, parentOf(node)))
      return style.display === "inline" || !/\p{L}/u.test(text) ? text : ` ${text} `;
    if (next) break;
  }
  return "";
}

// Not an icon font, a tooltip, a bullet, or the heading that a narrow table repeats in each cell.
// Controls are left out, because scripts find them by their labels.
function isPartOfText(owner, style, holder) {
  const [own, text] = [getComputedStyle(owner), getComputedStyle(holder)];
  const shown = style.display !== "none" && style.visibility === "visible" && style.opacity !== "0";
  const inFlow = style.float === "none" && /static|relative/.test(style.position);
  if (!shown || !inFlow || style.fontFamily !== text.fontFamily) return false;
  if (owner.localName === "li" && !/\p{L}{2}|\p{sc=Han}/u.test(style.content)) return false;
  if (owner.localName === "td" && own.display !== "table-cell") return false;
  if (!owner.firstChild && !(own.display.startsWith("inline") && owner.checkVisibility())) return false;
  const labels = (each) => each.localName === "label" || CONTROL_ROLES.has(roleOf(each));
  return text.cursor !== "pointer" && !closest(holder, labels);
}
