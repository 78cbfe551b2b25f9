// The page's language. Its phrases come from the same catalogue as the terminal's.

import { recall, remember } from "./prefs.js";

export const LANGUAGE_NAMES = { en: "English", fa: "فارسی" };
export let language = "en";
let phrases = new Map();

export function preferredLanguage() {
  const asked = new URLSearchParams(location.search).get("lang");
  const wishes = [asked, recall("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  return wishes.find((code) => Object.hasOwn(LANGUAGE_NAMES, code)) ?? "en";
}

export function setLanguage(code, catalogue) {
  phrases = new Map(Object.entries(catalogue));
  language = code;
  remember("language", code);
  document.documentElement.lang = code;
  document.documentElement.dir = code === "fa" ? "rtl" : "ltr";
}

export function _(phrase, fields = {}) {
  return (phrases.get(phrase) || phrase).replace(/\{(\w+)\}/g, (field, name) => fields[name]);
}

// Quoted notation, ids, commands and file names, which keep their own digits; or a number, with its signs.
const LATIN =
  /«[ -~]+»|(?:[0-9]+[A-Za-z]|-{0,2}[A-Za-z])(?:[\w=+/\\.-]*\w)?(?: +-{0,2}[A-Za-z](?:[\w=+/\\.-]*\w)?)*/;
const NUMBER = /[-+±<>]?[0-9]+(?:[.,][0-9]+)*%?/;
const ISOLATED = new RegExp(`(${LATIN.source})|${NUMBER.source}`, "g");
const PERSIAN_SIGNS = { ".": "٫", ",": "٬", "%": "٪" };

function inPersianDigits(number) {
  return number.replace(/[0-9.,%]/g, (sign) => PERSIAN_SIGNS[sign] ?? "۰۱۲۳۴۵۶۷۸۹"[sign]);
}

/** Text for an attribute, where there can be no markup. */
export function localText(text) {
  if (language !== "fa") return text;
  return text.replace(ISOLATED, (run, latin) => latin ?? inPersianDigits(run));
}

/** Text as nodes. In Persian, each id and number is isolated, so that it keeps its own order. */
export function localNodes(text) {
  if (language !== "fa") return [text];
  const nodes = [];
  let done = 0;
  for (const { 0: run, 1: latin, index } of text.matchAll(ISOLATED)) {
    const isolate = document.createElement("bdi");
    isolate.dir = "ltr";
    isolate.textContent = latin ?? inPersianDigits(run);
    nodes.push(text.slice(done, index), isolate);
    done = index + run.length;
  }
  return [...nodes, text.slice(done)].filter(Boolean);
}
