// The playground's back end: the engine in four workers, so that none waits for another.

import { Breakdown, Thread } from "./thread.js";

/** @import {Backend, Moment, View} from "../src/api.js" */
/** @import {File, Library} from "./drafts.js" */

/** An agent stops by itself well before this. */
const THINKING_PATIENCE = 30;

/** @implements {Backend} */
export class Workshop {
  /** @type {Library | undefined} */
  library;
  /** The latest texts; those that the board tries, which are the same unless they broke it; and those in play. */
  #latest = { id: 0, files: /** @type {File[]} */ ([]), lastGood: /** @type {File[]} */ ([]) };
  #tried = this.#latest;
  #inPlay = this.#latest;
  #table;
  #thinker;

  /** @param {Promise<WebAssembly.Module>} module */
  constructor(module) {
    const thread = (/** @type {() => unknown} */ draft) =>
      new Thread(module, () => ({ library: this.library, draft: draft() }));
    this.#table = thread(() => this.#tried);
    this.#thinker = thread(() => this.#inPlay);
    /** It answers the editor, and does the small chores. */
    this.clerk = thread(() => this.#latest);
    this.scholar = thread(() => this.#latest);
    // The first board waits for these.
    this.#table.wake();
    this.clerk.wake();
  }

  /** @param {File[]} files Those of another game. */
  open(files) {
    this.#table.stop();
    this.#latest = this.#tried = this.#inPlay = { id: this.#latest.id + 1, files, lastGood: [] };
  }

  /** @param {File[]} files */
  edit(files) {
    this.#latest = this.#tried = { ...this.#latest, files, lastGood: this.#inPlay.lastGood };
  }

  /**
   * @param {Moment} moment
   * @returns {Promise<View>}
   */
  async view(moment) {
    const tried = this.#tried;
    try {
      const view = await this.#table.ask("view", moment);
      const isNews =
        !view.isStale && tried === this.#tried && tried.files !== this.#inPlay.lastGood;
      if (isNews) this.#inPlay = { ...tried, lastGood: tried.files };
      return view;
    } catch (error) {
      if (error instanceof Breakdown && tried === this.#tried) this.#tried = this.#inPlay;
      throw error;
    }
  }

  /** @type {Backend["why"]} */
  why(moment, move) {
    return this.#table.ask("why", { ...moment, move });
  }

  /** @type {Backend["think"]} */
  async think(moment, agent) {
    this.#thinker.stop();
    const terms = { patience: THINKING_PATIENCE };
    return (await this.#thinker.ask("think", { ...moment, agent }, terms)).move;
  }
}
