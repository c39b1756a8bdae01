// Bytes as compressed text, for links and for the engine within the page.

/**
 * gzip has a checksum, so damage shows.
 *
 * @param {string} text
 */
export async function pack(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} packed
 * @param {number} most How many bytes it may come to.
 */
export async function unpack(packed, most) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > most) throw new RangeError("it is too large");
      controller.enqueue(chunk);
    },
  });
  const stream = streamOf(packed).pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream.pipeThrough(limit)).arrayBuffer();
}

/** @param {string} base64 */
export function streamOf(base64) {
  const letters = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  return /** @type {ReadableStream<Uint8Array<ArrayBuffer>>} */ (new Response(bytes).body);
}
