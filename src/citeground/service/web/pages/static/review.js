// Steps through a memo by keyboard, and saves without losing the reader's place. The page works without it.
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const numberOf = (cite) => Number(cite.id.slice(1));
const shown = () => Number(one(".item")?.dataset.item ?? 0);
const FLAGS = ".cite:not(.verified), .cite.corrected";
const SIGNED_OUT = "Your sign-in has ended. What you typed is still here. Sign in, come back to this tab, and try again. ";
const PAUSE_IN_TYPING = 700; // milliseconds

// What was typed for a citation and not yet saved.
const unsaved = new Map();
let wanted = shown();
// Keys and saves take effect in the order given, each on the panel that the one before it left.
let turn = Promise.resolve();
const inTurn = (work) => (turn = turn.then(work).catch(() => complain("The service did not answer. Try again.")));
// Letters typed after c, e, o or x while the panel is still on its way. They are for the field that the key will open.
let typedAhead = null;
// Letters typed during a save, and on until the typist pauses. Nobody knows which citation they were meant for.
let stray = null;

function say(kind, role, ...words) {
  one(`main > .${kind}:not(.undone)`)?.remove();
  const line = Object.assign(document.createElement("p"), { className: kind, role });
  line.append(...words);
  one("main").prepend(line);
}

const complain = (...words) => say("problem", "alert", ...words);
const notify = (words) => say("notice", "status", words);

// Leaving this page would lose what was typed for every citation, so the sign-in is in a tab of its own.
function askToSignIn() {
  const link = { href: "/sign-in", target: "_blank", textContent: "Sign in in a new tab" };
  complain(SIGNED_OUT, Object.assign(document.createElement("a"), link));
}

// The page that the service answered with, or null if it has no memo to show, which the reader is then told.
async function pageOf(response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (page.querySelector("#document, .item")) return page;
  if (page.querySelector("[type=password]")) askToSignIn();
  else if (response.ok) location.assign(response.url);
  else complain(page.querySelector("[role=alert]").textContent);
  return null;
}

function show(page) {
  const place = one("#document").scrollTop;
  one("main").replaceWith(page.querySelector("main"));
  one("#document").scrollTop = place;
  one("#document").focus({ preventScroll: true });
}

function point(number) {
  one(".cite[aria-current]")?.removeAttribute("aria-current");
  one(`#c${number}`)?.setAttribute("aria-current", "true");
  one(`#c${number}`)?.scrollIntoView({ block: "nearest" });
}

function putBackUnsaved() {
  const form = one("#decision");
  for (const [name, value] of form ? (unsaved.get(shown()) ?? []) : []) {
    if (["decision", "reason", "replacement"].includes(name)) form.elements[name].value = value;
  }
  if (form?.elements.like && unsaved.has(shown())) form.elements.like.checked = unsaved.get(shown()).has("like");
}

// `among` is the kind of citation that the reader asked for, if they stepped to it.
function select(number, among) {
  point((wanted = number));
  inTurn(async () => {
    if (wanted !== number) return;
    const source = one("#panel").dataset.source;
    const panel = await pageOf(await fetch(`${source}&item=${number}`));
    if (!panel) return;
    if (panel.querySelector(".item").dataset.state === one("#document").dataset.state) {
      one("#panel").replaceChildren(...panel.body.childNodes);
      one("#panel").scrollTop = 0;
      all("main > :is(.problem, .notice):not(.undone)").forEach((line) => line.remove());
    } else if (!(await catchUp(source.replace("/panel", ""), number, among))) return;
    // On a narrow screen the panel is under the document.
    one(".item h2").scrollIntoView({ block: "nearest" });
    putBackUnsaved();
  });
}

// A colleague has changed the review. The panel must never be newer than the document beside it.
async function catchUp(source, number, among) {
  let page = await pageOf(await fetch(`${source}&item=${number}`));
  const instead = page && among && !page.querySelector(`#c${number}`).matches(among) && next(page, among, number);
  if (instead) page = await pageOf(await fetch(`${source}&item=${instead}`));
  if (!page) return false;
  show(page);
  if (wanted === number) wanted = shown();
  point(wanted);
  notify("Someone has changed this review since you opened it. The page now shows their changes.");
  return true;
}

