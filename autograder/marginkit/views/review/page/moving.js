// Which work is open, and how the marker moves through the class.

import { byId, fill, notice } from "dom";
import { editors, leaveBoxes, makeEditor } from "editor";
import { bases } from "entering";
import { offline, page, papers, questionOf, questions, WHOLE, written } from "entries";
import { paint } from "frame";
import { survey } from "rules";
import { ask } from "saving";

export let view = { question: WHOLE, paper: undefined };
export let lastQuestion;
const parts = new Map(); // the work fetched lately
export let failedToLoad = false;
let shownVersion;
let beside = ""; // "model" or "code"

export function part(paper, kind, name = "") {
  const path = `${paper}/${kind}/${name}`;
  if (offline) return Promise.resolve(page.parts[path]);
  const key = `${path} ${papers[paper].version}`;
  if (!parts.has(key)) {
    const text = ask(path).then((response) => response.text());
    text.catch(() => parts.delete(key));
    parts.set(key, text);
    if (parts.size > 60) parts.delete(parts.keys().next().value);
  }
  return parts.get(key);
}

async function loadWork() {
  const opened = view;
  const { paper, question } = view;
  shownVersion = papers[paper]?.version;
  const loading = paper && (question === WHOLE ? part(paper, "submission") : part(paper, "answer", question));
  const [html, error] = await Promise.resolve(loading).then(
    (text) => [text],
    (cause) => ["", cause],
  );
  if (view !== opened) return;
  failedToLoad = Boolean(error);
  if (error) fill(byId("shown"), notice(`This work cannot be shown yet. ${error.message}`));
  else byId("shown").innerHTML = html ?? "";
  if (error || question === WHOLE) return;
  const { all, left } = survey()[question];
  for (const next of new Set([...following(all).slice(0, 1), ...following(left).slice(0, 8)]))
    part(next, "answer", question);
}

async function loadBeside() {
  const [opened, pane, question] = [view, byId("beside"), questionOf(view.question)];
  pane.hidden = !beside || !question || !view.paper;
  if (pane.hidden) return;
  pane.replaceChildren();
  const model = `<p class="label">Model answer</p><div class="prose">${question.model}</div>`;
  const html =
    beside === "model" ? model : await part(view.paper, "code").catch(() => "The code cannot be shown yet.");
  if (view !== opened) return;
  pane.innerHTML = html || "No code was found.";
  const above = questions.slice(0, questions.indexOf(question)).findLast((each) => !each.written);
  pane.scrollTop = pane.querySelector(`[data-task="${above?.id}"]`)?.offsetTop ?? 0;
}

export function open(question, paper) {
  if (!leaveBoxes()) return; // first, so that a typed score goes to the answer that it was typed for
  Object.assign(byId("asked"), { hidden: question === WHOLE, open: question !== view.question });
  view = {
    question,
    paper: papers[paper] && (question === WHOLE || papers[paper].questions[question]) ? paper : undefined,
  };
  if (question !== WHOLE) lastQuestion = question;
  history.replaceState(null, "", `#${question}/${view.paper ?? ""}`);
  bases.clear();
  editors.clear();
  failedToLoad = false;
  const ids = question === WHOLE ? [WHOLE, ...Object.keys(papers[view.paper]?.questions ?? {})] : [question];
  byId("editors").replaceChildren(...(view.paper ? ids.map(makeEditor) : []));
  byId("prompt").innerHTML = questionOf(question)?.prompt ?? "";
  byId("shown").replaceChildren();
  byId("work").scrollTop = 0;
  paint();
  loadWork();
  loadBeside();
}

// After news. The boxes stay if they can: letters typed on after a box had gone would be taken for commands.
export function refresh() {
  const paper = papers[view.paper];
  if (view.question !== WHOLE && !questionOf(view.question)?.written) return openNext(WHOLE);
  if (![...editors.keys()].every((id) => paper && (id === WHOLE || paper.questions[id]))) {
    return open(view.question, undefined);
  }
  paint();
  if (paper?.version !== shownVersion) loadBeside();
  if (paper?.version !== shownVersion || failedToLoad) loadWork();
}

// Those after the present one in the view's order, going round to the start.
function following(some) {
  const order = questionOf(view.question)?.order ?? Object.keys(papers);
  const wanted = new Set(some);
  const at = order.indexOf(view.paper);
  return [...order.slice(at + 1), ...order.slice(0, Math.max(at, 0))].filter((paper) => wanted.has(paper));
}

// It never leaves the question by itself, since the next keys would then mark another.
export function openNext(question) {
  const { all, left } = survey()[question];
  if (question !== view.question || !view.paper) open(question, left[0] ?? all[0]);
  else if (following(left).length) open(question, following(left)[0]);
}

export function step(direction) {
  const paper = following(survey()[view.question].all).at(direction > 0 ? 0 : -1);
  if (paper) open(view.question, paper);
}

export function stepQuestion(direction) {
  const ids = [...written().map((question) => question.id), ...(offline ? [] : [WHOLE])];
  openNext(ids.at((ids.indexOf(view.question) + direction) % ids.length));
}

export function showBeside(what) {
  beside = beside === what ? "" : what;
  loadBeside();
}
