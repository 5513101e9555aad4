// Draws the coffee bar's board. Its columns, colours and font come from the style sheet.

const canvas = $(".board");
const board = JSON.parse(canvas.dataset.board);
const GAP = 10;
let buttons = [];
let messageTimer;

function draw() {
  const style = getComputedStyle(canvas);
  const setting = (name) => style.getPropertyValue(`--${name}`).trim();
  const { width, height } = canvas.getBoundingClientRect();
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.textBaseline = "middle";

  function panel(colour, ...box) {
    pen.fillStyle = setting(colour);
    pen.beginPath();
    pen.roundRect(...box, parseFloat(setting("radius")));
    pen.fill();
  }
  function write(text, colour, font, x, y, align = "left") {
    Object.assign(pen, { fillStyle: setting(colour), textAlign: align });
    pen.font = `${font} ${style.fontFamily}`;
    pen.fillText(text, x, y);
  }

  const columns = Number(setting("columns"));
  const [wide, high] = [(width + GAP) / columns - GAP, columns > 1 ? 124 : 68];
  const statusFirst = setting("status") === "first";
  buttons = board.drinks.map((drink, index) => {
    const x = (index % columns) * (wide + GAP);
    const y = Math.floor(index / columns) * (high + GAP) + (statusFirst ? 50 : 0);
    const box = columns > 1 ? [x + 14, y + 74, wide - 28, 36] : [x + wide - 92, y + 16, 78, 36];
    panel("card", x, y, wide, high);
    write(drink.name, "ink", "bold 16px", x + 14, y + 23);
    write(drink.price, "muted", "15px", x + 14, y + 47);
    panel("brand", ...box);
    write(board.add, "on-brand", "bold 15px", box[0] + box[2] / 2, box[1] + 19, "center");
    return { drink, box };
  });
  write(board.status, "ink", "bold 17px", width / 2, statusFirst ? 22 : height - 84, "center");
  if (board.message) {
    panel("ink", width / 2 - 110, height - 48, 220, 40);
    write(board.message, "page", "15px", width / 2, height - 27, "center");
  }
}

function show(news) {
  Object.assign(board, { message: "" }, news);
  clearTimeout(messageTimer);
  if (board.message) messageTimer = setTimeout(show, 2 * TOAST_MS);
  draw();
}

canvas.addEventListener("click", ({ offsetX, offsetY }) => {
  const hit = buttons.find(
    ({ box: [x, y, w, h] }) => offsetX >= x && offsetX < x + w && offsetY >= y && offsetY < y + h,
  );
  if (hit) post("cafe/add", { id: hit.drink.id }).then(show, complain);
});
for (const button of document.querySelectorAll("[data-post]"))
  button.addEventListener("click", () => post(button.dataset.post, {}).then(show, complain));
addEventListener("resize", draw);
draw();
