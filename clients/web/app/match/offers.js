// Draws, takebacks and rematches, from the offer to its answer.
import { request, tell } from "../core/socket.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { useStateFor } from "../ui/hooks.js";
import { Prompt } from "../ui/prompts.js";
import { useEffect, useLayoutEffect, useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @typedef {"draw" | "takeback" | "rematch"} Offer */

/** @type {Offer[]} */
const OFFERS = ["draw", "takeback", "rematch"];

/**
 * @param {Match} match
 * @param {"offer" | "accept" | "decline" | "withdraw"} type
 * @param {Offer} what
 */
export const onOffer = ({ match, step }, type, what) => request({ type, match, what, step });

/**
 * The server only shows that an offer has gone. Playing on is a refusal too.
 * @param {Offer} what
 * @param {Match} before
 * @param {Match} now
 */
function wasDeclined(what, before, now) {
  if (before.offers[what] !== now.you || now.offers[what] || now.rematch) return false;
  if (before.status !== now.status) return false;
  return before.step === now.step || (now.ply > before.ply && before.turn !== now.you);
}

/** Nobody should start a rematch against a player who has left the table. @param {Match} match */
function useRematchWithdrawal({ match, offers, you }) {
  const stands = useRef(false);
  stands.current = offers.rematch === you;
  useEffect(() => {
    const withdraw = () => stands.current && tell({ type: "withdraw", match, what: "rematch" });
    addEventListener("pagehide", withdraw);
    return () => {
      removeEventListener("pagehide", withdraw);
      withdraw();
    };
  }, []);
}

/** @param {{match: Match}} props a match in which the reader has a seat */
export function Offers({ match }) {
  const [declined, setDeclined] = useStateFor(match.step, /** @type {Offer | undefined} */ (undefined));
  const before = useRef({ match, withdrawn: "" });
  useRematchWithdrawal(match);
  useLayoutEffect(() => {
    const { match: earlier, withdrawn } = before.current;
    const refused = OFFERS.find((what) => what !== withdrawn && wasDeclined(what, earlier, match));
    // An offer that is gone on coming back may have lapsed with the socket.
    if (refused && store.online) setDeclined(refused);
    before.current = {
      match,
      withdrawn: OFFERS.find((what) => what === withdrawn && match.offers[what]) ?? "",
    };
  }, [match]);

  /** @param {Offer} what */
  function standing(what) {
    if (match.offers[what] === match.you) {
      const withdraw = () => {
        before.current.withdrawn = what;
        return onOffer(match, "withdraw", what);
      };
      const text = t(`offer.${what}.sent`);
      return h(Prompt, { key: text, text, actions: button(t("withdraw"), withdraw) });
    }
    return h(Prompt, {
      key: what,
      kind: "question",
      text: t(`offer.${what}.received`),
      actions: [
        button(t("accept"), () => onOffer(match, "accept", what), { kind: "primary" }),
        button(t("decline"), () => onOffer(match, "decline", what)),
      ],
    });
  }

  if (match.rematch) return null;
  const told = declined && (declined === "rematch" || !match.result) && !match.offers[declined];
  return [
    OFFERS.filter((what) => match.offers[what]).map(standing),
    told && h(Prompt, { text: t(`offer.${declined}.declined`), onClose: () => setDeclined(undefined) }),
  ];
}
