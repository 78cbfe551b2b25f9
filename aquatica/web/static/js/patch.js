// Bringing the page up to date by changing only what differs. So the focus, the scrolling and a
// screen reader's place all survive a move.

import { interactive } from "./dom.js";

/** Their handlers hold on to their own fields, which therefore cannot be swapped for old ones. */
const REPLACED_WHOLE = "form, .picker";

/** Give `parent` these children, reusing those that it has. */
export function patchChildren(parent, children) {
  const spare = [...parent.childNodes];
  const wanted = children.map((fresh) => {
    const index = spare.findIndex((old) => canBecome(old, fresh));
    return index < 0 ? fresh : patch(spare.splice(index, 1)[0], fresh);
  });
  spare.forEach((old) => old.remove());
  wanted.forEach((node, index) => {
    const there = parent.childNodes[index] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
}

function canBecome(old, fresh) {
  if (old.nodeName !== fresh.nodeName) return false;
  if (old instanceof Text) return true;
  const sameRole = old.classList[0] === fresh.classList[0] && old.dataset.key === fresh.dataset.key;
  return sameRole && !fresh.matches(REPLACED_WHOLE);
}

function patch(old, fresh) {
  if (old instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  if (!interactive.has(fresh) && !interactive.has(old) && old.isEqualNode(fresh)) return old;
  if (interactive.has(fresh)) interactive.add(old);
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style")
      old.style.cssText = value; // the page's policy forbids the attribute
    else old.setAttribute(name, value);
  }
  old.onclick = fresh.onclick;
  old.onchange = fresh.onchange;
  patchChildren(old, [...fresh.childNodes]);
  return old;
}
