// The page as `krida serve` has it: the back end is the server, whose files may change.

import { messageOf, Refusal } from "./api.js";
import { newPlay } from "./game.js";
import { attempt, setTable } from "./table.js";

/** @import {Backend} from "./api.js" */

const WATCH_MS = 400;

/** @type {Backend} */
const server = {
  view: (moment) => ask("view", moment),
  why: (moment, move) => ask("why", { ...moment, move }),
  think: async (moment, agent) => (await ask("think", { ...moment, agent })).move,
};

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
  if (!response.ok) throw new (response.status === 422 ? Refusal : Error)(messageOf(answer));
  return answer;
}

/** After a failure it asks for everything again, since the server may have been restarted. */
async function watch() {
  for (let hasFailed = false; ;) {
    await new Promise((resolve) => setTimeout(resolve, WATCH_MS));
    try {
      const isNews = (await ask("version")).version !== game.view?.version && !game.isWaiting;
      if (isNews || hasFailed) attempt(game.refresh());
      hasFailed = false;
    } catch (error) {
      hasFailed = true;
      attempt(Promise.reject(error));
    }
  }
}

// A tab that is reloaded carries on, unless the server was started in another way.
const setup = JSON.stringify(await ask("setup"));
const game = setTable(server, (state) => sessionStorage.setItem(setup, JSON.stringify(state)));
attempt(game.load({ ...newPlay(), ...JSON.parse(sessionStorage.getItem(setup) ?? setup) }));
attempt(watch());
