// What the marks come to, and who is still to do.

import {
  agree,
  earned,
  isScored,
  itemsOf,
  papers,
  questionOf,
  questions,
  standing,
  sum,
  UNMARKED,
  WHOLE,
} from "entries";

export const PROBLEMS = {
  changed: "The work or its points changed after this was marked.",
  rubric: "The rubric changed after this was marked.",
  over: "This mark is more than the question is worth.",
  conflict: "Markers disagree. Choose which to keep.",
};

// As records/ruling.py, which has the last word.
export function rule(paper, question, marks = standing(paper, question), items = undefined) {
  if (!agree(marks)) return { mark: UNMARKED, score: null, problem: "conflict" };
  const rulings = marks.map((mark) => ruleOne(mark, papers[paper].questions[question], items));
  return rulings.find((each) => !each.problem) ?? rulings[0] ?? { mark: UNMARKED, score: null, problem: "" };
}

export function ruleOne(mark, asked, items = itemsOf(mark.question)) {
  const ruling = (score, problem) => ({ mark, score, problem });
  if (!asked || !isScored(mark)) return ruling(null, "");
  const ticked = items.filter((item) => mark.ticks[item.key]);
  if (mark.score === null && ticked.some((item) => item.disputed)) return ruling(null, "conflict");
  const score = mark.score ?? Math.min(Math.max(sum(ticked), 0), asked.points);
  if (score !== asked.automatic && !mark.seen.some((seen) => asked.subject.includes(seen))) {
    return ruling(score, "changed");
  }
  const unjudged = items.some((item) => !item.added && !(item.key in mark.ticks));
  if (mark.score === null && (unjudged || ticked.length < earned(mark).length))
    return ruling(score, "rubric");
  return ruling(score, score > asked.points ? "over" : "");
}

export const isUnread = (paper) => ["unreadable", "grader_error"].includes(papers[paper].status);

export function isSettled(paper) {
  const { status, notes, questions: asked } = papers[paper];
  if (isUnread(paper)) return Object.keys(asked).every((id) => rule(paper, id).score !== null);
  const { resolved } = rule(paper, WHOLE).mark;
  return status === "graded" || (resolved !== null && notes.every((note) => resolved.includes(note)));
}

// Who is in each list, in order, and who of them is still to do. The list of WHOLE is the queue.
export function survey() {
  const troubled = new Set();
  const lists = {};
  for (const id of [WHOLE, ...questions.map((question) => question.id)]) {
    const items = itemsOf(id);
    const done = new Set();
    for (const paper of Object.keys(papers)) {
      const marks = standing(paper, id);
      if (!marks.length) continue;
      const { mark, score, problem } = rule(paper, id, marks, items);
      if (problem || mark.flagged) troubled.add(paper);
      if (score !== null && !problem) done.add(paper);
    }
    const all = questionOf(id)?.order ?? [];
    lists[id] = { all, left: all.filter((paper) => !done.has(paper)) };
  }
  const all = Object.keys(papers).filter((paper) => papers[paper].status !== "graded" || troubled.has(paper));
  lists[WHOLE] = { all, left: all.filter((paper) => troubled.has(paper) || !isSettled(paper)) };
  return lists;
}
