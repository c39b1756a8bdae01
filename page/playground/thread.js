// One worker, which answers one question at a time. If it crashes or takes too long, it is replaced.

import { messageOf, Refusal } from "../src/api.js";

/**
 * @typedef {{done: number, total: number, unit: string}} Progress
 *
 * @typedef {object} Terms
 * @property {number} [patience] In seconds.
 * @property {(progress: Progress) => void} [onProgress]
 */

const USUAL_PATIENCE = 10;

/** The engine could not go on. */
export class Breakdown extends Error {}

/** It was told to stop. */
export class Stopped extends Error {}

// A new worker needs no request, since it is made from what the page already has.
const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

export class Thread {
  #module;
  #context;
  /** @type {Promise<Worker> | undefined} */
  #worker;
  /** @type {Map<string, unknown>} What the worker has been told of its context. */
  #told = new Map();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {((error: Error) => void) | undefined} Fails the question in hand. */
  #abort;

  /**
   * @param {Promise<WebAssembly.Module>} module
   * @param {() => Record<string, unknown>} context All that a worker has to be told before a question.
   */
  constructor(module, context) {
    this.#module = module;
    this.#context = context;
  }

  /**
   * @param {string} name
   * @param {unknown} question
   * @param {Terms} [terms]
   * @returns {Promise<any>}
   */
  ask(name, question, terms = {}) {
    const answer = this.#queue.then(async () => {
      const worker = await this.wake();
      for (const [part, value] of Object.entries(this.#context())) {
        if (value === this.#told.get(part)) continue;
        await this.#send(worker, part, value ?? null, {});
        this.#told.set(part, value);
      }
      return this.#send(worker, name, question, terms);
    });
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /** Gives up the question in hand, if there is one. */
  stop() {
    this.#abort?.(new Stopped("It was stopped."));
  }

  /** Starts the worker, unless it runs. It need not wait for the module to do so. */
  wake() {
    const start = async () => {
      const worker = new Worker(script);
      this.#told.clear();
      worker.postMessage(await this.#module);
      return worker;
    };
    return (this.#worker ??= start());
  }

  /**
   * @param {Worker} worker
   * @param {string} name
   * @param {unknown} question
   * @param {Terms} terms
   */
  #send(worker, name, question, { patience = USUAL_PATIENCE, onProgress }) {
    const { promise, resolve, reject } = Promise.withResolvers();
    const abort = (/** @type {Error} */ error) => {
      worker.terminate();
      this.#worker = undefined;
      reject(error);
    };
    const late = new Breakdown(`the engine was stopped, since this took over ${patience} seconds`);
    const timer = patience < Infinity ? setTimeout(abort, 1000 * patience, late) : undefined;
    worker.onerror = () => abort(new Breakdown("the engine could not be started"));
    worker.onmessage = ({ data }) => {
      if (data.progress) return onProgress?.(data.progress);
      if (data.crash) return abort(new Breakdown(`the engine ran out of room (${data.crash})`));
      return data.error ? reject(new Refusal(messageOf(data))) : resolve(data.answer);
    };
    this.#abort = abort;
    worker.postMessage({ name, question });
    return promise.finally(() => {
      clearTimeout(timer);
      this.#abort = undefined;
    });
  }
}
