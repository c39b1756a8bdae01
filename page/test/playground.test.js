import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { playground, program, root } from "./harness.js";

const fixture = (name) => readFileSync(join(root, "tests/fixtures", name), "utf8");

const VARIANT = `(extends "tic-tac-toe" "Wide ☖"
    (replace (board) (board (sqare 4)))
)
(evidence "A hunch"
    (claim "The first move wins nothing" (legal "A1 B1"))
    (claim "Nobody can fill a corner" (always (is Empty 0)))
)`;

function folder(t) {
  const path = mkdtempSync(join(tmpdir(), "krida-playground-"));
  t.after(() => rmSync(path, { recursive: true }));
  return path;
}

test("a variant is written, mended, played, verified, and shared by link and by file", async (t) => {
  const bench = await playground(t);
  const { page } = bench;
  await bench.button("New variant…").click();
  await page.keyboard.press("Enter");
  await bench.sees("h1", "My variant");
  await bench.write(VARIANT);
  await bench.sees(".cm-lintRange-error", /^sqare$/);
  await bench.sees("#errors", "the last good version is still in play");

  await page.getByRole("button", { name: "Line 2" }).click();
  await page.keyboard.insertText("square");
  await bench.sees("#findings", "No mistakes were found");
  await bench.click("B2");
  await page.locator("#move-2[aria-current]").waitFor();
  const [position, link] = [await bench.position(), await bench.link()];
  assert.equal(position.length, 16);

  const friend = await playground(t, link);
  await friend.sees("h1", "Wide ☖");
  assert.deepEqual(await friend.position(), position);

  const path = join(folder(t), "saved.html");
  writeFileSync(path, await bench.saved("Save as one file"));
  const offline = await playground(t, pathToFileURL(path).href, { offline: true });
  assert.deepEqual(await offline.position(), position);
  await offline.page.locator("#board .target").first().click();
  await offline.page.locator("#move-4[aria-current]").waitFor();

  await bench.study("verify");
  await bench.sees("#report", "This reading contradicts the evidence");
  await bench.button("Show on the board").click();
  await bench.button("Drop it").click();
  await page.locator("#move-1[aria-current]", { hasText: "A1" }).waitFor();
});

test("the board follows an edit, and a move lights its rule", async (t) => {
  const bench = await playground(t);
  const text = readFileSync(join(root, "games/caturvimsati.game"), "utf8");
  await bench.page.getByRole("combobox", { name: "Player 2" }).selectOption("human");
  await bench.click("A1", "A2");
  await bench.sees(".lit", "move");
  const lit = (await bench.page.locator(".lit").allTextContents()).join("");
  assert.equal(lit, /\(move Step Orthogonal.*\)(?=\)\n)/.exec(text)[0]);
  await bench.write(text.replace("(move Step Orthogonal", "(move Step All"));
  await bench.sees("#why mark", "(move Step All");
  await bench.page.reload();
  await bench.played("A1-A2");
  await bench.click("H3");
  assert.deepEqual(await bench.lit(), ["G2", "H2"]);
});

