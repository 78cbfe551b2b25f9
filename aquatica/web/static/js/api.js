// Talking to the server.

import { _, language } from "./i18n.js";

const LARGEST_FILE = 2000000;

/** Something that the player should be told. `status` is 0 if the server never answered. */
export class Refusal extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

export const url = (path, query = {}) =>
  `/api/${path}?${new URLSearchParams({ lang: language, ...query })}`;

export const get = (path, query) => send(url(path, query));

export const post = (path, body) =>
  send(url(path), {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });

async function send(address, options) {
  const response = await fetch(address, options).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!answer) {
    throw new Refusal(_("The server does not answer. Start it again, and your game will be here."));
  }
  if (!response.ok) throw new Refusal(answer.error, response.status);
  return answer;
}

/** A chosen file as the server takes it: its bytes, since it may be in any encoding. */
export function upload(file) {
  return new Promise((resolve, reject) => {
    if (file.size > LARGEST_FILE) {
      const fields = { file: file.name, limit: LARGEST_FILE.toLocaleString("en") };
      throw new Refusal(_("{file} is too large: the limit is {limit} bytes", fields));
    }
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(",")[1] ?? "" });
    // A browser will not read a file that was saved again after it was chosen.
    const changed = _("{file} has changed since it was chosen. Choose it again.", { file: file.name });
    reader.onerror = () => reject(new Refusal(changed));
    reader.readAsDataURL(file);
  });
}
