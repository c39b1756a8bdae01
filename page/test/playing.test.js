import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import { serve } from "./harness.js";

const TWO_PEOPLE = ["--agent", "human"];

test("the computer answers, and the game can be stepped through and reloaded", async (t) => {
  const table = await serve(t, ["tic-tac-toe"]);
  await table.click("B2");
  await table.page.locator("#move-2").waitFor();
  await table.button("To the start").click();
  await table.page.locator('#board [title="B2: empty"]').waitFor();
  await table.page.keyboard.press("]");
  await table.played("B2");
  await table.page.reload();
  await table.played("B2");
  await table.button("Play on from here").click();
  await table.page.locator("#move-2[aria-current]").waitFor();
});

test("a refused move shows the condition that rules it out", async (t) => {
  const table = await serve(t, ["chess", ...TWO_PEOPLE, "--moves", "E2-E4 F7-F6 D1-H5"]);
  await table.click("A7", "A6");
  await table.sees("#standing", "A7-A6 is not legal");
  await table.sees("#why mark", "(is Threatened");
});

test("the keyboard plays a promotion, and a typed move", async (t) => {
  const position =
    '(place "King1" coord:"A1") (place "Pawn1" coord:"B7") (place "King2" coord:"H5")';
  const table = await serve(t, ["chess", ...TWO_PEOPLE, "--position", position]);
  const up = Array(6).fill("ArrowUp");
  for (const key of ["Tab", "ArrowRight", ...up, "Enter", "ArrowUp", "Enter", "Tab", "Enter"]) {
    await table.page.keyboard.press(key);
  }
  await table.played("B7-B8=Rook");
  await table.page.locator('#board [title^="B8: Rook"]:focus').waitFor();
  await table.page.getByLabel("A move", { exact: true }).fill("h5 h4");
  await table.page.keyboard.press("Enter");
  await table.played("H5-H4");
});

test("a piece is dropped from a hand", async (t) => {
  const table = await serve(t, ["chaturanga-14x14", ...TWO_PEOPLE]);
  await table.page.getByTitle("2 × Elephant, Player 1").click();
  assert.equal((await table.lit()).length, 98);
  await table.click("C3");
  await table.played("Elephant@C3");
});

test("a mill takes a man", async (t) => {
  const table = await serve(t, ["nine-mens-morris", ...TWO_PEOPLE, "--moves", "A1 B2 D1 D2"]);
  await table.click("G1");
  await table.played("Man@G1");
  await table.click("B2");
  await table.played("xB2");
});

test("a swap and a pass have buttons", async (t) => {
  const hex = await serve(t, ["hex", ...TWO_PEOPLE, "--moves", "A1"]);
  await hex.button("swap").click();
  await hex.played("swap");
  const go = await serve(t, ["go", ...TWO_PEOPLE]);
  await go.button("pass").click();
  await go.played("pass");
});

test("options, rulesets and seats are chosen on the page", async (t) => {
  const table = await serve(t, ["caturvimsati", ...TWO_PEOPLE]);
  await table.page.getByLabel("Ruleset").selectOption("Summary");
  await table.site("L3").waitFor();
  await table.page.getByRole("combobox", { name: "Board" }).selectOption("3x8");
  await table.site("L3").waitFor({ state: "detached" });
  await table.page.getByRole("combobox", { name: "Player 1" }).selectOption("random");
  await table.page.locator("#move-1").waitFor();
});

test("the page is accessible, and fits a narrow screen", async (t) => {
  const moves = ["--moves", "King@G1 King@H14"];
  const { page } = await serve(t, ["chaturanga-14x14", ...TWO_PEOPLE, ...moves]);
  await page.evaluate(axe.source);
  for (const width of [1280, 360]) {
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await page.evaluate("axe.run()");
    const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    assert.deepEqual(faults, []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }
});
