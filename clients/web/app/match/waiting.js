// A match with a free seat: its invite for the creator, and the way in for the others.

import { Picture } from "../boards/picture.js";
import { aboutVariant, sidesOf, startOf, termsOf } from "../core/games.js";
import { otherSeat } from "../core/matches.js";
import { go, publicAddress } from "../core/router.js";
import { request } from "../core/socket.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { awayWarning } from "../hall/away.js";
import { NotifyLine } from "../push/lazy.js";
import { heading } from "../table/table.js";
import { button } from "../ui/controls.js";
import { ShareLink } from "../ui/share.js";
import { div, h2, p, section, span } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

/**
 * Names what is to be played, so that nobody assumes other rules.
 * @param {Wire.Options & {reader?: import("../core/games.js").Reader}} options
 * @param {Seat | null} seat the reader's, if it is settled
 * @param {...Children} children
 */
export function invitation(options, seat, ...children) {
  const side = seat ? t("youPlay", { side: t(`side.${sidesOf(options)[seat]}`) }) : t("sidesByLot");
  const position = options.position ?? startOf(options);
  return section(
    "card invitation",
    h(Picture, { kind: options, position, flipped: seat === "second" }),
    div(
      "stack",
      heading(options, `${termsOf(options, options.reader)} · ${side}`),
      p(
        "hint",
        options.handicap && seat ? t(seat === "first" ? "youGive" : "youReceive") : aboutVariant(options),
      ),
      ...children,
    ),
  );
}

/** @param {{match: Match}} props */
export function Waiting({ match: { match, options, players, you, code } }) {
  if (!you) {
    const open = (options.lobby && options.listed !== false) || store.challenges.has(match);
    const join = button(t("join"), () => request({ type: "join", match }), { kind: "primary" });
    return invitation(
      { ...options, reader: "joiner" },
      options.seat === "random" ? null : otherSeat(options.seat),
      open ? [awayWarning(players.first ?? players.second, options), join] : p("", t("notBegun")),
    );
  }

  async function cancel() {
    await request({ type: "abort", match });
    go(options.lobby ? `l/${options.lobby}` : "./");
  }

  const invite = code &&
    !options.opponent && [
      h2("", t("sendLink")),
      h(ShareLink, { label: t("inviteLink"), url: publicAddress(`j/${code}`) }),
    ];
  return invitation(
    { ...options, reader: "creator" },
    options.seat === "random" ? null : you,
    invite,
    div(
      "row",
      span("pulse"),
      p("grow hint", t("waitingForOpponent")),
      button(t("cancel"), cancel, { kind: "small" }),
    ),
    h(NotifyLine, { about: "begun" }),
  );
}