test("the editor completes, explains and lays out", async (t) => {
  const bench = await playground(t);
  await bench.write(
    '(game   "G" (players 2) (equipment {(board (square 3))}) (rules (play (move Pass)) (end (if ',
  );
  await bench.page.keyboard.type("(Fu");
  await bench.page.getByRole("option", { name: "is Full" }).click();
  await bench.editor.press("ControlOrMeta+End");
  await bench.page.keyboard.insertText(" (result Mover Win)))))");
  await bench.page.locator(".token-ludeme", { hasText: "square" }).hover();
  await bench.sees(".cm-tooltip", "(square");
  await bench.button("Format").click();
  await bench.sees(".cm-line", /^\(game "G"$/);
  assert.match(await bench.saved("Save"), /\n {4}\(players 2\)\n[^]*\(if \(is Full\) \(result/);
});

test("one seed gives the same statistics as in the program", async (t) => {
  const bench = await playground(t);
  for (const [game, title, agent, games] of [
    ["chess", "Chess", "random", 300],
    ["backgammon", "Backgammon", "random", 100],
    ["dominoes", "Dominoes", "auto:1", 4],
    ["connect-four", "Connect Four", "uct:100", 10],
    ["caturvimsati", "Caturvimsati", "alphabeta:2", 10],
    ["reversi", "Reversi", "auto:1", 2],
  ]) {
    await bench.open(game, new RegExp(title));
    await bench.study("simulate", { games, agent, seed: 7 });
    const words = `simulate ${game} --games ${games} --agent ${agent} --seed 7 --json`.split(" ");
    const expected = JSON.parse(execFileSync(program, words, { encoding: "utf8" }));
    assert.deepEqual(JSON.parse(await bench.saved("Save JSON")), expected);
  }
});

test("a study shows its progress and is stopped, and the next has its report", async (t) => {
  const bench = await playground(t);
  await bench.study("simulate", { games: 1e9 });
  await bench.sees("#count", /[1-9].* of 1,000,000,000 games/);
  await bench.button("Stop").click();
  await bench.sees("#report", "It was stopped");
  await bench.study("compare", { games: 20, with: "rulesets" });
  await bench.page.frameLocator("#report iframe").getByText("Quotation").first().waitFor();
  await bench.open("tic-tac-toe", "Tic-Tac-Toe");
  await bench.study("solve");
  await bench.sees("#report", "With best play it is a draw");
  await bench.button("Show on the board").click();
  await bench.button("To the end").click();
  await bench.sees("#verdict", "It is a draw, because the board was full.");
});

test("a counterexample brings its own position and throws", async (t) => {
  const bench = await playground(t);
  await bench.open("backgammon", "Backgammon");
  const evidence = `(define "Lone" (place #1 coord:#2 count:2)) (evidence "E" (claim "C"
    (given position:{("Lone" "Checker1" "A1") ("Lone" "Checker2" "A2")} mover:P2 (illegal "[2,1] A2-C2"))))`;
  await bench.openFiles({ "any.evidence": evidence });
  await bench.button("backgammon.evidence").waitFor();
  await bench.study("verify");
  await bench.button("Show on the board").click();
  await bench.played("A2-C2");
  await bench.sees("#why .verdict", "Player 2 threw 2 and 1");
  assert.equal((await bench.position()).filter((it) => !it.endsWith("empty")).length, 3);
});

test("files open however they were saved, with their bases, and a draft is never lost", async (t) => {
  const bench = await playground(t);
  const variant = '\ufeff(extends "three.game" "Café")\r\n';
  await bench.openFiles({
    "three.game": fixture("three.game"),
    "mine.game": Buffer.from(variant, "utf16le"),
  });
  await bench.sees("h1", "Café");
  await bench.write('(extends "three.game" "Edited")');
  await bench.sees("h1", "Edited");
  await bench.open("hex", "Hex");
  await bench.page.reload();
  await bench.sees("h1", "Hex");
  await bench.page
    .locator("#games option", { hasText: "mine.game" })
    .waitFor({ state: "attached" });
  await bench.open({ index: 0 }, "Edited");
  await bench.button("Delete").click();
  await bench.button("Delete it").click();
  await bench.sees("h1", "Caturvimsati");
});

test("a jar gives its library, which a saved page keeps and a link does not", async (t) => {
  const [bench, path] = [await playground(t), folder(t)];
  await bench.openFiles({
    "Ludii.jar": readFileSync(join(root, "page/test/fixtures/library.jar")),
  });
  await bench.sees("#notices", "1 of Ludii's games");
  await bench.page.reload();
  await bench.open("ludii:Three", "Three in a row");
  writeFileSync(join(path, "three.html"), await bench.saved("Save as one file"));
  const offline = await playground(t, pathToFileURL(join(path, "three.html")).href);
  await offline.sees("h1", "Three in a row");
  await offline.page.evaluate((hash) => (location.hash = hash), new URL(await bench.link()).hash);
  await offline.sees("#failure", /no define Row.*drop it on the page/);
});

test("a link of version 1 opens", async (t) => {
  const bench = await playground(t);
  await bench.page.evaluate(
    (hash) => (location.hash = hash),
    readFileSync(join(root, "page/test/fixtures/link-v1.txt"), "utf8").trim(),
  );
  await bench.sees("h1", "Spies");
  await bench.page.locator("#move-2[aria-current]").waitFor();
});

test("a damaged link says so, and leaves the draft", async (t) => {
  const bench = await playground(t);
  await bench.write('(extends "hex" "Mine")');
  await bench.sees("h1", "Mine");
  const link = await bench.link();
  const packed = (data) => `${link.split("#")[0]}#game=${gzipSync(data).toString("base64url")}`;
  for (const [damaged, message] of [
    [link.slice(0, -9), "The link is damaged"],
    [packed('{"version": 1, "files": [null]}'), "it does not hold a game"],
    [packed(" ".repeat(9 << 20)), "The link is damaged"],
    [packed('{"version": 2}'), "a later version"],
  ]) {
    await bench.page.goto("about:blank");
    await bench.page.goto(damaged);
    await bench.sees("#failure", message);
    await bench.sees("h1", "Mine");
  }
});

test("a stranger's text stays text, in the page, its reports and a saved page", async (t) => {
  const markup = "</script><img src=x onerror=alert(1)><b id=intruder>";
  const text = `(extends "tic-tac-toe" "${markup}") (evidence "${markup}" (claim "${markup}" (holds False)))`;
  const [bench, path] = [await playground(t), join(folder(t), "odd.html")];
  await bench.openFiles({ "<b id=intruder>.game": text });
  await bench.sees("h1", markup);
  await bench.study("verify");
  await bench.sees("#report li", markup);
  writeFileSync(path, await bench.saved("Save as one file"));
  const offline = await playground(t, pathToFileURL(path).href);
  await offline.sees("h1", markup);
  for (const { page } of [bench, offline])
    assert.equal(await page.locator("img[src=x], #intruder").count(), 0);
});

test("rules that loop or are too large give a message, and the page goes on", async (t) => {
  const bench = await playground(t);
  await bench.write('(extends "tic-tac-toe" "Mine" (replace (board) (board (square 9999))))');
  await bench.sees("#findings .error", /too many|too large|at most|limit/);
  await bench.write('(extends "tic-tac-toe" "Mine" (replace (move Add) (while True (move Pass))))');
  await bench.sees("#alerts", /do not load|failed|took over/);
  await bench.write('(extends "tic-tac-toe" "Well again")');
  await bench.sees("h1", "Well again");
  await bench.click("B2");
  await bench.page.locator("#move-2").waitFor();
});

test("it is accessible, and a finger plays on a phone", async (t) => {
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
  const bench = await playground(t, undefined, phone);
  const { page } = bench;
  await bench.site("A1").tap();
  await bench.site("A2").tap();
  await page.locator("#move-2").waitFor();
  for (const [width, panel] of [
    [360, "Rules"],
    [1280, "Rules"],
    [360, "Study"],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    await bench.button(panel).click();
    assert.deepEqual(await bench.barriers(), []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }
});
