// The page around the work: progress, notices, and whether all is saved.

import { blanksLeft } from "dialogs";
import { byId, el, fill, kbd, notice } from "dom";
import { editors, paintEditor } from "editor";
import { offline, papers, questionOf, WHOLE, written } from "entries";
import { open, openNext, view } from "moving";
import { isSettled, isUnread, PROBLEMS, rule, survey } from "rules";
import { marker, storageFailed, trouble, unsent } from "saving";

export const label = (question) => question.title.split(/[.:]/)[0].replace(/^Question /, "");
export function button(content, act, properties = {}) {
  const onclick = () => {
    if (!byId("dialog").open) byId("work").focus();
    act();
    paint();
  };
  return el("button", { type: "button", onclick, ...properties }, content);
}

export function paintStatus() {
  const waiting = unsent();
  const kept = storageFailed
    ? "This browser cannot keep them, so leave this page open."
    : "They are kept in this browser.";
  let text = waiting ? "Saving…" : "All saved";
  if (trouble) text = waiting ? `Not saved: ${waiting} of your changes. ${kept} ${trouble}` : trouble;
  if (offline) text = waiting ? `Changes not yet in a file: ${waiting}. ${kept}` : "No unsaved changes";
  byId("status").textContent = text;
  byId("status").classList.toggle("alarm", Boolean(trouble) || (offline && storageFailed));
  byId("download").hidden = !offline && !(trouble && waiting);
  byId("marker").textContent = marker;
}

export let namesShown = false;

export function showNames(shown) {
  namesShown = shown;
}

function troubles(paper) {
  return Object.keys(papers[paper].questions).map((id) => {
    const { problem, mark } = rule(paper, id);
    const show = () => (questionOf(id)?.written ? open(id, paper) : editors.get(id).comment.focus());
    const why = PROBLEMS[problem] ?? (mark.flagged && "Flagged by a marker.");
    return why && notice(button(questionOf(id)?.title ?? id, show), ` ${why}`);
  });
}

function viewNotices({ all, left }) {
  const { paper, question } = view;
  if (!paper) return notice(all.length ? ["Go on with ", kbd("↵")] : "There is nobody in this list.");
  const { status, notes } = papers[paper];
  if (question === WHOLE) {
    const advice =
      isUnread(paper) && el("p", {}, "Grade a new file, or read the work and give every question a score.");
    const reasons = notes.map((note) => el("p", { className: "text" }, note));
    return [(notes.length > 0 || advice) && notice(el("b", {}, status), reasons, advice), ...troubles(paper)];
  }
  const blanks = blanksLeft().length;
  return [
    !isSettled(paper) && notice(`This submission is ${status}. `, !offline && ["See why ", kbd("o")]),
    blanks > 0 &&
      el("p", { className: "small" }, `Blank answers: ${blanks}. Give them 0 together `, kbd("b")),
    all.length > 0 &&
      !left.length &&
      notice("Every answer to this question is marked. Next question ", kbd("q")),
  ];
}

export function paint() {
  const lists = survey();
  const tab = (id, name, figure) =>
    button([el("b", {}, name), ` ${figure}`], () => openNext(id), {
      ariaCurrent: String(id === view.question),
      className: lists[id].left.length ? "" : "good",
    });
  const progress = ({ all, left }) => `${all.length - left.length}/${all.length}`;
  fill(
    byId("tabs"),
    written().map((question) => tab(question.id, label(question), progress(lists[question.id]))),
    !offline && tab(WHOLE, "Needs you", lists[WHOLE].left.length),
  );
  const position = lists[view.question].all.indexOf(view.paper) + 1;
  const number = position ? `${position} of ${lists[view.question].all.length}` : "Student";
  fill(
    byId("who"),
    namesShown && papers[view.paper]?.who ? papers[view.paper].who : number,
    " ",
    !offline && kbd("w"),
  );
  byId("title").textContent = questionOf(view.question)?.title ?? "The whole submission";
  fill(byId("notices"), viewNotices(lists[view.question]));
  editors.forEach(paintEditor);
  paintStatus();
}
