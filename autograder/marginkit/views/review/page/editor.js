// The side of the page: one question's rubric, score and comment.

import { byId, el, fill, kbd, notice, pointsBox } from "dom";
import { bases, basis, commit, enter, enterTyped, keep, settle, shownMark, toggle } from "entering";
import {
  agree,
  itemsOf,
  log,
  papers,
  placeOf,
  questionOf,
  rounded,
  standing,
  sum,
  texts,
  UNMARKED,
  WHOLE,
} from "entries";
import { button, paint } from "frame";
import { open, view } from "moving";
import { isSettled, PROBLEMS, rule, ruleOne } from "rules";

const itemText = (text) => (texts[text] ? el("span", { innerHTML: texts[text] }) : el("span", {}, text));
export const ITEM_KEYS = [..."123456789hijlvy"];

function when({ by, at, restored_by }) {
  const parts = [
    by || "Earlier",
    restored_by && `restored by ${restored_by}`,
    at && new Date(at).toLocaleString(),
  ];
  return parts.filter(Boolean).join(", ");
}

function describe(entry) {
  if (entry.key)
    return `${when(entry)}: ${entry.removed ? "removed" : `${rounded(entry.points)} for “${entry.text}”`}`;
  const numbers = itemsOf(entry.question).flatMap((item, n) => (entry.ticks[item.key] ? [n + 1] : []));
  const parts = [
    ruleOne(entry, papers[entry.paper].questions[entry.question]).score ??
      (entry.resolved ? "settled" : "no score"),
    numbers.length > 0 && `items ${numbers.join(", ")}`,
    entry.extra && `${entry.extra} extra`,
    entry.flagged && "flagged",
    entry.comment && `“${entry.comment}”`,
  ];
  return `${when(entry)}: ${parts.filter((part) => part || part === 0).join(", ")}`;
}

function choice(versions) {
  const option = (entry) =>
    button(`Keep: ${describe(entry)}`, () => commit([[versions, entry]]), {
      className: "version",
      value: entry.id,
    });
  return notice(PROBLEMS.conflict, " ", kbd("k"), versions.map(option));
}

function alerts(paper, id) {
  const [now, mine] = [standing(paper, id), basis(paper, id)];
  if (!agree(now)) return choice(now);
  const { problem, mark } = rule(paper, id, mine);
  const theirs = now.find((entry) => !agree([entry, mine[0] ?? UNMARKED]));
  if (theirs || !agree(mine)) {
    const take = button("Start from theirs", () => bases.delete(placeOf({ paper, question: id })));
    return notice(`Someone else has just marked this. ${describe(theirs ?? now[0])} `, take);
  }
  const act =
    ["changed", "rubric"].includes(problem) && button(["Keep this mark ", kbd("k")], () => keep(id));
  const clear = button(["Clear the flag ", kbd("f")], () => enter(id, { flagged: false }));
  return [
    problem && problem !== "conflict" && notice(PROBLEMS[problem], " ", act),
    itemsOf(id).flatMap((item) => (item.disputed ? [choice(item.versions)] : [])),
    mark.flagged && notice("Flagged for the instructor. ", clear),
  ].flat();
}

function earlierComments(question, typed) {
  const uses = new Map();
  for (const paper of Object.keys(papers)) {
    const comment = paper !== view.paper && standing(paper, question)[0]?.comment;
    if (comment) uses.set(comment, (uses.get(comment) ?? 0) + 1);
  }
  const fitting = [...uses.keys()].filter(
    (text) => text !== typed && text.toLowerCase().includes(typed.toLowerCase()),
  );
  return fitting.sort((a, b) => uses.get(b) - uses.get(a)).slice(0, 6);
}

export const editors = new Map(); // of this view, by question

let slipped = null; // the box of a refused score, until the marker has been brought back to it

export function say(question, text) {
  editors.get(question).message.textContent = text;
}

// Leaves any box, which enters what was typed there. If that is refused, goes back to it, once.
export function leaveBoxes() {
  byId("work").focus();
  const box = slipped;
  slipped = null;
  box?.select();
  return !box;
}

