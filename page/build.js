// Builds the playground into `dist/`: one page, with the engine, the scripts and the styles within it.

import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

import { buildSync } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
/** Vectors make the code smaller, and a page that is published should not name its builder's home. */
const FLAGS = ["-Ctarget-feature=+simd128", `--remap-path-prefix=${homedir()}=~`];
const STYLES = ["src/page.css", "src/board.css", "src/panels.css", "playground/workbench.css"];

process.chdir(import.meta.dirname);
const built = resolve("..", process.env.CARGO_TARGET_DIR ?? "target");
const bindings = join(built, "bindings");

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

/** @param {string[]} words */
const cargo = (...words) => execFileSync("cargo", words, { cwd: "..", stdio: "inherit" });

function buildEngine() {
  // Where there is no rustup, cargo says whether the target is missing.
  spawnSync("rustup", ["target", "add", TARGET], { stdio: "ignore" });
  const target = [
    `--target=${TARGET}`,
    `--config=target.${TARGET}.rustflags=${JSON.stringify(FLAGS)}`,
  ];
  cargo("build", "--locked", "--package=krida-playground", "--profile=web", ...target);
  const module = join(built, TARGET, "web/krida_playground.wasm");
  cargo("run", "--locked", "--package=krida-bind", "--profile=tool", "--", module, bindings);
  return readFileSync(join(bindings, "engine.wasm.xz"));
}

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} [options]
 */
function bundle(entry, options) {
  const common = { bundle: true, minify: true, legalComments: /** @type {const} */ ("eof") };
  return buildSync({ entryPoints: [entry], ...common, ...options, write: false }).outputFiles[0]
    .text;
}

/**
 * @param {string} entry
 * @param {string} worker Its text stands in for `WORKER_SOURCE`.
 */
function bundleWithWorker(entry, worker) {
  const source = bundle(worker, { alias: { "krida-engine": join(bindings, "engine.js") } });
  return bundle(entry, { define: { WORKER_SOURCE: JSON.stringify(source) } });
}

/** @param {string} script */
const allowed = (script) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`;

/** The page of `serve`, with the workbench, and with no way to make a request. */
function buildPage(/** @type {Buffer} */ engine) {
  const boot = bundleWithWorker("playground/boot.js", "playground/unpacker.js");
  const script = bundleWithWorker("playground/main.js", "playground/worker.js");
  const policy = [
    "default-src 'none'",
    `script-src ${allowed(boot)} ${allowed(script)} 'wasm-unsafe-eval'`,
    "style-src 'unsafe-inline'",
    "img-src data:",
    "worker-src blob:",
    "frame-src blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const head = `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" />
    <script>${boot}</script>
    <link rel="icon" href="data:image/svg+xml,${encodeURIComponent(read("src/icon.svg"))}" />
    <style>${STYLES.map((path) => bundle(path)).join("")}</style>`;
  const foot = `<!-- The editor is CodeMirror.\n\n${read("node_modules/@codemirror/view/LICENSE")}-->
    <script type="application/json" id="saved"></script>
    <script type="application/octet-stream" id="engine">${engine.toString("base64")}</script>
    <script type="module">${script}</script>`;
  // Functions, since a `$` in a text would be read as a pattern.
  return read("src/index.html")
    .replace(/<link[^]*<\/script>/, () => head)
    .replace("</main>", (end) => read("playground/workbench.html") + end)
    .replace("</body>", (end) => foot + end);
}

const engine = buildEngine();
mkdirSync("dist", { recursive: true });
writeFileSync("dist/index.html.new", buildPage(engine));
renameSync("dist/index.html.new", "dist/index.html");
console.log(
  `${resolve("dist")} has the playground. Its engine is ${engine.length.toLocaleString("en")} bytes, compressed.`,
);
