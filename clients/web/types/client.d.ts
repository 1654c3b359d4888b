type Seat = Wire.Seat;
type Children = import("preact").ComponentChildren;

type Texts = typeof import("../app/text/en/ui.js").default &
  typeof import("../app/text/en/hall.js").default &
  typeof import("../app/text/en/new-match.js").default &
  typeof import("../app/text/en/entry.js").default &
  typeof import("../app/text/en/push.js").default &
  typeof import("../app/text/en/coach.js").default &
  typeof import("../app/text/en/puzzles.js").default &
  typeof import("../app/text/en/account.js").default &
  typeof import("../app/text/en/host.js").default &
  typeof import("../app/text/en/profile.js").default &
  typeof import("../app/text/en/settings.js").default &
  typeof import("../app/text/en/table.js").default &
  typeof import("../app/text/en/tournament.js").default &
  typeof import("../app/text/en/games.js").default &
  typeof import("../app/text/en/refusals.js").default &
  typeof import("../app/text/en/open.js").default &
  typeof import("../app/text/en/study.js").default &
  typeof import("../app/text/en/rules.js").default;

/** A key with a dot is one of a family, and ends in a name that the server gives. */
type Widened<Key> = Key extends `${infer Family}.${string}` ? `${Family}.${string}` : Key;
type TextKey = Widened<keyof Texts>;

type Side = "white" | "black" | "red" | "blue";

interface Spot {
  x: number;
  y: number;
}

interface Piece {
  side: Side;
  /** An upper-case letter. `X` is unknown. */
  kind: string;
}

/** The pieces by point. */
type Pieces = Map<string, Piece>;

/** How one variant looks and is spelled. It knows no rules. */
interface Design {
  game: string;
  variant: string;
  sides: Record<Seat, Side>;
  width: number;
  height: number;
  /** Where each point lies with the first seat at the bottom. */
  points: Map<string, Spot>;
  /** The area that answers a tap on a point. */
  cell: { width: number; height: number };
  /** The outline of a piece. */
  shape: { width: number; height: number; corner: number };
  /** Whether neighbouring rows are offset, as on a chequered board. */
  staggered?: boolean;
  /** Whether the end of an attack is unknown until the server tells it. */
  blindAttacks?: boolean;
  /** The name of each kind of piece, by letter. */
  kinds: Record<string, string>;
  backdrop(place: (point: string) => Spot, flipped: boolean): Children;
  /** Draws around the origin. */
  draw(piece: Piece): Children;
  read(position: string): Pieces;
  write?(pieces: Pieces, turn: Seat, inHand: Record<Seat, number>): string;
  inHand?(position: string): Record<Seat, number>;
  /** The points that a player picks, in order, to make a move. */
  picks(move: string): string[];
  /** The reverse of `picks`, for a move that is not in `legal`. */
  spell(picks: string[], before: Pieces): string;
  /** The points that the piece visits, and those whose pieces it takes on the way. */
  trace(picks: string[], before: Pieces): { trail: string[]; victims: string[] };
  /** The lines of three that are filled by one side. */
  mills?(pieces: Pieces): string[][];
}

/** What a board points out. */
interface Marks {
  last?: string[];
  selected?: string;
  targets?: string[];
  /** The points of a move that is not sent yet: a premove, or one to be confirmed. */
  queued?: string[];
  /** Where a dragged piece would land. */
  hovered?: string;
  /** Pieces that call for attention, such as those that must capture. */
  urgent?: string[];
  /** Pieces that the unfinished move has taken. */
  doomed?: string[];
  check?: string | null;
  lines?: string[][];
}

/** A match, an imported game or an analysis: anything with moves to step through. */
interface Line {
  game: string;
  variant: string;
  start: string;
  history: Wire.Ply[];
}

/** The latest state, with what the last full state added. */
type Match = Wire.StateMessage &
  Line & {
    options: Wire.Options;
    /** The `performance.now()` at which the clock and the deadline were read. */
    receivedAt: number;
  };

interface PageProps {
  /** The part of the address after the page's name. */
  id: string;
}
