/** What a moderator's page knows and can do. */
interface Desk {
  overview: Wire.Overview;
  /** Absent for the whole hall. */
  lobby?: string;
  /** Sends it, and refreshes the overview. */
  act(message: Wire.Request): Promise<Wire.OkMessage>;
}

/** A match that a player asks for, in whichever lobby. */
interface Plan {
  against: string;
  /** Whom to challenge. */
  player?: Pick<Wire.Player, "id" | "name">;
  terms: Omit<Wire.CreateRequest, "type" | "lobby"> & { variant: string };
}

/** A state, and the `performance.now()` at which its clock was read. */
type Glimpse = Wire.StateMessage & { receivedAt: number };
