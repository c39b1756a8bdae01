import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { root, serve } from "./harness.js";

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

/** Makes the first legal move that there is, by clicks alone. */
async function clickAnyMove({ page }) {
  const before = await page.locator("#history li").count();
  const [origin, target] = [page.locator(".origin"), page.locator("#board .target")];
  if ((await target.count()) === 0 && (await origin.count()) > 0) await origin.first().click();
  await target.or(page.locator("#offers button")).first().click();
  await page.locator(`#move-${before + 1}[aria-current]`).waitFor();
}

test("Ur is played with its dice in view", async (t) => {
  const table = await serve(t, ["royal-game-of-ur", ...TWO_PEOPLE, "--seed", "1"]);
  assert.equal(await table.page.locator("#dice > [role=img]").count(), 4);
  await table.sees("#legend", "Player 2's way");
  for (let move = 0; move < 8; move++) await clickAnyMove(table);
  await table.sees("#why .verdict", /threw \d/);
});

test("Oware is sown with one click", async (t) => {
  const table = await serve(t, ["oware", ...TWO_PEOPLE]);
  await table.click("G1");
  await table.sees("#why .verdict", "Player 1 sowed 4 seeds from G1.");
  await table.page.locator('#board [title^="D2: 5 × Seed"]').waitFor();
});

test("edges are clicked, and so are the ways that a large piece may lie", async (t) => {
  const game = (equipment, to) =>
    `(game "G" (players 2) (equipment {(board (square 3)) ${equipment}})
      (rules (play (move Add ${to})) (end (if (no Moves Next) (result Mover Win)))))`;
  const open = (text) => serve(t, ["g.game", ...TWO_PEOPLE], { "g.game": text });
  const edges = await open(game("", "(to Edge (sites Empty Edge))"));
  await edges.click("Edge5");
  await edges.played("Edge5");
  const bars = await open(game('(tile "Bar" Each {F})', "(to (sites Empty))"));
  await bars.click("A1");
  await bars.button("A1 covering A1 B1").hover();
  await bars.page.locator('.covered[title^="B1:"]').waitFor();
  await bars.button("A1 covering A1 B1").click();
  await bars.played("A1#2");
});

test("people at one screen each ask for their own view", async (t) => {
  const spies = { "spies.game": readFileSync(`${root}/tests/fixtures/spies.game`, "utf8") };
  const table = await serve(t, ["spies.game", ...TWO_PEOPLE], spies);
  await table.button("Show player 1's view").click();
  await table.page.getByTitle("3 × Spy, Player 1").click();
  await table.click("A1");
  await table.played("?@A1");
  await table.button("Show player 2's view").click();
  await table.page.getByTitle("3 × Spy, Player 2").waitFor();
  await table.page.getByTitle("A1: ? × Hidden piece, Player 1").waitFor();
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
  const table = await serve(t, ["chaturanga-14x14", ...TWO_PEOPLE, ...moves]);
  const { page } = table;
  for (const width of [1280, 360]) {
    await page.setViewportSize({ width, height: 800 });
    assert.deepEqual(await table.barriers(), []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }
});

test("a piece is dragged, and goes back if it may not go there", async (t) => {
  const table = await serve(t, ["chess", ...TWO_PEOPLE]);
  await table.drag("E2", "E5");
  await table.sees("#standing", "E2-E5 is not legal");
  assert.equal(await table.page.locator(".dragged").count(), 0);
  await table.drag("E2", "E4");
  await table.played("E2-E4");
  await table.drag("D7", "D5");
  await table.played("D7-D5");
});

test("a capture slides one piece and fades the other", async (t) => {
  const table = await serve(t, ["chess", ...TWO_PEOPLE, "--moves", "E2-E4 D7-D5"]);
  await table.page.evaluate(() => {
    const { animate } = Element.prototype;
    window.animated = [];
    Element.prototype.animate = function (frames, timing) {
      window.animated.push([this.dataset.site ?? "taken", ...Object.keys(frames)].join(" "));
      return animate.call(this, frames, timing);
    };
  });
  await table.click("E4", "D5");
  await table.played("E4-D5");
  assert.deepEqual(await table.page.evaluate("animated"), ["35 translate", "taken opacity"]);
});

test("a new game asks first, and the end says who won and why", async (t) => {
  const table = await serve(t, ["tic-tac-toe", ...TWO_PEOPLE, "--moves", "A1 B1 A2 B2"]);
  await table.button("New game").click();
  await table.button("Keep playing").click();
  await table.click("A3");
  await table.sees("#verdict", "Player 1 won, because they made a line of 3.");
  await table.button("Play again").click();
  await table.click("B2");
  await table.button("New game").click();
  await table.button("Drop it").click();
  await table.page.locator('#board [title="B2: empty"]').waitFor();
});
