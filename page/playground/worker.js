// Runs the engine off the page's thread. Its first message is the module, and each other is a question.

import init, { Engine } from "krida-engine";

const BETWEEN_REPORTS_MS = 100;

let lastReport = 0;

/** @type {(done: number, total: number, unit: string) => void} The engine calls it. */
const reportProgress = (done, total, unit) => {
  if (performance.now() - lastReport < BETWEEN_REPORTS_MS) return;
  lastReport = performance.now();
  postMessage({ progress: { done, total, unit } });
};
Object.assign(globalThis, { reportProgress });

/** @type {Promise<Engine> | undefined} */
let engine;

onmessage = async ({ data }) => {
  if (!engine) {
    engine = init({ module_or_path: data }).then(() => new Engine());
    return;
  }
  try {
    const { name, question } = data;
    const isBytes = question instanceof Uint8Array;
    const bytes = isBytes ? question : new TextEncoder().encode(JSON.stringify(question));
    postMessage(JSON.parse((await engine).ask(name, bytes)));
  } catch (fault) {
    postMessage({ crash: String(fault) });
  }
};
