// JSON in the browser's two stores. opening/first.js stands in for one that is denied.

function store(storage) {
  const unstored = new Map(); // what a full store refused lasts as long as the page
  return {
    text: (key) => unstored.get(key) ?? storage.getItem(`knn-lab:${key}`),
    get(key) {
      try {
        return JSON.parse(this.text(key));
      } catch {
        return null; // something else has written here
      }
    },
    set(key, value) {
      unstored.delete(key);
      try {
        storage.setItem(`knn-lab:${key}`, JSON.stringify(value));
      } catch {
        unstored.set(key, JSON.stringify(value));
      }
    },
    remove(key) {
      unstored.delete(key);
      storage.removeItem(`knn-lab:${key}`);
    },
  };
}

export const session = store(sessionStorage); // this tab
export const lasting = store(localStorage); // this browser

export function randomName() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Read once: the socket and the uploads must agree, even if another tab writes its own.
export const visitor = lasting.get("visitor") ?? randomName();
lasting.set("visitor", visitor);

/** The address of one of the app's own routes, under whatever path the app is served. */
export function route(path, query = {}) {
  const url = new URL(`lab/${path}`, location.href);
  url.search = new URLSearchParams(query);
  return url.href;
}
