// What `build.js` supplies.

/** The bindings of `page/engine`. */
declare module "krida-engine" {
  export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export class Engine {
    ask(name: string, question: Uint8Array): string;
  }
}

/** The script's worker, bundled. */
declare const WORKER_SOURCE: string;

/** From `boot.js`. */
declare var engineModule: Promise<WebAssembly.Module>;
