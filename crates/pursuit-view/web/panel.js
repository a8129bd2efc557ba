// The words around the board: whose turn it is, the legal moves, and the moves so far.

import { capital, html, part } from "./dom.js";
import { badge, nameMove } from "./moves.js";

/** @import { Match } from "./match.js" */
/** @import { Move } from "./moves.js" */

/**
 * @param {Match} match
 * @param {boolean} showValues
 */
export function drawReport(match, showValues) {
  part("status").textContent = statusOf(match, showValues);
  part("prompt").textContent = promptOf(match);
  part("remark").textContent = match.remark?.text ?? "";
  part("remark").classList.toggle("blunder", match.remark?.isBlunder ?? false);
}

/**
 * @param {Match} match
 * @param {boolean} showValues
 */
function statusOf({ solution, position, played, isOver, repeats, turn, value }, showValues) {
  const { sides, plyLimit, atLimit, endless } = solution.about;
  if (isOver)
    return played === plyLimit && solution.value(position, 0).plies !== 0
      ? `${capital(atLimit)}.`
      : solution.text(position);
  if (repeats !== null) {
    const earlier = repeats === 0 ? "The starting position" : `The position after ply ${repeats}`;
    return `${earlier} has come again, so ${endless}.`;
  }
  return `${capital(sides[turn].name)} to move${showValues ? `: ${value.words}` : ""}.`;
}

/** @param {Match} match */
function promptOf(match) {
  const { solution, position, menu, picked } = match;
  if (match.isOver) return `The game took ${match.played} ${match.played === 1 ? "ply" : "plies"}.`;
  if (!match.isReadersTurn) return "";
  if (solution.about.bestPlayOnly) return "This page holds best play alone: step through it.";
  const pieces = menu.matching(picked)[0].move.clicks[0].length;
  let request = `Choose where each piece will stand: ${picked.length + 1} of ${pieces}.`;
  if (pieces === picked.length) request = "Choose a move from the list.";
  else if (menu.movesOneOfMany) request = picked.length ? "Choose where it goes." : "Choose a piece to move.";
  else if (pieces === 1) request = "Choose a ringed place.";
  return `${solution.text(position)} ${request}`.trim();
}

/**
 * Lists the first `most` of the moves that agree with the clicks so far.
 * @param {Match} match
 * @param {boolean} showValues
 * @param {number} most
 * @param {(move: Move) => void} onPlay
 */
export function drawMoves(match, showValues, most, onPlay) {
  const moves = match.isReadersTurn ? match.menu.matching(match.picked).map(({ move }) => move) : [];
  // The order must not give the best move away.
  if (!showValues) moves.sort((a, b) => a.to - b.to);
  const items = moves.slice(0, most).map((move) => {
    const button = html(
      "button",
      { type: "button" },
      html("span", {}, nameMove(match.solution, match.position, move.to)),
    );
    if (showValues) {
      const { text, tone } = badge(move.value, match.turn);
      button.append(html("b", { class: tone, "aria-hidden": "true" }, move.isBest ? `★ ${text}` : text));
      button.title = `${capital(move.value.words)}${move.isBest ? " (best)" : ""}`;
    }
    button.addEventListener("click", () => onPlay(move));
    return html("li", {}, button);
  });
  part("moves").replaceChildren(...items);
  part("moves-title").textContent = moves.length ? `Moves (${moves.length.toLocaleString("en")})` : "Moves";
  part("choice").hidden = match.isOver;
  part("more").hidden = moves.length <= most;
}

/** @param {Match} match */
export function drawHistory({ solution, positions }) {
  const items = positions.slice(1).map((to, ply) => {
    const side = solution.about.sides[solution.turn(positions[ply])];
    return html("li", {}, `${capital(side.name)}: ${nameMove(solution, positions[ply], to)}`);
  });
  const list = part("history");
  list.replaceChildren(...items);
  list.scrollTop = list.scrollHeight;
}
