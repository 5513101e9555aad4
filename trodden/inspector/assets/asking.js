// Sends the page's requests one after another, and says how each went.

let view = {};
let queue = Promise.resolve();
const waiting = new Set();

function panel(tone, title, said = [], ...more) {
  return make("section", { class: `panel ${tone}` }, make("h2", {}, title), facts(said), more);
}

function say(...panels) {
  $("outcome").replaceChildren(...panels);
}

function button(words, pressed, attributes = {}) {
  const made = make("button", { type: "button", ...attributes }, words);
  onPress(made, pressed);
  return made;
}

// The second click of a double click is no second press.
function onPress(element, pressed) {
  element.addEventListener("click", ({ detail }) => detail < 2 && pressed());
}

// A request waits for its turn, unless the very same one is already waiting. It is about the screen
// and the file that showed when it was made. `late` gives values that are read when it is sent.
function ask(request, then, values = {}, late = () => ({})) {
  const asked = { seen: view.number, version: view.case?.version, ...values };
  const name = JSON.stringify([request, asked]);
  if (waiting.has(name)) return;
  waiting.add(name);
  document.body.ariaBusy = "true";
  queue = queue.then(async () => {
    await send(request, then, { ...asked, ...late() });
    waiting.delete(name);
    document.body.ariaBusy = String(waiting.size > 0);
  });
}

async function send(request, then, asked) {
  try {
    const response = await fetch(`/${request}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${location.hash.slice(1)}` },
      body: JSON.stringify(asked),
    });
    const answer = await response.json();
    if (response.ok) then(answer, asked);
    else say(panel(response.status === 502 ? "blocked" : "failed", t("Not done"), [[t("Why"), answer.error]]));
  } catch (error) {
    say(panel("blocked", t("The inspector does not answer"), [[t("Why"), error.message]]));
  }
}
