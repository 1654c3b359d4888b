// What the board shows at one ply of a line.

/**
 * @param {Line} line
 * @param {number} ply
 */
export const positionAt = (line, ply) => line.history[ply - 1]?.position ?? line.start;

/**
 * @param {Design} design
 * @param {Line} line
 * @param {number} ply
 * @param {string} [position] the live one, which may show more than the history does
 * @returns {{scene: import("../boards/motion.js").Scene, marks: Marks, position: string}}
 */
export function sceneAt(design, line, ply, position = positionAt(line, ply)) {
  const pieces = design.read(position);
  const played = line.history[ply - 1];
  const picks = played ? design.picks(played.move) : [];
  const { trail } = picks.length
    ? design.trace(picks, design.read(positionAt(line, ply - 1)))
    : { trail: [] };
  const last = trail.length ? trail.filter((point) => picks.includes(point)) : (played?.captured ?? []);
  return { scene: { pieces, ply, trail }, marks: { last, lines: design.mills?.(pieces) }, position };
}

/**
 * The board as it would look after some picks, before the server has had its say.
 * @param {Design} design
 * @param {import("../boards/motion.js").Scene} scene
 * @param {string[]} picks
 * @param {Side} side
 * @param {boolean} finished whether the victims leave the board
 */
export function preview(design, scene, picks, side, finished) {
  const { trail, victims } = design.trace(picks, scene.pieces);
  const mover = scene.pieces.get(trail[0]);
  const end = trail[trail.length - 1];
  if ((mover && trail.length < 2) || (design.blindAttacks && scene.pieces.has(end))) return null;
  const pieces = new Map(scene.pieces);
  for (const point of [trail[0], ...(finished ? victims : [])]) pieces.delete(point);
  pieces.set(end, mover ?? { side, kind: Object.keys(design.kinds)[0] });
  const last = trail.filter((point) => picks.includes(point));
  return {
    scene: { pieces, ply: scene.ply + 1, trail },
    marks: { last, doomed: victims, lines: design.mills?.(pieces) },
  };
}
