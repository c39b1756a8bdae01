// Runs `krida serve` in a folder of its own, and opens its page in headless Chromium.
//
// KRIDA names the program, and CHROMIUM the browser if it is not `chromium` on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";

import { chromium } from "playwright-core";

export const root = resolve(import.meta.dirname, "../..");

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
after(() => browser.close());

/** The test fails if the page throws, breaks its policy, or asks any other server for anything. */
export async function serve(test, words, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "krida-page-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const program = resolve(root, process.env.KRIDA ?? "target/debug/krida");
  const server = spawn(program, ["serve", "--port", "0", "--json", ...words], {
    cwd: folder,
    env: { ...process.env, KRIDA_LUDII: "" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const page = await browser.newPage();
  const faults = [];
  test.after(async () => {
    await page.close();
    server.kill();
    rmSync(folder, { recursive: true });
    assert.deepEqual(faults, []);
  });

  const [line] = await once(createInterface(server.stdout), "line");
  const { url, error } = JSON.parse(line);
  assert.ifError(error);
  page.on("pageerror", (fault) => faults.push(fault.message));
  page.on("console", (said) => /Security Policy/.test(said.text()) && faults.push(said.text()));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  await page.goto(url);
  await page.locator("#board .place").first().waitFor();
  return new Table(page, folder);
}

class Table {
  constructor(page, folder) {
    this.page = page;
    this.folder = folder;
  }

  site(name) {
    return this.page.locator(`#board [title^="${name}:"]`);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async click(...sites) {
    for (const name of sites) await this.site(name).click();
  }

  /** Waits until an element has this text. */
  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor();
  }

  /** Waits until the move that is shown is this one. */
  played(text) {
    return this.sees("#history [aria-current]", text);
  }

  /** The names of the sites that are lit as legal. */
  lit() {
    const names = (buttons) => buttons.map((button) => button.title.split(":")[0]);
    return this.page.locator("#board .target").evaluateAll(names);
  }

  /** Saves as careful editors do: to another file, which is then renamed. */
  edit(name, old, replacement) {
    const path = join(this.folder, name);
    const text = readFileSync(path, "utf8");
    assert.ok(text.includes(old), `${name} lacks ${old}`);
    writeFileSync(`${path}~`, text.replace(old, replacement));
    renameSync(`${path}~`, path);
  }
}
