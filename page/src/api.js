// What the page asks of a back end, and its answers. `crates/session/src/page` makes those.

/**
 * @typedef {object} Quote Some source, with the rest of its lines.
 * @property {string} file
 * @property {number} line
 * @property {number} column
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
 * @property {{kind: string, message: string, source: Quote[]}[]} reasons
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
 * @property {{verdict: string, reason: string} | null} result Who won and why, once it is over.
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
 * @typedef {{position: string | null, mover: number | null, phase: string | null}} Opening
 *
 * @typedef {object} Line The way to a position.
 * @property {string[]} options
 * @property {string[]} moves
 * @property {Record<string, string>} throws Those that are not left to chance, by the number of moves before each.
 * @property {Opening | null} opening Where it begins, if not at the game's own start.
 * @property {number} round It makes chance fall differently in each game.
 * @property {number} [at] How many of the moves have been played, if not all.
 *
 * @typedef {Line & {viewers: number[]}} Moment
 * @typedef {Line & {seats: string[]}} Play A game in hand.
 *
 * @typedef {object} Backend The server, or the engine in a worker.
 * @property {(moment: Moment) => Promise<View>} view
 * @property {(moment: Moment, move: string) => Promise<Why>} why
 * @property {(moment: Moment, agent: string | null) => Promise<string>} think
 */

/** The request was understood, and the rules do not allow it. */
export class Refusal extends Error {}

/** @param {{error: string, diagnostics?: {help: string | null}[]}} failure */
export function messageOf({ error, diagnostics }) {
  return [error, diagnostics?.[0].help].filter(Boolean).join("; ");
}
