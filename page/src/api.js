// The server's answers. `src/cli/serve/view.rs` and `src/analysis/why` make them.

/**
 * @typedef {object} Quote Some source, with the rest of its lines.
 * @property {string} file
 * @property {number} line
 * @property {string | null} uses The define or option that is used there.
 * @property {string} before
 * @property {string} text
 * @property {string} after
 *
 * @typedef {string | number | (string | number)[]} Fact
 *
 * @typedef {object} Why
 * @property {string} move
 * @property {boolean} legal
 * @property {{message: string, source: Quote[]}[]} reasons
 * @property {{name: string, before: Fact, after: Fact}[]} changes
 * @property {string | null} advice
 *
 * @typedef {object} Problem
 * @property {"error" | "warning"} severity
 * @property {string} code
 * @property {string} message
 * @property {string | null} help
 * @property {Quote[]} source
 *
 * @typedef {{id: string, name: string, holds: string | null}} Place A site, or a pile in a hand.
 * @typedef {Place & {x: number, y: number, width: number, height: number}} Site
 * @typedef {{name: string, svg: string}} Icon
 * @typedef {{name: string, description: string}} Item
 * @typedef {"description" | "rules" | "author" | "origin" | "source"} Topic
 *
 * @typedef {object} Move Its places are given by their ids.
 * @property {string} text
 * @property {string} gloss How it differs from others with the same ends.
 * @property {string | null} from
 * @property {string | null} to
 * @property {string[]} covers Where a large piece would lie.
 *
 * @typedef {object} View One moment of a game.
 * @property {string} version
 * @property {boolean} isStale Whether the description fails, so that an earlier one is in play.
 * @property {Problem[]} problems
 * @property {{name: string} & Record<Topic, string | null>} about
 * @property {string[]} chosen The options that were asked for and are in force.
 * @property {{heading: string, chosen: number, items: Item[]}[]} options
 * @property {{name: string, options: string[], isChosen: boolean}[]} rulesets
 * @property {{text: string, player: number}[]} history The moves, as far as they are legal.
 * @property {number} at
 * @property {string | null} report What the last move did.
 * @property {Why | null} last
 * @property {string} standing
 * @property {number | null} mover
 * @property {boolean} mustPass
 * @property {boolean} seesMoves Whether those who are looking may know the mover's choices.
 * @property {{svg: string, seat: number, score: number | null}[]} players
 * @property {{svg: string, pitch: number, sites: Site[]}} board
 * @property {{owner: string, piles: (Place & {svg: string})[]}[]} hands
 * @property {{all: Icon[], sum: number | null}} dice
 * @property {Icon[]} legend
 * @property {Move[]} moves
 *
 * @typedef {{options: string[], moves: string[], at?: number, round: number, viewers: number[]}} Moment
 * @typedef {{game: string, options: string[], moves: string[], seats: string[]}} Setup
 */

/** The server understood the request, and the rules do not allow it. */
export class Refusal extends Error {}

/**
 * @param {string} name
 * @param {object} [question]
 */
async function ask(name, question) {
  const response = await fetch(
    `api/${name}`,
    question && {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(question),
    },
  ).catch(() => {
    throw new Error("The server does not answer. Is `krida serve` still running?");
  });
  const answer = await response.json();
  if (!response.ok) {
    const message = [answer.error, answer.diagnostics?.[0].help].filter(Boolean).join("; ");
    throw response.status === 422 ? new Refusal(message) : new Error(message);
  }
  return answer;
}

/** @type {() => Promise<Setup>} */
export const setup = () => ask("setup");

/** @type {() => Promise<string>} */
export const version = async () => (await ask("version")).version;

/** @type {(moment: Moment) => Promise<View>} */
export const view = (moment) => ask("view", moment);

/** @type {(moment: Moment, move: string) => Promise<Why>} */
export const why = (moment, move) => ask("why", { ...moment, move });

/** @type {(moment: Moment, agent: string | null) => Promise<string>} */
export const think = async (moment, agent) => (await ask("think", { ...moment, agent })).move;
