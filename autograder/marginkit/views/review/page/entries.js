// What the page knows: the class, and every entry. Entries are only added, as records/entries.py says.
// A packet has no server, and carries the students' work in `page.parts`.

import { byId } from "dom";

export const page = JSON.parse(byId("data").textContent);
export const offline = "parts" in page;
export const WHOLE = ""; // in place of a question: the submission as a whole
export const UNMARKED = {
  ticks: {},
  score: null,
  extra: null,
  comment: "",
  seen: [],
  resolved: null,
  flagged: false,
};
export let papers, questions, epoch, count;
export const texts = {}; // rubric items as HTML, by their text
export const log = new Map(); // by place, its entries by id
const heads = new Map(); // by place, the entries that nothing has replaced
const rubrics = new Map(); // by question, the places of its items
export const placeOf = (entry) => `${entry.paper ?? entry.key} ${entry.question}`;
export const standing = (paper, question) => heads.get(placeOf({ paper, question })) ?? [];
export const questionOf = (id) => questions.find((question) => question.id === id);
export const written = () => questions.filter((question) => question.written);

export function learn(given) {
  const entry = { replaces: [], ...(given.paper ? UNMARKED : { added: false, removed: false }), ...given };
  const place = placeOf(entry);
  if (entry.key) {
    const places = rubrics.get(entry.question) ?? new Set();
    // An edit to an item that has since left the notebook does not bring it back.
    if (entry.added || !entry.at) places.add(place);
    rubrics.set(entry.question, places);
  }
  log.set(place, (log.get(place) ?? new Map()).set(entry.id, entry));
  const entries = [...log.get(place).values()];
  const replaced = new Set(entries.flatMap((each) => each.replaces));
  heads.set(
    place,
    withoutSlips(
      entries.filter((each) => !replaced.has(each.id)),
      log.get(place),
    ),
  );
  return entry;
}

// As in records/marks.py: a mark that was made and taken back, on its own, disagrees with nobody.
function withoutSlips(marks, known) {
  if (marks.length < 2 || marks[0].key) return marks;
  const past = (mark) => {
    const ids = new Set(mark.replaces);
    for (const id of ids) for (const earlier of known.get(id)?.replaces ?? []) ids.add(earlier);
    return [...ids];
  };
  const real = marks.filter((mark) => !agree([mark, UNMARKED]));
  const shared = new Set(real.flatMap(past));
  return marks.filter(
    (mark) => !real.length || real.includes(mark) || past(mark).some((id) => shared.has(id)),
  );
}

export function receive(news) {
  if (news.papers) {
    ({ papers, questions } = news);
    for (const known of [log, heads, rubrics]) known.clear();
  }
  ({ epoch, count } = news);
  Object.assign(texts, news.texts);
  news.entries.forEach(learn);
}

export const earned = (mark) => Object.keys(mark.ticks).filter((key) => mark.ticks[key]);
export const isScored = (mark) => mark.score !== null || Object.keys(mark.ticks).length > 0;
export const rounded = (value) => Math.round(value * 100) / 100;
export const sum = (items) => rounded(items.reduce((total, item) => total + item.points, 0));

export function agree(entries) {
  const said = (e) =>
    e.key
      ? [rounded(e.points), e.text, e.removed]
      : [earned(e).sort(), isScored(e), e.score, e.extra, e.comment, e.resolved, e.flagged];
  return new Set(entries.map((entry) => JSON.stringify(said(entry)))).size < 2;
}

export function itemsOf(question) {
  const versions = [...(rubrics.get(question) ?? [])].map((place) => heads.get(place));
  const items = versions.map((each) => ({ ...each[0], versions: each, disputed: !agree(each) }));
  return items.filter((item) => item.disputed || !item.removed);
}
