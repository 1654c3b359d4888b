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

/** The parameters that are names, by the family of their texts. */
const NAMED = /** @type {const} */ (["piece", "side"]);

/**
 * The cause of a failure in the reader's language. The server's `message` is for programmers, and is never shown.
 * @param {unknown} failure
 */
export function explain(failure) {
  if (!(failure instanceof Refusal)) return t("refusal.unexpected");
  const { reason, params = {}, retry_ms } = failure.error;
  const detail = params.cause ?? params.limit ?? params.field;
  /** @type {TextKey[]} */
  const keys = [`refusal.${reason}.${detail}`, `refusal.${reason}`];
  const names = NAMED.filter((name) => name in params).map((name) => [name, t(`${name}.${params[name]}`)]);
  const values = { ...params, ...Object.fromEntries(names), wait: duration(retry_ms ?? 1000) };
  return t(keys.find(hasText) ?? "refusal.unexpected", values);
}

/**
 * For an action that has no place of its own to show a failure.
 * @param {unknown} failure
 */
export function complain(failure) {
  if (!(failure instanceof Refusal)) console.error(failure);
  toast(explain(failure));
}
