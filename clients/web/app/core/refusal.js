import { toast } from "./store.js";
import { duration, hasText, t } from "./text.js";

/** An `error` of the server, or one of the same shape that arose here. */
export class Refusal extends Error {
  /** @param {Wire.Error} error */
  constructor(error) {
    super(error.message);
    this.error = error;
  }
}

/**
 * @param {string} reason
 * @param {Wire.Error["params"]} [params]
 */
export const localRefusal = (reason, params = {}) =>
  new Refusal({ code: "unavailable", reason, params, message: reason });

/** @param {unknown} failure */
export const reasonOf = (failure) => (failure instanceof Refusal ? failure.error.reason : null);

/**
 * The cause of a failure in the reader's language.
 * @param {unknown} failure
 */
export function explain(failure) {
  if (!(failure instanceof Refusal)) return t("refusal.unexpected");
  const { reason, params, message, retry_ms } = failure.error;
  if (!hasText(`refusal.${reason}`)) return message;
  const values = { ...params, message, wait: duration(retry_ms ?? 1000) };
  const piece = typeof params.piece === "string" ? { piece: t(`piece.${params.piece}`) } : {};
  return t(`refusal.${reason}`, { ...values, ...piece });
}

/**
 * For an action that has no place of its own to show a failure.
 * @param {unknown} failure
 */
export function complain(failure) {
  if (!(failure instanceof Refusal)) console.error(failure);
  toast(explain(failure));
}
