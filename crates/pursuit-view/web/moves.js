// Moves as the places that one clicks for them, so that a team can be moved piece by piece.

/** @import { Solution, Value } from "./solution.js" */

/**
 * @typedef {object} Move
 * @property {number} to
 * @property {Value} value
 * @property {boolean} isBest
 * @property {number[][]} clicks The ways to click it.
 */

/**
 * The places in `before` that are not in `after`, counting repeats.
 * @param {number[]} before
 * @param {number[]} after
 */
export function vacated(before, after) {
  const left = [...before];
  for (const place of after) {
    if (left.includes(place)) left.splice(left.indexOf(place), 1);
  }
  return left;
}

/**
 * How far apart two places are drawn.
 * @param {{centre: number[]}} from
 * @param {{centre: number[]}} to
 */
export function distance(from, to) {
  return Math.hypot(to.centre[0] - from.centre[0], to.centre[1] - from.centre[1]);
}

/** The legal moves at a position, the best first. */
export class Menu {
  /**
   * @param {Solution} solution
   * @param {number} position
   * @param {number} played
   */
  constructor(solution, position, played) {
    const side = solution.turn(position);
    const before = solution.pieces(position, side);
    const merit = (/** @type {{value: Value}} */ move) => (side === 0 ? move.value.merit : -move.value.merit);
    const moves = (played < (solution.about.plyLimit ?? Infinity) ? solution.moves(position) : [])
      .map((to) => ({ to, value: solution.value(to, played + 1), after: solution.pieces(to, side) }))
      .sort((a, b) => merit(b) - merit(a));

    /** Whether a move is clicked as one piece and its new place, and not as where all end up. */
    this.movesOneOfMany = before.length > 1 && isOneStep(solution, position);

    /** @type {Move[]} */
    this.moves = moves.map(({ to, value, after }) => {
      const step = [...vacated(before, after), ...vacated(after, before)];
      const oneOfMany = step.length ? [step] : before.map((place) => [place, place]);
      return {
        to,
        value,
        isBest: value.merit === moves[0].value.merit,
        clicks: this.movesOneOfMany ? oneOfMany : [after],
      };
    });
  }

  /**
   * The moves that agree with the clicks so far, each with the places that may be clicked next.
   * @param {number[]} picked
   */
  matching(picked) {
    /** @type {(clicks: number[]) => boolean} */
    const agrees = this.movesOneOfMany
      ? (clicks) => picked.every((place, index) => clicks[index] === place)
      : (clicks) => vacated(picked, clicks).length === 0;
    /** @type {(clicks: number[]) => number[]} */
    const next = this.movesOneOfMany
      ? (clicks) => clicks.slice(picked.length, picked.length + 1)
      : (clicks) => vacated(clicks, picked);
    return this.moves
      .filter((move) => move.clicks.some(agrees))
      .map((move) => ({ move, next: move.clicks.filter(agrees).flatMap(next) }));
  }

  /**
   * Each place that may be clicked next, with the best move that it leaves open.
   * @param {number[]} picked
   */
  targets(picked) {
    /** @type {Map<number, Move>} */
    const targets = new Map();
    for (const { move, next } of this.matching(picked)) {
      for (const place of next) targets.set(place, targets.get(place) ?? move);
    }
    return targets;
  }
}

/**
 * A move in a few words: "3 → 4", "stay on 3", "to 0, 4, 5".
 * @param {Solution} solution
 * @param {number} from
 * @param {number} to
 */
export function nameMove(solution, from, to) {
  const [before, after] = [from, to].map((position) => solution.pieces(position, solution.turn(from)));
  const names = (/** @type {number[]} */ places) =>
    places.map((place) => solution.about.places[place].name).join(", ");
  const [left, reached] = [vacated(before, after), vacated(after, before)];
  const detail = solution.moves(to).length ? solution.text(to) : "";
  let name = `to ${names(after)}`;
  if (after.length === 0) name = detail ? "" : "pass";
  else if (before.length === 0) name = `start on ${names(after)}`;
  else if (left.length + reached.length === 0) name = `stay on ${names(after)}`;
  else if (isOneStep(solution, from)) name = `${names(left)} → ${names(reached)}`;
  return [name, detail].filter(Boolean).join(". ");
}

/**
 * Whether every move at a position shifts at most one piece.
 * @param {Solution} solution
 * @param {number} position
 */
function isOneStep(solution, position) {
  const side = solution.turn(position);
  const before = solution.pieces(position, side);
  return solution.moves(position).every((to) => {
    const after = solution.pieces(to, side);
    return after.length === before.length && vacated(before, after).length <= 1;
  });
}

/**
 * A value as `side` sees it: "W3", "L∞", "D" or "win", and a class to colour it.
 * @param {Value} value
 * @param {number} side
 */
export function badge({ winner, plies }, side) {
  if (winner === null) return { text: "D", tone: "drawn" };
  if (winner === side) return { text: plies === 0 ? "win" : `W${plies ?? "∞"}`, tone: "won" };
  return { text: plies === 0 ? "loss" : `L${plies ?? "∞"}`, tone: "lost" };
}
