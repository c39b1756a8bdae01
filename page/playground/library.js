// The user's own copy of Ludii's files, which this browser keeps so that a jar is opened only once.

/** @import {Library} from "./drafts.js" */

const STORE = "library";

/** @returns {Promise<Library | undefined>} */
export function keptLibrary() {
  return withStore("readonly", (store) => store.get("ludii")).catch(() => undefined);
}

/** @param {Library} library */
export function keepLibrary(library) {
  return withStore("readwrite", (store) => store.put(library, "ludii"));
}

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} use
 */
async function withStore(mode, use) {
  const opening = indexedDB.open("krida");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await outcome(opening);
  return outcome(use(database.transaction(STORE, mode).objectStore(STORE)));
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
