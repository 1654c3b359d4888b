/** A position, and what the referee must say of it. tests/rules.test.js asks. */
interface Example {
  position: string;
  /** It is the variant's start. */
  isStart?: boolean;
  /** A piece, then every point on which it may land. */
  reach?: string;
  /** The pieces that must capture, or the men that a mill may take. */
  ringed?: string;
  /** The point of the general in check. */
  check?: string;
  /** Legal moves from the position. The claims below are about the end of this line. */
  moves?: string;
  leaves?: string;
  /** A move and the reason for its refusal. */
  refuses?: [move: string, reason: string];
  outcome?: "won" | "lost" | "both";
  announces?: string[];
  /** Without this, the game must go on. */
  ends?: [reason: string, winner: Side | null];
  /** Play without captures is drawn after this many moves each. The rule's text has it as `{moves}`. */
  drawnAfter?: [moves: number, reason: string];
  /** Who wins when the side to move runs out of time. */
  onTime?: Side | null;
  /** A Junqi army and the reason for its refusal. */
  refusesArmy?: [layout: string, reason: string];
}

/** Its words are `rules.GAME.NAME` in `text/LANGUAGE/rules.js`. */
interface Rule {
  name: string;
  examples: Example[];
  /** The first example is drawn, under `NAME.title` and over `NAME.example`. */
  drawn?: boolean;
  /** The variants in which it holds, if not all. */
  only?: string[];
  /** For the gaps in its text. */
  values?: Record<string, string | number>;
}

interface Rulebook {
  /** The rules open at a closed door too, where the server's list cannot be had. */
  variants: string[];
  /** By the name of their heading. */
  chapters(variant: string): Record<string, Rule[]>;
}
