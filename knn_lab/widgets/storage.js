// JSON in the browser's two stores. Where one is denied or full, values last as long as the page.

function store(kind) {
  const unstored = new Map();
  const attempt = (work) => {
    try {
      work(window[kind]);
      return true;
    } catch {
      return false;
    }
  };
  return {
    text(key) {
      let text = unstored.get(key);
      attempt((storage) => (text ??= storage.getItem(`knn-lab:${key}`)));
      return text ?? null;
    },
    get(key) {
      return JSON.parse(this.text(key));
    },
    set(key, value) {
      const text = JSON.stringify(value);
      if (attempt((storage) => storage.setItem(`knn-lab:${key}`, text))) unstored.delete(key);
      else unstored.set(key, text);
    },
    remove(key) {
      unstored.delete(key);
      attempt((storage) => storage.removeItem(`knn-lab:${key}`));
    },
  };
}

export const session = store("sessionStorage"); // this tab
export const lasting = store("localStorage"); // this browser

export function randomName() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function visitorToken() {
  if (!lasting.get("visitor")) lasting.set("visitor", randomName());
  return lasting.get("visitor");
}

/** The address of one of the app's own routes, under whatever path the app is served. */
export function route(path, query = {}) {
  const url = new URL(`lab/${path}`, location.href);
  url.search = new URLSearchParams(query);
  return url.href;
}
