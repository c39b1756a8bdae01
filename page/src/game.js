// The game that this tab is playing. The server keeps none.

import * as api from "./api.js";

/** The least time between an agent's move and the one before, so that people can follow. */
const PACE_MS = 350;

export const PERSON = "human";
export const COMPUTER = "computer";

export class Game {
  /** @type {api.View | undefined} */
  view;
  isThinking = false;
  /** Set while the view is older than the moves. */
  isWaiting = false;
  /** Counts the changes, so that a late answer to an earlier question can be told. */
  #epoch = 0;
  /** @type {number | undefined} The seat that has the screen alone, where people share it. */
  #looker;
  #storageKey;
  #onChange;

  /**
   * A tab that is reloaded carries on, unless the server was started in another way.
   *
   * @param {api.Setup} setup
   * @param {() => void} onChange
   */
  constructor(setup, onChange) {
    this.#storageKey = JSON.stringify(setup);
    this.#onChange = onChange;
    /** @type {api.Setup & {at?: number, round?: number}} */
    const kept = JSON.parse(sessionStorage.getItem(this.#storageKey) ?? this.#storageKey);
    this.options = kept.options;
    /** Those that the rules no longer allow are kept until another is played in their place. */
    this.moves = kept.moves;
    this.seats = kept.seats;
    /** How many moves are shown, if not all. */
    this.at = kept.at;
    /** Counts the new games, so that the dice fall differently in each. */
    this.round = kept.round ?? 0;
  }

  /** @param {number} seat */
  agentIn(seat) {
    return this.seats[seat - 1] ?? COMPUTER;
  }

  /** Who is to move in the position that is shown, unless the game is over. */
  get agent() {
    return this.#seatToMove ? this.agentIn(this.#seatToMove) : undefined;
  }

  /** The seat of the player to move in the position that is shown. */
  get #seatToMove() {
    return this.view?.mover ? this.view.players[this.view.mover - 1].seat : undefined;
  }

  /** The seats whose view is shown. What is hidden from any of them is left out. */
  get #viewers() {
    const people = this.seats.flatMap((agent, index) => (agent === PERSON ? [index + 1] : []));
    return this.#looker ? [this.#looker] : people;
  }

  /** Shows the mover's own view, for as long as it is their turn. */
  look() {
    this.#looker = this.#seatToMove;
    return this.refresh();
  }

  /** @param {string} move */
  play(move) {
    this.moves = [...this.moves.slice(0, this.view?.at), move];
    return this.goTo(undefined);
  }

  /** @param {number | undefined} at */
  goTo(at) {
    this.at = at !== undefined && at < this.moves.length ? Math.max(at, 0) : undefined;
    return this.refresh();
  }

  restart() {
    this.moves = [];
    this.round += 1;
    return this.goTo(undefined);
  }

  /** @param {string[]} options */
  choose(options) {
    this.options = options;
    return this.refresh();
  }

  /**
   * @param {number} seat
   * @param {string} agent
   */
  seat(seat, agent) {
    this.seats[seat - 1] = agent;
    return this.refresh();
  }

  /** @param {string} move */
  why(move) {
    return api.why(this.#moment(), move);
  }

  /**
   * Shows the game under the rules as they now are. An agent moves only at its very end.
   *
   * @returns {Promise<void>}
   */
  async refresh() {
    const epoch = ++this.#epoch;
    const { options, moves, seats, at, round } = this;
    sessionStorage.setItem(this.#storageKey, JSON.stringify({ options, moves, seats, at, round }));
    this.isThinking = false;
    this.isWaiting = true;
    const view = await api
      .view({ options, moves, at, round, viewers: this.#viewers })
      .finally(() => {
        if (epoch === this.#epoch) this.isWaiting = false;
      });
    if (epoch !== this.#epoch) return;
    this.view = view;
    if (this.#looker && this.#looker !== this.#seatToMove) {
      this.#looker = undefined;
      return this.refresh();
    }
    const isAgentsTurn = this.agent && this.agent !== PERSON && view.at === moves.length;
    await (isAgentsTurn ? this.letAgentMove() : this.#onChange());
  }

  /** @returns {Promise<void>} */
  async letAgentMove() {
    const epoch = ++this.#epoch;
    this.isThinking = true;
    this.#onChange();
    const pause = new Promise((resolve) => setTimeout(resolve, PACE_MS));
    const thought = api.think(
      this.#moment(),
      this.agent === COMPUTER ? null : (this.agent ?? null),
    );
    try {
      const [move] = await Promise.all([thought, pause]);
      if (epoch === this.#epoch) return this.play(move);
    } catch (error) {
      if (epoch !== this.#epoch) return;
      this.isThinking = false;
      this.#onChange();
      throw error;
    }
  }

  /** @returns {api.Moment} */
  #moment() {
    const { options, moves, round } = this;
    return { options, moves, at: this.view?.at, round, viewers: this.#viewers };
  }
}
