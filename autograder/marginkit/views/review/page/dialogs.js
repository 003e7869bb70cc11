// What opens over the page.

import { byId, el, kbd, notice, pointsBox } from "dom";
import { commit, readPoints } from "entering";
import { agree, itemsOf, papers, questionOf, rounded, standing, UNMARKED, WHOLE, written } from "entries";
import { button, label, paint, showNames } from "frame";
import { open, openNext, part, view } from "moving";
import { isSettled, rule, survey } from "rules";
import { marker, setMarker } from "saving";

// `accept` may return why not.
export function dialog(title, content, action = "Close", accept = () => {}) {
  const message = el("p", { className: "bad", role: "alert" });
  const onsubmit = (event) => {
    event.preventDefault();
    message.textContent = accept() ?? "";
    if (!message.textContent) byId("dialog").close();
    paint();
  };
  const form = el(
    "form",
    { onsubmit },
    el("h2", {}, title),
    content,
    message,
    el("button", {}, action, " ", kbd("↵")),
  );
  byId("dialog").replaceChildren(form);
  byId("dialog").showModal();
  (form.querySelector("input") ?? form.lastChild).focus({ preventScroll: true });
}

export function askName() {
  const name = el("input", { value: marker, ariaLabel: "Your name" });
  dialog("Who is marking?", el("p", { className: "fields" }, name), "Start", () => {
    if (!name.value.trim()) return "Each mark is kept with its marker's name. Students do not see it.";
    setMarker(name.value.trim());
  });
}

export function blanksLeft() {
  const { question } = view;
  const isBlank = (paper) => papers[paper].blank.includes(question) && isSettled(paper);
  const isUntouched = (paper) => agree([UNMARKED, ...standing(paper, question)]);
  return questionOf(question).order.filter((paper) => isBlank(paper) && isUntouched(paper));
}

export async function confirmBlanks() {
  const { question } = view;
  const found = blanksLeft().map((paper) => ({
    paper,
    before: standing(paper, question),
    asked: papers[paper].questions,
  }));
  const remarks = await Promise.all(found.map(({ paper }) => part(paper, "remarks"))).catch(() => []);
  if (!remarks.length || view.question !== question) return;
  const rows = found.map(({ paper }, n) => {
    const leave = () => {
      byId("dialog").close();
      open(question, paper);
    };
    const text = el("div", { className: "small", innerHTML: remarks[n] });
    return (
      remarks[n].trim() &&
      notice(button("Open this one", leave), " It has text elsewhere in the notebook:", text)
    );
  });
  dialog(`Blank answers: ${found.length}`, rows, "Give each 0", () => {
    const zero = ({ paper, asked }) => ({
      ...UNMARKED,
      paper,
      question,
      score: 0,
      seen: asked[question].subject,
    });
    commit(found.map((each) => [each.before, zero(each)]));
    if (found.some(({ paper }) => paper === view.paper)) openNext(question);
  });
}

export function editRubric() {
  const { id: question, points: most } = questionOf(view.question);
  const fresh = {
    key: `m${crypto.getRandomValues(new Uint32Array(1))[0]}`,
    points: "",
    text: "",
    added: true,
    versions: [],
  };
  const rows = [...itemsOf(question), fresh].map((item, n) => ({
    item,
    points: pointsBox(`Points of item ${n + 1}`, item.points && rounded(item.points)),
    text: el("input", {
      value: item.text,
      ariaLabel: `Item ${n + 1}`,
      placeholder: "Another way to earn points, or a deduction",
    }),
  }));
  const about =
    "A change applies to everyone who has the item. Students read its first sentence. To remove an added item, empty its text.";
  const content = [
    el("p", { className: "small" }, about),
    ...rows.map((row) => el("p", { className: "fields" }, row.points, row.text)),
  ];
  dialog("Edit the rubric", content, "Apply", () => {
    const changes = [];
    for (const { item, ...boxes } of rows) {
      const [points, text] = [readPoints(boxes.points.value, -most, most), boxes.text.value.trim()];
      if (boxes.points.value === String(item.points && rounded(item.points)) && text === item.text) continue;
      if (points === null || Number.isNaN(points))
        return `“${boxes.points.value}” is not from −${most} to ${most}.`;
      if (!text && (!item.added || item === fresh)) return "That item needs its text.";
      changes.push([
        item.versions,
        { question, key: item.key, added: item.added, points, text: text || item.text, removed: !text },
      ]);
    }
    commit(changes);
  });
}

export function showProgress() {
  const lists = survey();
  const markers = new Map();
  for (const { id } of written()) {
    const left = new Set(lists[id].left);
    for (const paper of lists[id].all.filter((each) => !left.has(each))) {
      const by = rule(paper, id).mark.by ?? "Earlier";
      markers.set(by, { ...markers.get(by), [id]: (markers.get(by)?.[id] ?? 0) + 1 });
    }
  }
  const row = (tag, name, cell) =>
    el(
      "tr",
      {},
      [name, ...written().map(cell)].map((text) => el(tag, {}, String(text))),
    );
  const rows = [...markers].map(([by, counts]) => row("td", by, ({ id }) => counts[id] ?? 0));
  dialog(
    "Progress",
    el(
      "table",
      {},
      row("th", "Marked by", label),
      rows,
      row("th", "To do", ({ id }) => lists[id].left.length),
    ),
  );
}

export function findStudent() {
  const options = Object.values(papers).map((paper) => el("option", { value: paper.who }));
  const name = el("input", { ariaLabel: "Name or id" });
  name.setAttribute("list", "students");
  dialog(
    "Go to a student",
    el("p", { className: "fields" }, name, el("datalist", { id: "students" }, options)),
    "Open",
    () => {
      const typed = name.value.trim().toLowerCase();
      const who = (paper) => papers[paper].who.toLowerCase();
      const exact = Object.keys(papers).filter((paper) => who(paper).split(" · ").includes(typed));
      const found = exact.length ? exact : Object.keys(papers).filter((paper) => who(paper).includes(typed));
      if (found.length !== 1) return `${found.length} students fit that.`;
      showNames(true);
      open(WHOLE, found[0]);
    },
  );
}

export function zoom(index = 0) {
  const pictures = [...byId("shown").querySelectorAll("img")];
  if (!pictures.length) return;
  const picture = pictures[index % pictures.length];
  const canvas = el("canvas", { className: "zoomed" });
  let [width, turns] = [100, 0];
  const draw = () => {
    const sides = [picture.naturalWidth, picture.naturalHeight];
    [canvas.width, canvas.height] = turns % 2 ? sides.toReversed() : sides;
    const context = canvas.getContext("2d");
    context.fillStyle = "white";
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.translate(canvas.width / 2, canvas.height / 2);
    context.rotate((turns * Math.PI) / 2);
    context.drawImage(picture, -sides[0] / 2, -sides[1] / 2);
    canvas.style.width = `${width}%`;
  };
  dialog(
    [kbd("+"), kbd("−"), "size", kbd("r"), "turn", kbd("z"), "next picture", kbd("Esc"), "close"],
    canvas,
  );
  canvas.parentNode.onkeydown = ({ key }) => {
    if (key === "z") return zoom(index + 1);
    width *= { "+": 1.4, "=": 1.4, "-": 1 / 1.4 }[key] ?? 1;
    turns += key === "r";
    draw();
  };
  picture.decode().then(draw);
}
