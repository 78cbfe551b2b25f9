// Each tap counts once. The server answers so fast that the second half of a double tap would land
// on whatever has appeared under the finger.

import { tell } from "./display.js";
import { _ } from "./i18n.js";

const SAME_PLACE_PX = 24;
const DOUBLE_TAP_MS = 500; // what Windows and macOS allow a double click by default
const MAKES_NO_MOVE = ".stepper, .graph, input, select, label";

let counted = { time: -Infinity };

export function ignoreDoubleTap(event) {
  if (event.detail === 0 || event.target.closest(MAKES_NO_MOVE)) return;
  const tap = { time: event.timeStamp, x: event.clientX, y: event.clientY };
  const isSamePlace = Math.hypot(tap.x - counted.x, tap.y - counted.y) <= SAME_PLACE_PX;
  if (!isSamePlace || tap.time - counted.time >= DOUBLE_TAP_MS) return void (counted = tap);
  event.preventDefault();
  event.stopPropagation();
  const control = event.target.closest("button, a");
  if (control && !control.closest("dialog")) tell(_("A double tap counts once."));
}

/** A key that is held down must not press one button after another. */
export function ignoreHeldKey(event) {
  if (event.repeat && (event.key === "Enter" || event.key === " ")) event.preventDefault();
}
