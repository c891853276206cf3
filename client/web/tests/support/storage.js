// All that a browser keeps for a server, as JSON. Both functions run in a page of that server.

export async function readStorage() {
  const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await answer(indexedDB.open("antfront"));
  const store = database.transaction("pieces").objectStore("pieces");
  const encode = (piece) => ({
    ...piece,
    bytes: btoa(Array.from(piece.bytes, (it) => String.fromCharCode(it)).join("")),
  });
  const pieces = (await answer(store.getAll())).map(encode);
  return {
    localStorage: { ...localStorage },
    indexedDB: { version: database.version, keyPath: store.keyPath, pieces },
  };
}

/** Each text is dated now, so that no seat has expired. */
export async function writeStorage({ localStorage: texts, indexedDB: { version, keyPath, pieces } }) {
  for (const [key, text] of Object.entries(texts))
    localStorage.setItem(key, text.replace(/^\{"written":\d+/, `{"written":${Date.now()}`));
  const opening = indexedDB.open("antfront", version);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("pieces", { keyPath });
    for (const piece of pieces)
      store.put({ ...piece, bytes: Uint8Array.from(atob(piece.bytes), (it) => it.charCodeAt(0)) });
  };
  await new Promise((resolve) => (opening.onsuccess = resolve));
  opening.result.close();
}
