/** A tournament as it was last told, with its entrants by id. */
type Contest = Wire.Tournament & {
  /** The `performance.now()` at which `in_ms` was read. */
  receivedAt: number;
  /** Whether a newcomer needs an invite or a password for the hall. */
  hallClosed?: boolean;
  playerOf(id: string): Wire.Player;
  /** A partial one knows only the leaders'. */
  standingOf(id: string): Wire.Standing | undefined;
};

/** A pairing and its round, from 1. */
type Fixture = Wire.Pairing & { round: number };

/** A pairing as one of its players sees it. */
interface Outing {
  fixture: Fixture;
  /** Null for a bye. */
  opponent: string | null;
  points: number | undefined;
}

/** A place in a bracket. */
interface Tie {
  /** The upper line and the lower. Null stands for a bye, or for someone who is not known yet. */
  players: (string | null)[];
  games: Wire.Pairing[];
  winner: string | null;
}
