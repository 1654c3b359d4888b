// What the whole page shares. Change it in place, then call `changed`.

export const store = {
  /** Whether the socket is open and known to be current. */
  online: false,
  /** Grows with each accepted `hello`, so that pages can ask again for what they show. */
  connection: 0,
  /** Whether the last attempt to connect came to nothing. */
  unreachable: false,
  /** Whether the server has another edition of the client than this page. */
  stale: false,
  me: /** @type {Wire.WelcomeMessage | null} */ (null),
  /** Why the hall does not let this browser in. */
  door: /** @type {Wire.Error | null} */ (null),
  games: /** @type {Wire.GameEntry[]} */ ([]),
  matches: /** @type {Map<string, Match>} */ (new Map()),
  /** By match: the move that the server has not answered yet. */
  pending: /** @type {Map<string, {move: string, step: number}>} */ (new Map()),
  challenges: /** @type {Map<string, Wire.ChallengeMessage>} */ (new Map()),
  /** By the id of a match or a lobby. */
  chats: /** @type {Map<string, Wire.ChatLine[]>} */ (new Map()),
  lobby: /** @type {Wire.LobbyMessage | null} */ (null),
  seek: /** @type {Wire.SeekRequest | null} */ (null),
  toasts: /** @type {{text: string, link?: string}[]} */ ([]),
  dialog: /** @type {(() => Children) | null} */ (null),
  title: "",
};

let redraw = () => {};

/** @param {() => void} listener */
export function onChange(listener) {
  redraw = listener;
}

export function changed() {
  redraw();
}

/** @param {Partial<typeof store>} fields */
export function update(fields) {
  Object.assign(store, fields);
  changed();
}

/**
 * Shows a line of news for a few seconds.
 * @param {string} text
 * @param {string} [link]
 */
export function toast(text, link) {
  const entry = { text, link };
  update({ toasts: [...store.toasts.filter((other) => other.text !== text).slice(-2), entry] });
  setTimeout(() => update({ toasts: store.toasts.filter((other) => other !== entry) }), link ? 12000 : 5000);
}

/** @param {{id: string} | null | undefined} player */
export const isMe = (player) => Boolean(player && player.id === store.me?.player.id);

/** @param {string} name one of `welcome.limits` */
export const limit = (name) => store.me?.limits[name];
