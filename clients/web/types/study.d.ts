/** An arrow, or a ring if it ends where it begins. */
interface Shape {
  from: string;
  to: string;
  /** Green, red, blue or yellow, by the letters of `[%cal]`. */
  colour: "G" | "R" | "B" | "Y";
  /** Drawn thinner and paler. Never saved. */
  faint?: boolean;
}

/** A position in a study's tree. It stays the same object for as long as it is in the tree. */
interface StudyNode {
  /** Unique on this page. */
  id: number;
  parent: StudyNode | null;
  /** The first goes on with the line, and the others are variations. */
  children: StudyNode[];
  /** How many moves lead to it. */
  ply: number;
  /** The number of its move, which both sides share. */
  number: number;
  /** The move that leads to it. The root has none. */
  played?: Wire.Ply;
  position: string;
  notes: StudyNotes;
}

interface StudyNotes {
  comment?: string;
  /** The comment that stands before a variation's first move. */
  preface?: string;
  /** Commands for other programs, such as `[%eval 0.3]`. */
  commands?: string;
  marks?: string[];
  shapes?: Shape[];
  clock_ms?: number;
  spent_ms?: number;
  /** How the game ended here. */
  result?: Wire.MatchResult;
  /** The line stops here, so that whatever is tried after the game's end is a variation. */
  final?: boolean;
  /** It was played in a match, so it cannot be deleted. */
  fixed?: boolean;
}

/** The study board, as the coach sees it. It is made anew for each render. */
interface Study {
  game: string;
  variant: string;
  design: Design;
  /** The finished match whose page this is, and the reader's seat in it. */
  match?: string;
  you?: Seat | null;
  root: StudyNode;
  /** The position on the board. */
  node: StudyNode;
  /** One node for each move of the match, or else of the main line. */
  played: StudyNode[];
  /** The referee's word on `node`, once it has come. */
  ruling?: Wire.RefereeAnswer;
  flipped: boolean;
  /** What leads to a node, as the referee and the engine take it. */
  query(node: StudyNode): { game: string; variant: string; position: string; moves: string[] };
  goTo(node: StudyNode): void;
  /** Keeps moves as a line, along those that are there already. It gives one node for each. */
  addLine(from: StudyNode, moves: Wire.Ply[]): StudyNode[];
  /** The same, but the new nodes are not in the tree. They can be shown during a quiz. */
  tryLine(from: StudyNode, moves: Wire.Ply[]): StudyNode[];
}

/** What the coach adds to the study board. */
interface Coaching {
  shapes?: Shape[];
  /** Stands behind a move in the list. */
  badge?(node: StudyNode): Children;
  /** Fills a narrow box beside the board, as high as the board. */
  gauge?: Children;
  /** Stays in sight, above the moves. A phone has room for two short lines. */
  strip?: Children;
  /** Cards below the screen, or beside it where there is room. */
  panel?: Children;
  /** Up to two buttons with icons, for the bar. At the end of a match only the first has room. */
  actions?: Children[];
  keys?: Record<string, () => unknown>;
  /**
   * Hides the later moves and all notes, and stops the stepping. A legal move then goes to `onMove`
   * in place of the tree. Without `onMove` the board takes none. `seat` is at the bottom meanwhile.
   */
  quiz?: { seat?: Seat; onMove?(move: Wire.Ply): unknown };
}
