const TOAST_MS = 1500;
const RESEND_SECONDS = 60;
const $ = (selector) => document.querySelector(selector);

function expire(element) {
  if (element) setTimeout(() => element.remove(), TOAST_MS);
}

function toast(text) {
  $(".toast")?.remove();
  const element = document.createElement("div");
  element.className = "toast";
  element.setAttribute("role", "status");
  element.textContent = text;
  expire(document.body.appendChild(element));
}

function complain(error) {
  console.error(error);
  toast(document.body.dataset.failed);
}

async function request(path, form) {
  const response = await fetch(path, form && { method: "POST", body: new URLSearchParams(form) });
  if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
  return response;
}

async function post(path, form) {
  const answer = await (await request(path, form)).json();
  if (answer.toast) toast(answer.toast);
  return answer;
}

function allowCodeRequest() {
  const button = $("[data-action=code]");
  if (!button) return;
  button.disabled = "waiting" in button.dataset || !/^\d{11}$/.test($("[name=phone]").value);
}

function countDown(button, label, seconds) {
  button.toggleAttribute("data-waiting", seconds > 0);
  button.textContent = seconds ? button.dataset.resend.replace("#", seconds) : label;
  allowCodeRequest();
  if (seconds) setTimeout(countDown, 1000, button, label, seconds - 1);
}

const actions = {
  async add(button) {
    const { count } = await post("cart/add", { id: button.getAttribute("value") });
    Object.assign($(".badge"), { textContent: count, hidden: !count });
  },
  async favourite(button) {
    const { pressed } = await post("favourite", { id: button.getAttribute("value") });
    button.setAttribute("aria-pressed", pressed);
  },
  async code(button) {
    await post("login/code", { phone: $("[name=phone]").value });
    countDown(button, button.textContent, RESEND_SECONDS);
  },
  async reveal() {
    const input = $("[name=password]");
    input.type = input.type === "password" ? "text" : "password";
  },
  async dismiss(button) {
    button.closest(".overlay").hidden = true;
  },
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-action]");
  if (button) actions[button.dataset.action](button).catch(complain);
});

document.addEventListener("submit", (event) => {
  const { confirm: question, delete: address } = event.target.dataset;
  if (question && !confirm(question)) event.preventDefault();
  if (address) {
    event.preventDefault();
    $("#confirmation [name=id]").value = address;
    $("#confirmation").hidden = false;
  }
});

document.addEventListener("input", allowCodeRequest);

async function load(placeholder) {
  try {
    placeholder.innerHTML = await (await request(placeholder.dataset.load)).text();
  } catch (error) {
    console.error(error);
    placeholder.innerHTML = '<p class="problem" role="alert"></p>';
    placeholder.firstChild.textContent = document.body.dataset.failed;
  }
  placeholder.removeAttribute("aria-busy");
}

document.querySelectorAll("[data-load]").forEach(load);
expire($(".toast"));
allowCodeRequest();
