/** What a game's board module adds to its drawing, so that no other module knows the game by name. */
interface Design {
  /** A corner of a game in full swing, as the game's picture. */
  cover: { position: string; crop: string; marks?: Marks };
  /** Whether its pieces can be drawn with Chinese characters as well as with symbols. */
  twoStyles?: boolean;
  /** Drawn under a piece that would hide what kind of point it stands on. */
  footing?(point: string, spot: Spot): Children;
  /** What is special about a point, for a screen reader. */
  terrain?(point: string): string | undefined;
  /** Why one of the mover's pieces has no legal move. */
  whyStuck?(point: string, pieces: Pieces, hints: Wire.Hints): string | Promise<string>;
  /** What a move did that the board does not show. */
  tell?(played: Wire.Ply, before: Pieces, after: Pieces): string[];
}
