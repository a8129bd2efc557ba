// Loads the solution and ties the controls to the match.

import { Board } from "./board.js";
import { find, part } from "./dom.js";
import { Match } from "./match.js";
import { drawHistory, drawMoves, drawReport } from "./panel.js";
import { Solution } from "./solution.js";

/** Milliseconds before a move that the page makes itself, so that the eye can follow. */
const PAUSE = 550;
const MOVES_LISTED = 8;

class Page {
  #match;
  #board;
  #isRunning = false;
  #listed = MOVES_LISTED;
  #timer = 0;
  /** The list in which the keyboard last chose something, where its focus should come back. */
  #focusedList = "";

  /** @param {Solution} solution */
  constructor(solution) {
    this.#match = new Match(solution);
    this.#board = new Board(solution.about);
    this.#bindControls();
    this.#bindSettings();
    this.#draw();
  }

  /**
   * Does what the reader asked, which also stops the page from playing on.
   * @param {() => void} change
   */
  #act(change) {
    this.#isRunning = false;
    this.#listed = MOVES_LISTED;
    change();
    this.#draw();
  }

  #bindControls() {
    const match = this.#match;
    const run = () => {
      const starts = !this.#isRunning && !match.isOver;
      this.#act(() => {
        this.#isRunning = starts;
        if (starts) match.step();
      });
    };
    const controls = [
      { id: "restart", key: "r", action: () => this.#act(() => match.restart()) },
      { id: "undo", key: "arrowleft", action: () => this.#act(() => match.undo()) },
      { id: "step", key: "arrowright", action: () => this.#act(() => match.step()) },
      { id: "run", key: "p", action: run },
    ];
    for (const { id, action } of controls) part(id).addEventListener("click", action);
    document.addEventListener("keydown", (event) => {
      const ownsKeys = event.target instanceof Element && event.target.matches("select, [type=radio]");
      const control = controls.find(({ key }) => key === event.key.toLowerCase());
      if (!control || ownsKeys || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      control.action();
    });
    // A click beside the ringed places, or Escape, drops a move that is half made.
    const drop = () => match.picked.length && this.#act(() => (match.picked = []));
    part("scroller").addEventListener(
      "click",
      ({ target }) => target instanceof Element && !target.closest(".target") && drop(),
    );
    document.addEventListener("keydown", ({ key }) => key === "Escape" && drop());
    part("more").addEventListener("click", () => {
      this.#listed *= 8;
      this.#draw();
    });
  }

  #bindSettings() {
    const match = this.#match;
    const { sides, bestPlayOnly } = match.solution.about;
    const opponent = find("opponent", HTMLSelectElement);
    sides.forEach(({ name }, side) => (part(`name-${side}`).textContent = name));
    for (const side of [null, 0, 1]) {
      const radio = part(`side-${side ?? "both"}`);
      radio.addEventListener("change", () => this.#act(() => this.#takeSide(side)));
      // After a click, the arrow keys should play, and not change sides.
      radio.closest("label")?.addEventListener("click", (event) => event.detail && setTimeout(() => radio.blur()));
    }
    opponent.addEventListener("change", () => (match.opponent = opponent.value ? Number(opponent.value) : null));
    for (const id of ["show-values", "show-heat"]) part(id).addEventListener("change", () => this.#draw());
    part("sides").hidden = bestPlayOnly;
    part("heat-option").hidden = part("heat-keys").childElementCount === 0;
  }

  /** @param {number | null} side */
  #takeSide(side) {
    const match = this.#match;
    const offered = match.solution.about.opponents.flatMap((opponent, index) =>
      side === 1 - opponent.side ? [new Option(opponent.name, String(index))] : [],
    );
    find("opponent", HTMLSelectElement).replaceChildren(...offered, new Option("perfect", "", true, true));
    part("opponent-option").hidden = offered.length === 0;
    match.side = side;
    match.opponent = null;
    match.picked = [];
  }

  #draw() {
    const match = this.#match;
    const shown = {
      values: find("show-values", HTMLInputElement).checked,
      heat: find("show-heat", HTMLInputElement).checked,
    };
    if (document.activeElement !== document.body) {
      this.#focusedList = document.activeElement?.closest("#targets, #moves")?.id ?? "";
    }
    this.#isRunning &&= !match.isOver && match.repeats === null;

    this.#board.draw(match, shown, (place) => this.#act(() => match.pick(place)));
    drawReport(match, shown.values);
    drawMoves(match, shown.values, this.#listed, (move) => this.#act(() => match.play(move)));
    drawHistory(match);
    part("heat-keys").hidden = !shown.heat;
    part("run").textContent = this.#isRunning ? "Pause" : "Play on";
    part("run").ariaDisabled = part("step").ariaDisabled = String(match.isOver);
    part("undo").ariaDisabled = String(match.lastChoice < 0 && match.picked.length === 0);
    part("restart").ariaDisabled = String(match.played === 0 && match.picked.length === 0);
    this.#restoreFocus();

    clearTimeout(this.#timer);
    if (this.#isRunning || match.awaitsReply) {
      this.#timer = setTimeout(() => {
        match.step();
        this.#draw();
      }, PAUSE);
    }
  }

  #restoreFocus() {
    const first = this.#focusedList && document.querySelector(`#${this.#focusedList} :is(.target, button)`);
    if (first instanceof HTMLElement || first instanceof SVGElement) first.focus({ preventScroll: true });
  }
}

try {
  new Page(await Solution.unpack(JSON.parse(part("about").textContent), part("tables").textContent));
} catch (error) {
  part("status").textContent = "This page cannot load its solution: it is damaged, or the browser is too old.";
  throw error;
}
