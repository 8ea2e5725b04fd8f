// Outlines on the screen, in pixels. A bearing is in degrees clockwise from straight up.

/** @typedef {number[]} Point */

/**
 * @param {Point} from
 * @param {number} bearing
 * @param {number} length
 */
export function towards([x, y], bearing, length) {
  const angle = (bearing * Math.PI) / 180;
  return [x + length * Math.sin(angle), y - length * Math.cos(angle)];
}

/**
 * @param {Point} from
 * @param {Point} to
 */
export function bearingOf([x, y], [toX, toY]) {
  return ((Math.atan2(toX - x, y - toY) * 180) / Math.PI + 360) % 360;
}

/**
 * @param {Point} from
 * @param {Point} to
 */
export function distance([x, y], [toX, toY]) {
  return Math.hypot(toX - x, toY - y);
}

/** @param {Point[]} points */
export function line(points) {
  return points.map(([x, y], n) => `${n ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`).join("");
}

/** @param {number} across a hexagon's flats */
export function corners(across) {
  return across / Math.cos(Math.PI / 6);
}

/**
 * @param {Point} at
 * @param {number} across
 * @param {number} heading
 */
export function hexagon(at, across, heading) {
  const bearings = [30, 90, 150, 210, 270, 330];
  return `${line(bearings.map((each) => towards(at, heading + each, corners(across) / 2)))}Z`;
}

/**
 * @param {Point} tip
 * @param {number} heading
 * @param {number} size
 */
export function arrowhead(tip, heading, size) {
  const barbs = [-24, 0, 24].map((off) => towards(tip, heading + off, off ? -size : -0.68 * size));
  return `${line([tip, ...barbs])}Z`;
}

/**
 * @param {Point} at
 * @param {number} radius
 */
export function star(at, radius, points = 8) {
  const rays = Array.from({ length: 2 * points }, (_, n) =>
    towards(at, (180 * n) / points, n % 2 ? radius * 0.42 : radius),
  );
  return `${line(rays)}Z`;
}

/**
 * Pieces of terrain, each with the id that a ruling calls it by.
 * @param {Record<string, any>[]} pieces
 * @returns {any[]}
 */
export function named(pieces) {
  return pieces.map((piece, n) => {
    const number = pieces.slice(0, n + 1).filter(({ kind }) => kind === piece.kind).length;
    return { ...piece, id: `${piece.kind} ${number}` };
  });
}
