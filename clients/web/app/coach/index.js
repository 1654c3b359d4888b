// What the engine adds to the study board: its view of the position, a review, and another try.
import { gameEntry } from "../core/games.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { useEngineView } from "./engine-view.js";
import { judgedMoves } from "./judged.js";
import { useRetry } from "./retry.js";
import { progressStrip, reviewView } from "./review-view.js";
import { useReviewing } from "./reviewing.js";

const showCard = () => document.querySelector(".card.review")?.scrollIntoView({ block: "nearest" });

/**
 * @param {Study} study
 * @returns {Coaching}
 */
export function useCoach(study) {
  const served = Boolean(gameEntry(study.game)?.analysis);
  const reviewing = useReviewing(study, served);
  const { nodes, review, close } = reviewing;
  const moves = nodes && review?.moves ? judgedMoves(nodes, review.moves) : [];
  const retry = useRetry(study, moves);
  const engine = useEngineView(study, served && !retry.coaching);
  if (!served) return {};
  if (retry.coaching) return retry.coaching;

  const accuracy = moves.length > 0 && review?.accuracy;
  const view = accuracy ? reviewView(study, { moves, accuracy, retry: retry.start, close }) : undefined;
  const askForReview = reviewing.current ? showCard : reviewing.start;
  const strips = [view?.strip ?? (nodes && progressStrip(reviewing)), engine.strip];
  return {
    shapes: [...(view?.shapes ?? []), ...(engine.shapes ?? [])],
    badge: view?.badge,
    gauge: engine.gauge,
    strip: strips.some(Boolean) && strips,
    panel: [engine.panel, view?.panel],
    actions: [
      button(t("review"), askForReview, { icon: "chart", kind: "small", disabled: !study.played.length }),
      engine.action,
    ],
    keys: { l: engine.toggle, r: askForReview },
  };
}
