// The game that this tab is playing. The back end keeps none.

/** @import {Backend, Line, Moment, Play, View} from "./api.js" */

/** The least time between an agent's move and the one before, so that people can follow. */
const PACE_MS = 350;

export const PERSON = "human";
export const COMPUTER = "computer";

/** @returns {Play} */
export function newPlay() {
  return { options: [], moves: [], throws: {}, opening: null, round: 0, seats: [PERSON] };
}

export class Game {
  /** @type {View | undefined} */
  view;
  isThinking = false;
  /** Set while the view is older than the moves. */
  isWaiting = false;
  /** Counts the changes, so that a late answer to an earlier question can be told. */
  #epoch = 0;
  /** @type {number | undefined} The seat that has the screen alone, where people share it. */
  #looker;
  /** Moves that the rules no longer allow stay in it until another is played in their place. */
  state = newPlay();
  #backend;
  #onChange;
  #keep;

  /**
   * @param {Backend} backend
   * @param {() => void} onChange
   * @param {(state: Play) => void} keep Is told whatever a reload should bring back.
   */
  constructor(backend, onChange, keep) {
    this.#backend = backend;
    this.#onChange = onChange;
    this.#keep = keep;
  }

  /** Whether there is a game that a new one would cut short. */
  get isInHand() {
    const { view, state } = this;
    const isOver = view?.result && view.at === state.moves.length;
    return state.moves.length > 0 && !isOver;
  }

  /**
   * Takes up another game, whose rules may be others too.
   *
   * @param {Play} state
   */
  load(state) {
    this.state = state;
    this.view = this.#looker = undefined;
    this.#onChange();
    return this.refresh();
  }

  /**
   * Sets out a line for people to step through, with no agent playing on.
   *
   * @param {Partial<Line>} line
   */
  exhibit(line) {
    const seats = Array(this.view?.players.length ?? 0).fill(PERSON);
    this.state = { ...newPlay(), options: this.state.options, ...line, seats };
    return this.refresh();
  }

  /** @param {number} seat */
  agentIn(seat) {
    return this.state.seats[seat - 1] ?? COMPUTER;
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
    const people = this.state.seats.flatMap((agent, index) =>
      agent === PERSON ? [index + 1] : [],
    );
    return this.#looker ? [this.#looker] : people;
  }

  /** Shows the mover's own view, for as long as it is their turn. */
  look() {
    this.#looker = this.#seatToMove;
    return this.refresh();
  }

  /** @param {string} move */
  play(move) {
    const kept = this.state.moves.slice(0, this.view?.at);
    const throws = Object.entries(this.state.throws).filter(([at]) => Number(at) <= kept.length);
    this.state = { ...this.state, moves: [...kept, move], throws: Object.fromEntries(throws) };
    return this.goTo(undefined);
  }

  /** @param {number | undefined} at */
  goTo(at) {
    this.state.at = at !== undefined && at < this.state.moves.length ? Math.max(at, 0) : undefined;
    return this.refresh();
  }

  restart() {
    const { options, seats, round } = this.state;
    this.state = { ...newPlay(), options, seats, round: (round + 1) >>> 0 };
    return this.refresh();
  }

  /** @param {string[]} options */
  choose(options) {
    this.state.options = options;
    return this.refresh();
  }

  /**
   * @param {number} seat
   * @param {string} agent
   */
  seat(seat, agent) {
    const length = Math.max(seat, this.state.seats.length);
    const agentAt = (/** @type {number} */ index) =>
      index + 1 === seat ? agent : this.agentIn(index + 1);
    this.state.seats = Array.from({ length }, (_, index) => agentAt(index));
    return this.refresh();
  }

  /** @param {string} move */
  why(move) {
    return this.#backend.why(this.moment, move);
  }

  /**
   * Shows the game under the rules as they now are. An agent moves only at its very end.
   *
   * @returns {Promise<void>}
   */
  async refresh() {
    const epoch = ++this.#epoch;
    this.#keep(this.state);
    this.isThinking = false;
    this.isWaiting = true;
    const view = await this.#backend.view({ ...this.moment, at: this.state.at }).finally(() => {
      if (epoch === this.#epoch) this.isWaiting = false;
    });
    if (epoch !== this.#epoch) return;
    this.view = view;
    if (this.#looker && this.#looker !== this.#seatToMove) {
      this.#looker = undefined;
      return this.refresh();
    }
    const isAgentsTurn = this.agent && this.agent !== PERSON && view.at === this.state.moves.length;
    await (isAgentsTurn ? this.letAgentMove() : this.#onChange());
  }

  /** @returns {Promise<void>} */
  async letAgentMove() {
    const epoch = ++this.#epoch;
    this.isThinking = true;
    this.#onChange();
    const pause = new Promise((resolve) => setTimeout(resolve, PACE_MS));
    const thought = this.#backend.think(
      this.moment,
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

  /** @returns {Moment} The one that is shown. */
  get moment() {
    const { options, moves, throws, opening, round } = this.state;
    return { options, moves, throws, opening, round, at: this.view?.at, viewers: this.#viewers };
  }
}