// The boxes are made once for a view, so that nothing that arrives can disturb typing.
export function makeEditor(id) {
  const part = (className) => el("div", { className });
  const editor = { top: part(""), earlier: part("earlier"), history: part("") };
  editor.message = el("p", { className: "bad", role: "alert" });
  editor.comment = el("textarea", { rows: view.question === id ? 2 : 1, ariaLabel: "Comment" });
  editor.comment.placeholder = `A comment for the student${view.question === id ? " (c)" : ""}`;
  editor.comment.oninput = () => {
    enter(id, { comment: editor.comment.value }, editor.comment);
    paint();
  };
  for (const field of ["score", "extra"]) {
    const box = pointsBox(field === "score" ? "Score" : "Extra credit");
    box.onchange = () => {
      enterTyped(id, field, box.value);
      box.value = shownMark(id)[field] ?? "";
      slipped = editor.message.textContent ? box : null;
      paint();
    };
    editor[field] = box;
  }
  const score = el("label", {}, "Score ", view.question === id && kbd("s"), " ", editor.score);
  const fields =
    id !== WHOLE && el("p", { className: "fields" }, score, el("label", {}, "Extra credit ", editor.extra));
  editor.action = part("fields");
  const parts = [
    editor.top,
    editor.comment,
    editor.earlier,
    fields,
    editor.action,
    editor.message,
    editor.history,
  ];
  editors.set(id, editor);
  return el("section", { className: "editor", id: `mark-${id}` }, parts);
}

function rubricList(id, mark) {
  const items = itemsOf(id);
  const row = (item, n) =>
    button(
      [kbd(ITEM_KEYS[n] ?? ""), itemText(item.text), el("b", {}, String(rounded(item.points)))],
      () => toggle(item.key),
      {
        className: "item",
        ariaPressed: String(Boolean(mark.ticks[item.key])),
        value: item.key,
      },
    );
  const { points, guidance } = questionOf(id);
  const most = sum(items.filter((item) => !item.added && item.points > 0));
  return [
    ...items.map(row),
    most > 0 &&
      most !== points &&
      notice(`These items come to ${most}, and the question is worth ${points}.`),
    el("div", { className: "prose small", innerHTML: guidance }),
    el("p", { className: "small" }, kbd("a"), " all the points  ", kbd("0"), " none"),
  ];
}

export function paintEditor(editor, id) {
  const { paper } = view;
  const { mark, score } = rule(paper, id, basis(paper, id));
  const asked = papers[paper].questions[id];
  const isMain = id === view.question;
  const shown = score ?? asked?.automatic ?? null;
  const total =
    asked && (shown === null ? `– / ${asked.points}` : `${rounded(shown + mark.extra)} / ${asked.points}`);
  const question = questionOf(id);
  const name = isMain ? (asked ? "Rubric" : "The whole submission") : (question?.title ?? id);
  const heading = !isMain && question?.written ? button(name, () => open(id, paper)) : name;
  const replaced = asked && asked.automatic !== null && mark.score !== null;
  fill(
    editor.top,
    el("p", { className: "total" }, el("span", {}, heading), el("output", { className: "number" }, total)),
    replaced && el("p", { className: "small" }, `In place of the automatic ${asked.automatic}.`),
    alerts(paper, id),
    isMain && asked && rubricList(id, mark),
  );
  for (const field of ["comment", "score", "extra"]) {
    if (document.activeElement !== editor[field]) editor[field].value = mark[field] ?? "";
  }
  const reuse = (comment) => button(comment, () => enter(id, { comment }));
  fill(editor.earlier, earlierComments(id, editor.comment.value).map(reuse));
  if (id === WHOLE) fill(editor.action, wholeActions(paper));
  const history = [...(log.get(placeOf({ paper, question: id }))?.values() ?? [])].reverse();
  const summary = history.length > 0 && el("summary", {}, when(history[0]));
  const lines = history.map((entry) => el("p", { className: "small" }, describe(entry)));
  fill(editor.history, summary && el("details", {}, summary, lines));
}

function wholeActions(paper) {
  const asked = papers[paper].questions;
  const replaced = Object.keys(asked).filter(
    (id) => asked[id].automatic !== null && rule(paper, id).problem === "changed",
  );
  const restore = () =>
    commit(replaced.map((id) => [basis(paper, id), { ...UNMARKED, paper, question: id }]));
  return [
    papers[paper].status === "needs_review" &&
      button([isSettled(paper) ? "Settled. Reopen " : "Settle: these scores stand ", kbd("k")], settle, {
        id: "settle",
      }),
    replaced.length > 0 && button(`Use the new automatic scores, for ${replaced.length}`, restore),
  ];
}
