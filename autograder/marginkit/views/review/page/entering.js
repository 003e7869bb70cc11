// What a marker can do to a mark, and undo.

import { say } from "editor";
import { agree, earned, itemsOf, papers, placeOf, standing, UNMARKED, WHOLE } from "entries";
import { failedToLoad, open, view } from "moving";
import { isSettled, PROBLEMS, rule } from "rules";
import { marker, record } from "saving";

// What the marker found on opening this view, and then entered. Another's mark that arrives meanwhile is
// not among them, so that it is never replaced unseen.
export const bases = new Map();
const restoredAs = new Map(); // by id, the copy that undo made of an entry
const steps = []; // to undo

export function basis(paper, question) {
  const place = placeOf({ paper, question });
  if (!bases.has(place)) bases.set(place, standing(paper, question));
  return bases.get(place);
}

function replace(before, contents, isRevision) {
  const after = contents.map((content) => record(content, before, isRevision));
  bases.set(placeOf(after[0]), after);
  return after;
}

// Each change is the entries that it replaces and what it says. Together they are one step to undo.
export function commit(changes, typingIn = null) {
  const isRevision = typingIn !== null && steps.at(-1)?.typingIn === typingIn;
  const made = changes.map(([before, content]) => {
    const [after] = replace(before, [{ ...content, by: marker, restored_by: "" }], isRevision);
    return { before, after };
  });
  if (isRevision) steps.at(-1).made[0].after = made[0].after;
  else if (made.length) steps.push({ view, made, typingIn });
}

export function enter(question, change, typingIn) {
  const { paper } = view;
  const before = basis(paper, question);
  if (!agree(before)) return say(question, PROBLEMS.conflict);
  say(question, "");
  commit([[before, { ...rule(paper, question, before).mark, ...change, paper, question }]], typingIn);
}

export const shownMark = (question) => rule(view.paper, question, basis(view.paper, question)).mark;

function enterScore(question, change) {
  if (question !== WHOLE && failedToLoad)
    return say(question, "The work could not be shown, so it is not marked.");
  enter(question, { ...change, seen: papers[view.paper].questions[question].subject });
}

export function undo() {
  const step = steps.pop();
  if (!step) return;
  for (const { before, after } of step.made) {
    const earlier = before.length ? before : [{ ...after, ...(after.key ? { removed: true } : UNMARKED) }];
    let own = after;
    while (restoredAs.has(own.id)) own = restoredAs.get(own.id);
    const copies = replace(
      [own],
      earlier.map((entry) => ({ ...entry, restored_by: marker })),
    );
    for (const [n, entry] of before.entries()) restoredAs.set(entry.id, copies[n]);
  }
  if (steps.length) steps.at(-1).typingIn = null;
  open(step.view.question, step.view.paper);
}

function tickWhere(isTicked) {
  const items = itemsOf(view.question);
  return { ticks: Object.fromEntries(items.map((item) => [item.key, Boolean(isTicked(item))])), score: null };
}

export function toggle(key) {
  const { ticks } = shownMark(view.question);
  const change = tickWhere((item) => (item.key === key ? !ticks[key] : ticks[item.key]));
  // With nothing ticked it is unmarked again. A zero is given on purpose.
  enterScore(view.question, earned(change).length ? change : { ticks: {}, score: null });
}

export function giveAllOrNothing(all) {
  const { points } = papers[view.paper].questions[view.question];
  const { ticks } = shownMark(view.question);
  const change = tickWhere((item) => all && (item.points > 0 ? !item.added : ticks[item.key]));
  const hasItems = itemsOf(view.question).some((item) => !item.added && item.points > 0);
  enterScore(view.question, hasItems ? change : { ticks: {}, score: all ? points : 0 });
}

export function keep(question) {
  const { ticks, score } = shownMark(question);
  const judged = itemsOf(question).map((item) => [item.key, Boolean(ticks[item.key])]);
  enterScore(question, score === null ? { ticks: Object.fromEntries(judged) } : {});
}

// Null if empty, and NaN for anything but a number in range. A comma is a decimal point.
export function readPoints(text, least, most) {
  const typed = text.normalize("NFKC").trim().replace(",", ".").replace("−", "-");
  if (!typed) return null;
  const value = /^[-+]?(\d+\.?|\d*\.\d\d?)$/.test(typed) ? Number(typed) : NaN;
  return value >= least && value <= most ? value : NaN;
}

export function enterTyped(question, field, text) {
  const { points, automatic } = papers[view.paper].questions[question];
  const value = readPoints(text, 0, points);
  const mark = shownMark(question);
  if (Number.isNaN(value))
    return say(question, `“${text}” is not from 0 to ${points}. The mark is unchanged.`);
  if (value === mark[field]) return say(question, "");
  if (field === "extra") return enter(question, { extra: value });
  if (value !== null && automatic !== null && !mark.comment.trim()) {
    return say(question, "First tell the student why their automatic score changes. It is unchanged.");
  }
  enterScore(question, { score: value });
}

export function settle() {
  if (isSettled(view.paper)) enter(WHOLE, { resolved: null });
  else if (shownMark(WHOLE).comment.trim()) enter(WHOLE, { resolved: papers[view.paper].notes });
  else say(WHOLE, "First tell the student what you found.");
}
