// Brings the drawn board up to date: heat, missing links, pieces, and the places to click.

import { find, svg } from "./dom.js";
import { badge, distance, vacated } from "./moves.js";

/** @import { Match } from "./match.js" */
/** @import { Move } from "./moves.js" */
/** @typedef {{side: number, place: number}} Piece */

export class Board {
  #places;
  #links = [...document.querySelectorAll("#board .link")];
  #sites = [...document.querySelectorAll("#board .site")].map((site) => {
    const [shape, value] = [site.querySelector("path"), site.querySelector(".value")];
    return { shape, value, fill: shape?.getAttribute("fill") ?? "", text: value?.textContent ?? "" };
  });
  /** @type {(Piece & {element: SVGElement})[]} */
  #pieces = [];

  /** @param {import("./solution.js").About} about */
  constructor(about) {
    this.#places = about.places;
  }

  /**
   * @param {Match} match
   * @param {{values: boolean, heat: boolean}} shown
   * @param {(place: number) => void} onPick
   */
  draw(match, shown, onPick) {
    const { solution, position, picked, menu, turn } = match;
    const heat = shown.heat ? solution.heat(position, match.played) : [];
    for (const place of solution.pieces(position, 1 - solution.about.quarry)) heat[place] = undefined;
    this.#sites.forEach(({ shape, value, fill, text }, site) => {
      const shade = heat[site]?.shade ?? { fill, text };
      shape?.setAttribute("fill", shade.fill);
      value?.replaceChildren(shade.text);
      value?.classList.toggle("long", shade.text.length > 3);
    });
    const missing = solution.missingLinks(position);
    this.#links.forEach((link, index) => link.classList.toggle("missing", missing.includes(index)));

    const sides = solution.about.hasToken ? [0] : [0, 1];
    this.#movePieces(sides.flatMap((side) => solution.pieces(position, side).map((place) => ({ side, place }))));
    // While a move is put together, the pieces that it may yet shift fade, and the chosen places fill.
    const fading = menu.movesOneOfMany
      ? picked
      : picked.length
        ? vacated(solution.pieces(position, turn), picked)
        : [];
    for (const { side, place, element } of this.#pieces) {
      element.classList.toggle("leaving", side === turn && fading.includes(place));
    }
    const chosen = menu.movesOneOfMany ? [] : picked.map((place) => ({ side: turn, place }));
    find("picked", SVGGElement).replaceChildren(...chosen.map((piece) => this.#stand(glyph(turn), piece, chosen)));

    const targets = match.isReadersTurn ? [...menu.targets(picked)].sort(([a], [b]) => a - b) : [];
    const buttons = targets.map(([place, move]) => this.#target(place, shown.values ? move : null, turn, onPick));
    find("targets", SVGGElement).replaceChildren(...buttons);
  }

  /**
   * Slides the nearest piece to each new place.
   * @param {Piece[]} pieces
   */
  #movePieces(pieces) {
    const spare = new Set(this.#pieces);
    const pairs = pieces.flatMap((piece) =>
      this.#pieces.filter((old) => old.side === piece.side).map((old) => ({ piece, old })),
    );
    /** @type {Map<Piece, SVGElement>} */
    const elements = new Map();
    for (const { piece, old } of pairs.sort((a, b) => this.#distance(a) - this.#distance(b))) {
      if (!elements.has(piece) && spare.delete(old)) elements.set(piece, old.element);
    }
    for (const { element } of spare) element.remove();
    this.#pieces = pieces.map((piece) => {
      const element = this.#stand(elements.get(piece) ?? glyph(piece.side), piece, pieces);
      if (!element.isConnected) find("pieces", SVGGElement).append(element);
      return { ...piece, element };
    });
  }

  /** @param {{piece: Piece, old: Piece}} pair */
  #distance({ piece, old }) {
    return distance(this.#places[old.place], this.#places[piece.place]);
  }

  /**
   * Puts a piece's element on its place. Pieces that share one fan out.
   * @param {SVGElement} element
   * @param {Piece} piece
   * @param {Piece[]} all
   */
  #stand(element, piece, all) {
    const crowd = all.filter(({ place }) => place === piece.place);
    const gaps = crowd.length - 1;
    const [x, y] = this.#places[piece.place].centre;
    element.style.transform = `translate(${x + (crowd.indexOf(piece) - gaps / 2) * Math.min(27, 48 / gaps)}px, ${y}px)`;
    return element;
  }

  /**
   * @param {number} place
   * @param {Move | null} move The move whose value to show.
   * @param {number} side
   * @param {(place: number) => void} onPick
   */
  #target(place, move, side, onPick) {
    const { name, centre, note } = this.#places[place];
    const label = move ? `${name}: ${move.value.words}${move.isBest ? " (best)" : ""}` : name;
    const ring = svg("circle", { cx: centre[0], cy: centre[1], r: 20.5 });
    const target = svg("g", { class: "target", role: "button", tabindex: 0 }, svg("title", {}, label), ring);
    if (move) {
      const { text, tone } = badge(move.value, side);
      const width = 11 + 7 * (text.length + Number(move.isBest) * 1.3);
      target.classList.add(tone);
      target.classList.toggle("best", move.isBest);
      target.append(
        svg("rect", { x: note[0] - width / 2, y: note[1] - 7, width, height: 14, rx: 7 }),
        svg("text", { x: note[0], y: note[1] + 3.8 }, move.isBest ? `★${text}` : text),
      );
    }
    target.addEventListener("click", () => onPick(place));
    target.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      onPick(place);
    });
    return target;
  }
}

/** @param {number} side */
function glyph(side) {
  return svg("use", { href: `#piece-${side}` });
}
