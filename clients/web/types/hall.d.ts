/** What a moderator's page knows and can do. */
interface Desk {
  overview: Wire.Overview;
  /** Absent for the whole hall. */
  lobby?: string;
  /** Sends it, and refreshes the overview. */
  act(message: Wire.Request): Promise<Wire.OkMessage>;
}
