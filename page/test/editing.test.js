import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { root, serve } from "./harness.js";

const files = { "mine.game": readFileSync(join(root, "games/caturvimsati.game"), "utf8") };
const STEP = '(define "Step" (move Step Orthogonal';
const TWO_PEOPLE = ["--agent", "human"];

test("a saved rule takes effect in the game that is being played", async (t) => {
  const table = await serve(t, ["mine.game", ...TWO_PEOPLE], files);
  await table.click("A1");
  assert.deepEqual(await table.lit(), ["A2"]);
  await table.click("A2");
  await table.played("A1-A2");
  await table.sees("#why mark", "(move Step Orthogonal");
  await table.click("H3", "G2");
  await table.sees("#why", "No rule here takes the Soldier from H3 to G2");

  table.edit("mine.game", STEP, '(define "Step" (move Step All');
  await table.sees("#why mark", "(move Step All");
  await table.click("H3");
  assert.deepEqual(await table.lit(), ["G2", "H2"]);
  await table.click("G2");
  await table.played("H3-G2");

  // The second move is no longer legal, but it comes back with the rule.
  table.edit("mine.game", "(move Step All", "(move Step Orthogonal");
  await table.sees("#lapsed", "Move 2, H3-G2, is not legal");
  await table.played("A1-A2");
  table.edit("mine.game", STEP, '(define "Step" (move Step All');
  await table.played("H3-G2");
});

test("an error is shown in place, and the last good version plays on", async (t) => {
  const table = await serve(t, ["mine.game", ...TWO_PEOPLE], files);
  table.edit("mine.game", "(is Empty (to))", "(is Emty (to))");
  await table.sees("#errors", "the last good version is still in play");
  await table.sees("#errors pre", '(define "Step"');
  await table.click("B1", "B2");
  await table.played("B1-B2");

  table.edit("mine.game", "Emty", "Empty");
  await table.page.locator("#errors .problem").waitFor({ state: "detached" });
  await table.played("B1-B2");
});

test("a description's text stays text", async (t) => {
  const markup = "<img src=x onerror=alert(1)><b id=intruder>";
  const game = `(game "${markup}" (players 2)
    (equipment {(board (square 2)) (piece "${markup}" Each) (piece "<" Each)})
    (rules (play (move Add (to (sites Empty)))) (end (if (is Line 2) (result Mover Win)))))
    (metadata (info {(rules "&lt;b id=intruder&gt;Rules")}))`;
  const table = await serve(t, ["odd.game", ...TWO_PEOPLE], { "odd.game": game });
  await table.click("A1");
  await table.played("A1");
  for (const part of ["h1", "#legend", "#why table"]) await table.sees(part, markup);
  await table.sees("#about", "<b id=intruder>Rules");
  assert.equal(await table.page.locator("img, #intruder, parsererror").count(), 0);
});
