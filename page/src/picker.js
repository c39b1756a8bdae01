// From clicks on places to moves.

/** @import {Move, Place, View} from "./api.js" */

export class Picker {
  /** @type {Place | undefined} The piece that is picked up. */
  held;
  /** @type {Move[]} The moves that the last click could mean. */
  #fitting = [];
  #view;

  /** @param {View} view */
  constructor(view) {
    this.#view = view;
  }

  /** The ids of the places whose pieces can be picked up to some purpose. */
  get origins() {
    return new Set(this.#view.moves.map((move) => move.from));
  }

  /** The ids of the sites where a click makes a move. */
  get targets() {
    return new Set(this.#movesInHand().map((move) => move.to));
  }

  /** The moves that need a button: several on the same sites, and those that end on none. */
  get offers() {
    const isSiteless = (/** @type {Move} */ move) => move.to === null || move.to === move.from;
    const general = this.#view.moves.filter((move) => move.from === null && move.to === null);
    return [...new Set([...this.#fitting, ...this.#movesInHand().filter(isSiteless), ...general])];
  }

  get needsChoice() {
    return this.#fitting.length > 0;
  }

  putBack() {
    this.held = undefined;
    this.#fitting = [];
  }

  /**
   * Returns whether the place has a piece that can move.
   *
   * @param {string} id
   */
  pickUp(id) {
    if (!this.origins.has(id)) return false;
    const { board, hands } = this.#view;
    this.putBack();
    this.held = [...board.sites, ...hands.flatMap((hand) => hand.piles)].find((it) => it.id === id);
    return true;
  }

  /**
   * Returns the text of the move that the click completes, which need not be legal.
   *
   * @param {Place} place
   * @returns {string | undefined}
   */
  click(place) {
    const held = this.held;
    const fitting = this.#movesInHand().filter((move) => move.to === place.id);
    const isOrigin = this.origins.has(place.id);
    if (held?.id === place.id) {
      this.putBack();
    } else if (fitting.length === 1 && (held || !isOrigin)) {
      return fitting[0].text;
    } else if (fitting.length > 0) {
      this.#fitting = fitting;
      this.held ??= isOrigin ? place : undefined;
    } else if (isOrigin || isInHand(place) || (!held && place.holds && this.#movesPieces())) {
      this.putBack();
      this.held = place;
    } else {
      this.putBack();
      return held ? `${held.name}${isInHand(held) ? "@" : "-"}${place.name}` : place.name;
    }
    return undefined;
  }

  /** With nothing held, those that start nowhere, and drops if there is only one piece to drop. */
  #movesInHand() {
    const { moves } = this.#view;
    const [first, ...others] = this.origins;
    const onlyPile = others.length === 0 && first && isInHand({ id: first }) ? first : null;
    const from = this.held?.id ?? onlyPile;
    return moves.filter((move) => move.from === from);
  }

  #movesPieces() {
    return this.#view.moves.some((move) => move.from && !isInHand({ id: move.from }));
  }
}

/** @param {{id: string}} place */
function isInHand(place) {
  return place.id.startsWith("hand");
}
