// The names of games, sides and clocks, for pages that draw no board.
import { store } from "./store.js";
import { duration, hasText, MINUTE, SECOND, t } from "./text.js";

/** @param {string} game */
export const gameEntry = (game) => store.games.find((entry) => entry.game === game);

/** @param {{game: string, variant: string}} kind */
const variantEntry = ({ game, variant }) => gameEntry(game)?.variants.find(({ name }) => name === variant);

/** @param {{game: string, variant: string}} kind */
export const sidesOf = (kind) =>
  /** @type {Record<Seat, Side>} */ (variantEntry(kind)?.sides ?? { first: "white", second: "black" });

/** The spellings that its moves have besides their coordinates. @param {{game: string, variant: string}} kind */
export const notationsOf = (kind) => variantEntry(kind)?.notations ?? [];

/** @param {{game: string, variant: string}} kind */
export const startOf = (kind) => variantEntry(kind)?.start;

/** @param {{game: string, variant: string}} kind */
export const variantName = ({ game, variant }) =>
  t(hasText(`variant.${game}.${variant}`) ? `variant.${game}.${variant}` : `variant.${variant}`);

/**
 * @param {string} game
 * @returns {[string, string][]}
 */
export const variantChoices = (game) =>
  gameEntry(game)?.variants.map(({ name }) => [name, variantName({ game, variant: name })]) ?? [];

/** @param {{game: string, variant: string}} kind */
export function kindName({ game, variant }) {
  const name = t(`game.${game}`);
  return gameEntry(game)?.variants.length === 1 ? name : `${name} · ${variantName({ game, variant })}`;
}

/** @param {{game: string, variant: string}} kind */
export const rulesPath = ({ game, variant }) => `rules/${game}?variant=${variant}`;

/** @param {{game: string, variant: string}} kind */
export const aboutVariant = ({ game, variant }) =>
  hasText(`about.${game}.${variant}`) ? t(`about.${game}.${variant}`) : "";

/** @param {Wire.TimeControl | null | undefined} clock */
export function clockName(clock) {
  if (!clock) return t("untimed");
  if (clock.per_move_ms) return t("perMove", { time: duration(clock.per_move_ms) });
  const minutes = Number(((clock.initial_ms ?? 0) / MINUTE).toFixed(2));
  return `${minutes}+${(clock.increment_ms ?? 0) / SECOND}`;
}

/** @param {{game: string, variant: string}} kind */
export const handicapsOf = (kind) => variantEntry(kind)?.handicaps ?? [];

/**
 * @typedef {Pick<Wire.CreateRequest, "game" | "variant" | "clock" | "creator_clock" | "rated" | "position" | "handicap" | "move_limit_ms">
 *   & Pick<Wire.Options, "clocks">} Terms
 */

/** @typedef {"creator" | "joiner"} Reader */

/**
 * Before a match begins its sides may be unknown, so unequal clocks are told as the reader's and the other's.
 * @param {Terms} terms
 * @param {Reader} [reader]
 */
function clocksName({ game, variant, clock, clocks, creator_clock }, reader) {
  const common = clockName(clock);
  const seats = /** @type {const} */ (["first", "second"]);
  const creators = creator_clock
    ? clockName(creator_clock)
    : seats.map((seat) => clocks && clockName(clocks[seat])).find((name) => name !== common);
  if (!creators) return common;
  if (!reader && clocks) {
    const sides = sidesOf({ game, variant: variant ?? "classic" });
    return seats.map((seat) => `${t(`side.${sides[seat]}`)} ${clockName(clocks[seat])}`).join(", ");
  }
  const [yours, theirs] = reader === "joiner" ? [common, creators] : [creators, common];
  return t("unequalClocks", { yours, theirs });
}

/**
 * @param {Terms} terms
 * @param {Reader} [reader]
 */
export function termsOf(terms, reader) {
  const { rated, position, handicap, move_limit_ms: limit } = terms;
  return [
    clocksName(terms, reader),
    limit && t("moveLimitTerm", { time: duration(limit) }),
    t(rated ? "rated" : "casual"),
    handicap ? t(`handicap.${handicap}`) : position && t("customPosition"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {{game: string, variant: string}} kind
 * @param {Wire.MatchResult} result
 * @param {Seat | null} [you]
 */
export function verdict(kind, { winner, reason }, you) {
  if (reason === "aborted") return t("aborted");
  if (!winner) return t("drawn");
  if (you) return t(winner === you ? "youWon" : "youLost");
  return t("sideWon", { side: t(`side.${sidesOf(kind)[winner]}`) });
}

/**
 * How a game came to its result.
 * @param {Line & Partial<Match>} line
 * @param {Wire.MatchResult} result
 */
export function howItEnded(line, { reason, winner }) {
  const { abort_cause: cause, you, players, history } = line;
  if (reason === "timeout" && !winner) return t("ending.timeout_drawn");
  if (cause === "first" || cause === "second") {
    if (you) return t(cause === you ? "abort.you" : "abort.opponent");
    return t("abort.side", { side: t(`side.${sidesOf(line)[cause]}`) });
  }
  if (cause === "deadline" && !(players?.first && players.second)) return t("abort.unjoined");
  if (cause === "deadline" && gameEntry(line.game)?.setup && !history.length) return t("abort.unready");
  return t(cause && hasText(`abort.${cause}`) ? `abort.${cause}` : `ending.${reason}`);
}
