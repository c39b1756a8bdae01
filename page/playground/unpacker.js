// A worker that makes a module of the engine's text.

import { XzReadableStream } from "xz-decompress";

import { streamOf } from "./packing.js";

onmessage = ({ data }) => {
  const headers = { "Content-Type": "application/wasm" };
  WebAssembly.compileStreaming(new Response(new XzReadableStream(streamOf(data)), { headers }))
    .then((module) => postMessage(module))
    .catch(reportError);
};