function next(page, selector, from, backwards) {
  const numbers = [...page.querySelectorAll(selector)].map(numberOf).sort((a, b) => (backwards ? b - a : a - b));
  return numbers.find((number) => (backwards ? number < from : number > from)) ?? numbers[0];
}

function step(selector, backwards) {
  const number = next(document, selector, wanted, backwards);
  if (number) select(number, backwards ? undefined : selector);
}

function choose(key) {
  typedAhead = "";
  inTurn(() => {
    const [letters, choice] = [typedAhead, one(`#decision [data-key="${key}"]`)];
    typedAhead = null;
    if (!choice || shown() !== wanted) return letters && notify(`What you typed was not used: ${letters}`);
    choice.checked = true;
    const field = choice.form.elements[key === "e" ? "replacement" : "reason"];
    field.focus();
    field.setRangeText(letters, field.value.length, field.value.length, "end");
    unsaved.set(shown(), new FormData(choice.form));
  });
}

function toSignOff() {
  const next = one("button.sign:enabled") ?? one("#step [type=checkbox]:not(:checked)") ?? one("#step button");
  next?.focus();
  next?.scrollIntoView({ block: "nearest" });
}

async function save(form, body) {
  const response = await fetch(form.action, { method: "POST", body });
  const page = await pageOf(response);
  if (!page) return;
  show(page);
  wanted = shown();
  if (body.has("item")) point(wanted);
  if (!response.ok) one(".decided")?.scrollIntoView({ block: "nearest" });
  if (response.ok) unsaved.delete(Number(body.get("item")));
  putBackUnsaved();
}

function tellOfStrayKeys() {
  if (stray?.letters.trim()) notify(`Keys pressed during a save are not used. You typed: ${stray.letters}`);
}

// Whether the key came too early to mean what it would mean now. If so, it is put aside.
function isTooEarly(event) {
  const isSaving = one("main").ariaBusy;
  const letter = event.key.length === 1 ? event.key : "";
  if (!isSaving && (event.key === "Escape" || event.timeStamp - stray?.time > PAUSE_IN_TYPING)) stray = null;
  if (isSaving || stray) {
    stray = { letters: (stray?.letters ?? "") + letter, time: event.timeStamp };
    tellOfStrayKeys();
  } else if (typedAhead !== null) typedAhead = event.key === "Backspace" ? typedAhead.slice(0, -1) : typedAhead + letter;
  else return false;
  return true;
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.id === "decision") unsaved.set(shown(), new FormData(target.form));
});

document.addEventListener("click", (event) => {
  // The second click of a double one would land on what has taken the button's place.
  if (event.detail > 1 && event.target.closest("button")) return event.preventDefault();
  const link = event.target.closest("a.cite, .stepper a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  select(Number(new URL(link.href).searchParams.get("item")));
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("inPlace" in form.dataset)) return;
  event.preventDefault();
  if (one("main").ariaBusy) return;
  one("main").ariaBusy = "true";
  stray = null;
  const body = new URLSearchParams(new FormData(form));
  inTurn(() =>
    save(form, body).finally(() => {
      one("main").ariaBusy = null;
      tellOfStrayKeys();
    }),
  );
});

// Nothing can be pasted into a form that has been sent.
document.addEventListener("beforeinput", (event) => one("main").ariaBusy && event.preventDefault());
document.addEventListener("pointerdown", () => one("main").ariaBusy || (stray = null));

const KEYS = {
  j: () => step(FLAGS),
  k: () => step(FLAGS, true),
  n: () => step(".cite.open"),
  s: () => inTurn(toSignOff),
  ...Object.fromEntries([..."ceox"].map((key) => [key, () => choose(key)])),
};

document.addEventListener("keydown", (event) => {
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey) && !/^F\d/.test(event.key);
  if (isPlain && isTooEarly(event)) return event.preventDefault();
  const isTyping = event.target.matches("textarea, input:not([type=radio], [type=checkbox])");
  if (isTyping && event.key === "Escape") return one("#document").focus({ preventScroll: true });
  if (event.target.name === "replacement" && event.key === "Enter" && !event.shiftKey) {
    event.preventDefault();
    return event.target.form.elements.reason.focus();
  }
  if (isTyping || !isPlain) return;
  // On a Cyrillic layout, the key in the same place.
  const action = KEYS[/^[ -~]$/.test(event.key) ? event.key.toLowerCase() : event.code.replace("Key", "").toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
});

if (!location.hash) point(wanted);
