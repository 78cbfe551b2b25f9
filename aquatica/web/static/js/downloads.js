// Downloading a game. The page says beforehand what each file can be opened as.

import { url } from "./api.js";
import { openDialog } from "./dialog.js";
import { button, h } from "./dom.js";
import { _ } from "./i18n.js";

export function downloadLink(address, label, query = {}, key = "download") {
  const href = url(`${address}/record`, query);
  return h("a.button", { href, download: true, "data-key": key }, label);
}

export function downloadControl({ address, board, is_shared: hasPeople, on_own_device: isLinked }) {
  if (board.result) return downloadLink(address, _("Download the record"));
  const isShared = hasPeople || isLinked;
  const log = _(
    "Your log holds only what you have seen. It opens this game for as long as the game is saved here. Anywhere else it opens in the table companion, with no bot.",
  );
  const whole = isShared
    ? _("The whole game shows every hand, so it can be downloaded only once it is over.")
    : _(
        "The whole game can be played on anywhere. It shows the bots' hands, so it counts as a hint.",
      );
  const choose = () =>
    openDialog(
      _("Download"),
      h("p", log),
      downloadLink(address, _("Download your log"), {}, "download log"),
      h("p", whole),
      !isShared &&
        downloadLink(address, _("Download the whole game"), { whole: 1 }, "download all"),
    );
  return board.seat > 0 && button("download", _("Download"), choose);
}
