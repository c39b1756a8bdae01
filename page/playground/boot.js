// Runs before all else, so that the engine is unpacked while the rest of the page is set up.

const script = new Blob([WORKER_SOURCE], { type: "text/javascript" });
const unpacker = new Worker(URL.createObjectURL(script));

const send = () => unpacker.postMessage(document.getElementById("engine")?.textContent);
document.addEventListener("readystatechange", send, { once: true });

window.engineModule = new Promise((resolve, reject) => {
  unpacker.onmessage = ({ data }) => resolve(data);
  unpacker.onerror = ({ message }) => reject(new Error(`The engine cannot start: ${message}`));
}).finally(() => unpacker.terminate());
