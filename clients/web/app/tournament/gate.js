// Someone whom the hall or lobby does not know, with a link that lets them in. Only the button uses it.
import { complain, reasonOf } from "../core/refusal.js";
import { request } from "../core/socket.js";
import { t } from "../core/text.js";
import { checkbox } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { Entrance } from "../ui/identity.js";
import { div, h1, p, section } from "../ui/tags.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** The page that follows says as much. */
const TOO_LATE = ["entry_closed", "tournament_over", "bots_only"];

/** @param {{tournament: string, invite: string, onAdmitted: () => void}} props */
export function Gate({ tournament, invite, onAdmitted }) {
  const [watches, setWatches] = useState(false);

  /** @param {Wire.OkMessage} [hello] a `hello` has used the invite already */
  async function comeIn(hello) {
    if (!hello) await request({ type: "redeem", invite });
    onAdmitted();
    if (watches) return;
    await request({ type: "join_tournament", tournament }).catch((failure) => {
      if (!TOO_LATE.includes(reasonOf(failure) ?? "")) complain(failure);
    });
  }

  return section(
    "card narrow",
    div("emblem", icon("trophy")),
    h1("", t("invitedToTournament")),
    p("", t("gateText")),
    checkbox(t("onlyWatch"), { checked: watches, onChange: () => setWatches(!watches) }),
    h(Entrance, { submit: t(watches ? "enter" : "join"), invite, onNamed: comeIn, onSignedIn: comeIn }),
  );
}
