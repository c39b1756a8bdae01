// Opens the page in headless Chromium: from `krida serve` in a folder of its own, or the playground.
//
// KRIDA names the program, and CHROMIUM the browser if it is not `chromium` on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const root = resolve(import.meta.dirname, "../..");

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
after(() => browser.close());

export const program = resolve(root, process.env.KRIDA ?? "target/debug/krida");

/** A plain server of the one file that `build.js` makes. */
const host = createServer((request, response) => {
  response.writeHead(request.url === "/" ? 200 : 404, { "Content-Type": "text/html" });
  response.end(request.url === "/" ? readFileSync(join(root, "page/dist/index.html")) : "");
});
await once(host.listen(0, "127.0.0.1"), "listening");
after(() => host.close());

/** Opens the playground in a fresh profile. The test fails if it throws, or asks for anything but itself. */
export async function playground(test, url = `http://127.0.0.1:${host.address().port}/`, options) {
  const profile = await browser.newContext(options);
  const [page, faults] = [await profile.newPage(), []];
  test.after(async () => {
    await profile.close();
    assert.deepEqual(faults, []);
  });
  const isOwn = (address) => address.startsWith("blob:") || address === url.split("#")[0];
  profile.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
  page.on("pageerror", (fault) => faults.push(fault.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on("console", (said) => /Security Policy/.test(said.text()) && faults.push(said.text()));
  await page.goto(url);
  await page.locator("#board .place").first().waitFor();
  return new Workbench(page);
}

/** The test fails if the page throws, breaks its policy, or asks any other server for anything. */
export async function serve(test, words, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "krida-page-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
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

  async drag(from, to) {
    await this.site(from).hover();
    await this.page.mouse.down();
    const { x, y, width, height } = await this.site(to).boundingBox();
    await this.page.mouse.move(x + width / 2, y + height / 2, { steps: 4 });
    await this.page.mouse.up();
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

  /** What axe finds wrong. It works in many steps, so it counts only if the page stood still. */
  async barriers() {
    await this.page.evaluate(axe.source);
    const audit = async () => {
      let hasChanged = false;
      const observer = new MutationObserver(() => (hasChanged = true));
      observer.observe(document, { subtree: true, childList: true, attributes: true });
      const [{ value, reason }] = await Promise.allSettled([globalThis.axe.run()]);
      observer.disconnect();
      if (hasChanged) return null;
      if (reason) throw reason;
      return value.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    };
    for (let attempt = 0; attempt < 20; attempt++) {
      const found = await this.page.evaluate(audit);
      if (found) return found;
    }
    assert.fail("the page keeps changing");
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

class Workbench extends Table {
  get editor() {
    return this.page.getByRole("textbox", { name: "The description" });
  }

  async open(game, title) {
    await this.page.getByLabel("Games", { exact: true }).first().selectOption(game);
    await this.button("Open").click();
    await this.page.getByRole("heading", { name: title, exact: true }).waitFor();
  }

  openFiles(files) {
    const file = ([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) });
    return this.page.locator("#picker").setInputFiles(Object.entries(files).map(file));
  }

  /** Replaces all of the file that is shown. */
  async write(text) {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  async study(tool, fields = {}) {
    await this.button("Study").click();
    await this.page.getByLabel("Tool").selectOption(tool);
    for (const [name, value] of Object.entries(fields)) {
      const field = this.page.locator(`#study [name=${name}]`);
      await (typeof value === "number" ? field.fill(String(value)) : field.selectOption(value));
    }
    await this.button("Run").click();
  }

  async link() {
    await this.button("Share a link").click();
    const link = await this.page.getByLabel("The link", { exact: true }).inputValue();
    await this.button("Done").click();
    return link;
  }

  /** Presses a button that saves a file. */
  async saved(button) {
    const download = this.page.waitForEvent("download");
    await this.button(button).click();
    return readFileSync(await (await download).path(), "utf8");
  }

  /** What stands on each site. */
  position() {
    return this.page.locator("#board .place").evaluateAll((all) => all.map((it) => it.title));
  }
}
