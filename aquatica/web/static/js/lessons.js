// A first game's lessons. Each shows once, while it matters, and all can be read again.

import { get } from "./api.js";
import { openDialog } from "./dialog.js";
import { button, h } from "./dom.js";
import { _ } from "./i18n.js";
import { recall, remember } from "./prefs.js";

export class Lessons {
  constructor(address) {
    this.name = `lessons ${address}`;
  }

  /** Those of `offered` that have not been read. */
  due(offered) {
    const read = recall(this.name, []);
    return read.includes("all") ? [] : (offered ?? []).filter(({ key }) => !read.includes(key));
  }

  markRead(...lessons) {
    remember(this.name, [...recall(this.name, []), ...lessons.map(({ key }) => key)]);
  }

  view(due, changed) {
    const close = (lesson) => () => {
      this.markRead(lesson);
      changed();
    };
    return h(
      "div.lesson",
      h("h3", due[0].title),
      h("p", due[0].text),
      h(
        "div.row",
        button("learnt", due[1] ? _("Next") : _("Got it"), close(due[0]), {
          class: ["primary", "stepper"],
          autofocus: true,
        }),
        button("no lessons", _("No more lessons"), close({ key: "all" })),
      ),
    );
  }
}

export async function openAllLessons(houseRules) {
  const lessons = await get("lessons", { house: houseRules.join(" ") });
  const text = lessons.map(({ title, text }) => [h("h3", title), h("p", text)]);
  openDialog(_("Lessons"), h("div.rulebook", text));
}
