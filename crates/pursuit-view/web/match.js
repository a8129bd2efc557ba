// A game in progress: the moves so far, who plays which side, and what was wrong with the last move.

import { Menu, distance, nameMove } from "./moves.js";

/** @import { Move } from "./moves.js" */
/** @import { Solution } from "./solution.js" */

export class Match {
  /** The reader's side, or null for both. @type {number | null} */
  side = null;
  /** The index of the opponent, or null for the solver. @type {number | null} */
  opponent = null;
  /** The places clicked so far for a move that needs more. @type {number[]} */
  picked = [];
  /** On the reader's last move, if there was a better one. @type {{text: string, isBlunder: boolean} | null} */
  remark = null;

  /** @param {Solution} solution */
  constructor(solution) {
    this.solution = solution;
    /** The start, and the position after each ply. */
    this.positions = [solution.about.start];
    this.menu = new Menu(solution, this.position, 0);
  }

  get played() {
    return this.positions.length - 1;
  }

  get position() {
    return this.positions[this.played];
  }

  get turn() {
    return this.solution.turn(this.position);
  }

  get value() {
    return this.solution.value(this.position, this.played);
  }

  get isOver() {
    return this.menu.moves.length === 0;
  }

  get isReadersTurn() {
    return this.#isReaders(this.position);
  }

  /** The ply after which this position came before, if neither side can force an end from it. */
  get repeats() {
    const first = this.positions.indexOf(this.position);
    return first < this.played && this.value.plies === null ? first : null;
  }

  /** Whether the opponent has a move to make, and is not just going round without giving the reader a turn. */
  get awaitsReply() {
    const since = this.positions.slice(this.positions.findLastIndex((position) => this.#isReaders(position)) + 1);
    return !this.isOver && !this.isReadersTurn && since.indexOf(this.position) === since.length - 1;
  }

  /** The last ply at which the reader could have chosen otherwise, or -1. */
  get lastChoice() {
    return this.positions.slice(0, -1).findLastIndex((position) => this.#isReaders(position));
  }

  /** @param {number} position */
  #isReaders(position) {
    return this.side === null || this.side === this.solution.turn(position);
  }

  /** @param {number[]} positions */
  #goTo(positions) {
    this.positions = positions;
    this.picked = [];
    this.menu = new Menu(this.solution, this.position, this.played);
  }

  /** @param {Move} move */
  play(move) {
    this.remark = this.#criticise(move);
    this.#goTo([...this.positions, move.to]);
  }

  /** @param {number} place */
  pick(place) {
    this.picked = [...this.picked, place];
    const [only, other] = this.menu.matching(this.picked);
    if (!other && only.next.length === 0) this.play(only.move);
  }

  /** Makes the best move, or the opponent's own choice in its turn. */
  step() {
    if (this.isOver) return;
    if (this.isReadersTurn) this.remark = null;
    this.#goTo([...this.positions, this.isReadersTurn ? this.menu.moves[0].to : this.#reply()]);
  }

  #reply() {
    const { solution, turn, menu } = this;
    const { quarry, places, hasToken } = solution.about;
    const choices = this.opponent === null ? [] : solution.choices(this.position, this.opponent);
    if (choices.length) return choices[Math.floor(Math.random() * choices.length)];
    if (turn === quarry || hasToken || this.value.plies !== null) return menu.moves[0].to;

    // Pursuers who cannot win still give chase, rather than stand about.
    const gap = (/** @type {Move} */ { to }) =>
      solution
        .pieces(to, quarry)
        .flatMap((prey) => solution.pieces(to, turn).map((place) => distance(places[prey], places[place])))
        .reduce((sum, length) => sum + length, 0);
    return menu.moves.filter((move) => move.isBest).reduce((a, b) => (gap(b) < gap(a) ? b : a)).to;
  }

  undo() {
    this.remark = null;
    if (this.picked.length) this.picked = this.picked.slice(0, -1);
    else if (this.lastChoice >= 0) this.#goTo(this.positions.slice(0, this.lastChoice + 1));
  }

  restart() {
    this.remark = null;
    this.#goTo(this.positions.slice(0, 1));
  }

  /** @param {Move} move */
  #criticise({ value }) {
    const best = this.menu.moves[0];
    if (value.winner === best.value.winner && value.plies === best.value.plies) return null;
    const isBlunder = value.winner !== best.value.winner;
    const better = `${nameMove(this.solution, this.position, best.to)}, and then ${best.value.words}`;
    return {
      isBlunder,
      text: `${isBlunder ? "A blunder" : "Not the best"}: now ${value.words}. Better: ${better}.`,
    };
  }
}
