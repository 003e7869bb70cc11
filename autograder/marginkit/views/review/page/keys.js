// The keyboard, and the page's start.

import { askName, confirmBlanks, dialog, editRubric, findStudent, showProgress, zoom } from "dialogs";
import { byId, el, kbd } from "dom";
import { editors, ITEM_KEYS, leaveBoxes } from "editor";
import { enter, giveAllOrNothing, keep, shownMark, toggle, undo } from "entering";
import { isScored, itemsOf, offline, page, papers, questionOf, receive, WHOLE, written } from "entries";
import { namesShown, paint, showNames } from "frame";
import { lastQuestion, open, openNext, showBeside, step, stepQuestion, view } from "moving";
import { adopt, download, marker, stored, syncIn, unsent } from "saving";

function showKeys() {
  const rows = Object.entries(KEYS).filter(([, key]) => isOffered(key));
  const line = (key, text) => el("p", {}, kbd({ ArrowLeft: "←", ArrowRight: "→" }[key] ?? key), ` ${text}`);
  dialog(
    "Keys",
    el(
      "div",
      { className: "keys" },
      line("1–9", "Tick a rubric item"),
      rows.map(([key, { text }]) => line(key, text)),
    ),
  );
}

function focus(field) {
  const box = [...editors].find(([id]) => field === "comment" || id !== WHOLE)[1][field];
  box.focus();
  if (field === "score") box.select();
}

function decide() {
  const version = document.querySelector(".version");
  if (version) version.focus();
  else if (view.question === WHOLE) byId("settle")?.click();
  else if (isScored(shownMark(view.question))) keep(view.question);
}

// `on` says what must be open.
const KEYS = {
  a: { text: "All the points", on: "answer", act: () => giveAllOrNothing(true) },
  0: { text: "No points", on: "answer", act: () => giveAllOrNothing(false) },
  Enter: { text: "Next to do", act: () => openNext(view.question) },
  ArrowLeft: { text: "Previous student", act: () => step(-1) },
  ArrowRight: { text: "Next student", act: () => step(1) },
  q: { text: "Next question", act: () => stepQuestion(1) },
  Q: { text: "Previous question", act: () => stepQuestion(-1) },
  c: { text: "Comment. ↓ picks an earlier one", on: "paper", act: () => focus("comment") },
  s: { text: "Type a score", on: "paper", act: () => focus("score") },
  u: { text: "Undo", act: undo },
  b: { text: "Give the blank answers 0", on: "answer", act: confirmBlanks },
  e: { text: "Edit the rubric", on: "answer", act: editRubric },
  k: { text: "Keep a mark, or settle", on: "paper", act: decide },
  f: {
    text: "Flag for the instructor",
    on: "paper",
    act: () => enter(view.question, { flagged: !shownMark(view.question).flagged }),
  },
  m: { text: "Model answer", on: "answer", act: () => showBeside("model") },
  d: { text: "The student's code", on: "answer", act: () => showBeside("code") },
  t: { text: "The answer as it was typed", act: () => document.body.classList.toggle("as-typed") },
  z: { text: "Zoom", act: () => zoom() },
  p: { text: "Progress, by marker", act: showProgress },
  x: { text: "Save marks to a file", act: download },
  w: { text: "Show or hide names", served: true, act: () => showNames(!namesShown) },
  g: { text: "Go to a student", served: true, act: findStudent },
  o: {
    text: "The whole submission, and back",
    on: "paper",
    served: true,
    act: () => open(view.question === WHOLE ? (lastQuestion ?? WHOLE) : WHOLE, view.paper),
  },
  "?": { text: "These keys", act: showKeys },
};

const isOffered = (key) => !(key.served && offline);

function press(name) {
  if (!marker) return askName();
  const isOpen = { paper: view.paper, answer: view.paper && view.question !== WHOLE };
  const item = isOpen.answer && itemsOf(view.question)[ITEM_KEYS.indexOf(name)];
  const key = KEYS[name];
  if (item) toggle(item.key);
  else if (key && isOffered(key) && (!key.on || isOpen[key.on])) key.act();
  paint();
}

// In a box, Enter and Escape leave it, and the down arrow goes on to the earlier comments.
function pressInBox(event) {
  const { key, target } = event;
  const editor = [...editors.values()].find((each) => each.top.parentNode.contains(target));
  const suggestion = target === editor.comment ? editor.earlier.firstChild : null;
  if (key === "ArrowDown" && suggestion && target.selectionEnd === target.value.length) suggestion.focus();
  else if (key === "Escape" || (key === "Enter" && !event.shiftKey && !event.isComposing)) {
    editor.message.textContent = "";
    const next = view.question === WHOLE && target === editor.score && target.closest(".editor").nextSibling;
    if (leaveBoxes() && key === "Enter" && next) next.querySelector("input").select();
  } else return;
  event.preventDefault();
}

function onKey(event) {
  const { key, code, target } = event;
  if (byId("dialog").open || event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("input, textarea")) return pressInBox(event);
  if (target.matches("button, a, summary") && ["Enter", " "].includes(key)) return;
  const neighbour =
    target.matches("aside button") && { ArrowDown: target.nextSibling, ArrowUp: target.previousSibling }[key];
  const name = code.match(/^Digit(\d)$/)?.[1] ?? key; // a French keyboard's digits would need Shift
  if (neighbour) neighbour.focus?.();
  else if (!Object.hasOwn(KEYS, name) && !ITEM_KEYS.includes(name)) return;
  else if (!event.repeat || name.startsWith("Arrow")) press(name);
  event.preventDefault();
}

document.addEventListener("keydown", onKey);
document.addEventListener("click", ({ target, detail }) => {
  const [keyed, picture] = [target.closest("[data-key]"), target.closest(".zoom")];
  // After the mouse, Enter goes on to the next answer, and does not press the same thing again.
  if (keyed || picture || (detail && target.closest("summary, a"))) byId("work").focus();
  if (keyed) press(keyed.dataset.key);
  if (picture) zoom([...document.querySelectorAll(".zoom")].indexOf(picture));
});
byId("marker").onclick = askName;
byId("dialog").onclose = () => byId("work").contains(document.activeElement) || byId("work").focus();
window.addEventListener("beforeunload", (event) => {
  if (!leaveBoxes() || unsent()) event.preventDefault();
});
window.addEventListener("storage", ({ key, newValue }) => {
  adopt(key, newValue);
  paint();
});

receive(page.state);
for (const [key, value] of stored((storage) => Object.entries(storage)) ?? []) adopt(key, value);
const [startQuestion, startPaper] = location.hash.slice(1).split("/");
if (papers[startPaper] && (questionOf(startQuestion)?.written || (!offline && startQuestion === WHOLE))) {
  open(startQuestion, startPaper);
} else openNext(written()[0]?.id ?? WHOLE);
if (!marker) askName();
syncIn(0);
