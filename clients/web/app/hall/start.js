// Starts the match that the form describes, or the usual one.
import { kindName, termsOf } from "../core/games.js";
import { levelName, nameOf } from "../core/names.js";
import { complain } from "../core/refusal.js";
import { go } from "../core/router.js";
import { startSeek } from "../core/seek.js";
import { request } from "../core/socket.js";
import { t } from "../core/text.js";
import { icon } from "../ui/icons.js";
import { span, strong } from "../ui/tags.js";
import { useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { noteStart } from "./choices.js";

/** A `create` that is sent again keeps its key, since its answer may have been lost and not the request. */
export function useStart() {
  const keys = useRef(/** @type {Record<string, string>} */ ({}));
  return async (/** @type {Plan} */ plan, /** @type {string} */ lobby) => {
    const { listed, ...terms } = plan.terms;
    if (plan.against === "anyone") {
      const { game, variant, clock, rated } = terms;
      await startSeek({ type: "seek", game, variant, clock, rated, lobby });
      return noteStart(plan);
    }
    // A match begun in a lobby belongs to it, whether it is listed or not.
    const create = { ...terms, ...((listed || lobby !== "main") && { lobby, listed }) };
    const text = JSON.stringify(create);
    keys.current[text] ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
    const { match } = await request({ type: "create", ...create, key: keys.current[text] });
    if (!terms.position) noteStart(plan);
    go(`m/${match}`);
  };
}

/** @param {Plan} plan */
function opponentOf({ against, player, terms }) {
  if (player) return nameOf(player);
  const level = terms.opponent?.house;
  return level ? `${t("houseBot")} ${levelName(level)}` : t(against === "anyone" ? "anyone" : "aFriend");
}

/** @param {{plan: Plan, lobby: string}} props */
export function UsualMatch({ plan, lobby }) {
  const start = useStart();
  const busy = useRef(false);
  async function onClick() {
    if (busy.current) return;
    busy.current = true;
    await start(plan, lobby).catch(complain);
    busy.current = false;
  }
  const details = [kindName(plan.terms), termsOf(plan.terms, "creator")];
  return h(
    "button",
    { type: "button", class: "button primary usual", onClick },
    icon("play"),
    span(
      "grow",
      strong("", t("usualMatch")),
      " ",
      span("", details.join(" · "), " · ", h("bdi", null, opponentOf(plan))),
    ),
  );
}
