// Finds things of each kind on any page, and changes them.

function inView(element) {
  const box = element.getBoundingClientRect();
  const top = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  const whole = box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
  return box.width > 4 && whole && top && (element.contains(top) || top === element.parentElement);
}

const all = (selector) => [...document.querySelectorAll(selector)].filter(inView);
const words = (element) => element.firstChild;
const isFilled = (element) => !/, 0\)$/.test(getComputedStyle(element).backgroundColor);
const kinds = {
  page: () => [document.body],
  icon: () => all("svg").filter((icon) => icon.getBoundingClientRect().width <= 32),
  picture: () => all(".picture"),
  text: () => all("body *").filter((each) => !each.children.length && each.textContent.trim().length > 1),
  number: () => kinds.text().filter((each) => /\d/.test(each.textContent)),
  button: () => all("button, .button").filter((each) => each.textContent.trim() && isFilled(each)),
  field: () => all("input:not([type=checkbox])"),
};

function inkOf(element) {
  const range = document.createRange();
  range.selectNodeContents(element);
  return range.getClientRects()[0];
}

function add(css, left, top) {
  const box = document.body.appendChild(document.createElement("div"));
  box.style.cssText = `position: fixed; z-index: 99; left: ${left}px; top: ${top}px; ${css}`;
  return box;
}

function another(icon) {
  const others = [...document.querySelectorAll("svg")].map((each) => each.innerHTML);
  return others.find((each) => each !== icon.innerHTML) ?? '<path d="M9 6l6 6-6 6"/>';
}

function nearest(text) {
  const from = inkOf(text);
  const away = (each) => Math.hypot(inkOf(each).left - from.left, inkOf(each).top - from.top);
  return kinds.text().filter((each) => each !== text).sort((a, b) => away(a) - away(b))[0];
}

function moveOnto(text, other) {
  const [from, to] = [inkOf(text), inkOf(other)];
  text.style.cssText += `;position: relative; left: ${to.left - from.left}px; top: ${to.top - from.top + 5}px`;
}

function coverEnd(text) {
  const ink = inkOf(text);
  add("width: 24px; height: 16px; background: #ddd", ink.right - 18, ink.top + 2);
}

function cutOff(text) {
  const [box, ink] = [text.getBoundingClientRect(), inkOf(text)];
  text.style.clipPath = `inset(0 0 ${box.bottom - ink.top - ink.height * 0.55}px 0)`;
}

function dropWord(text) {
  const written = words(text).data.trim();
  words(text).data = written.includes(" ") ? written.replace(/ \S+$/, "") : written.slice(0, -2);
}

function changeDigit(text) {
  words(text).data = words(text).data.replace(/\d/, (digit) => (Number(digit) + 3) % 10);
}

function addDot(text) {
  const ink = inkOf(text);
  add("width: 10px; height: 10px; border-radius: 5px; background: #e33", ink.left - 6, ink.top - 6);
}

function showClock(time) {
  window.clock ??= add("font: 14px sans-serif; color: #888", innerWidth - 90, 4);
  clock.dataset.mask = "";
  clock.textContent = time;
}

function showDigit(digit, css, drawn) {
  window.counter?.remove();
  window.counter = add(`width: 96px; height: 22px; background: #fff; ${css}`, 140, 2);
  const text = `Left: 1${digit}4`;
  if (!drawn) return counter.append(text);
  const [canvas, style] = [counter.appendChild(document.createElement("canvas")), getComputedStyle(counter)];
  Object.assign(canvas, { width: 96 * devicePixelRatio, height: 22 * devicePixelRatio });
  canvas.style.cssText = "width: 96px; height: 22px";
  const pen = Object.assign(canvas.getContext("2d"), { font: style.font, fillStyle: style.color });
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.fillText(text, 4, 15);
}

function showCaret(field) {
  field.style.caretColor = "auto";
  field.style.caretAnimation = "manual";
}

function repaint(picture) {
  picture.style.background = "repeating-linear-gradient(30deg, #fa0, #06c 20px)";
}

function boxesOf(selector) {
  return [...document.querySelectorAll(selector)].map((each) => {
    const box = each.getBoundingClientRect();
    return [box.left, box.top, box.right, box.bottom].map(Math.round);
  });
}

Object.assign(window, { kinds, another, nearest, moveOnto, coverEnd, cutOff, dropWord, changeDigit });
Object.assign(window, { addDot, showClock, showDigit, showCaret, repaint, boxesOf });
