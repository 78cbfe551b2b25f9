// What this browser remembers. Games are not here: the server saves them.

const PREFIX = "aquatica ";
const thisVisit = new Map(); // serves where the browser refuses storage

export function recall(name, otherwise) {
  if (thisVisit.has(name)) return thisVisit.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    thisVisit.set(name, value);
  }
}

export const wantsStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
