// Each tap counts once. The server answers so fast that the second half of a double tap would land
// on whatever has appeared under the finger.

import { tell } from "./display.js";
import { _ } from "./i18n.js";

const SAME_PLACE_PX = 24;
const DOUBLE_TAP_MS = 350;
const QUICKEST_REPEAT_MS = 220; // the same control again, any sooner, is not meant twice
const MAKES_NO_MOVE = ".stepper, .graph, input, select, label";

let last = { time: -Infinity };

export function ignoreDoubleTap(event) {
  if (event.detail === 0 || event.target.closest(MAKES_NO_MOVE)) return;
  const control = event.target.closest("button, a");
  const now = { time: event.timeStamp, x: event.clientX, y: event.clientY };
  now.key = control?.dataset.key;
  const [before, wait] = [last, now.time - last.time];
  last = now;
  if (Math.hypot(now.x - before.x, now.y - before.y) > SAME_PLACE_PX) return;
  const isRepeat = now.key !== undefined && now.key === before.key;
  if (isRepeat ? wait >= QUICKEST_REPEAT_MS : event.detail < 2 && wait >= DOUBLE_TAP_MS) return;
  event.preventDefault();
  event.stopPropagation();
  if (!isRepeat) last = { ...before, time: now.time };
  if (control && !control.closest("dialog")) tell(_("A double tap counts once."));
}

/** A key that is held down must not press one button after another. */
export function ignoreHeldKey(event) {
  if (event.repeat && (event.key === "Enter" || event.key === " ")) event.preventDefault();
}
