// Making elements. People's text goes in as text: only what the kit rendered is given as HTML.

export const byId = (id) => document.getElementById(id);
export function el(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter(Boolean));
  return node;
}

// Leaves equal content alone, so that the focus and a click under way survive.
export function fill(node, ...children) {
  const fresh = [...el("div", {}, ...children).childNodes];
  const same =
    fresh.length === node.childNodes.length && fresh.every((n, i) => n.isEqualNode(node.childNodes[i]));
  if (!same) node.replaceChildren(...fresh);
}

export const kbd = (key) => el("kbd", {}, key);
export const notice = (...children) => el("div", { className: "notice", role: "alert" }, ...children);
export const pointsBox = (ariaLabel, value = "") =>
  el("input", { inputMode: "decimal", ariaLabel, value, autocomplete: "off" });
