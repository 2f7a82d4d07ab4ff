// Files in and out. A chosen file is held for as long as the page, to send whenever Python asks.

import { randomName, route, visitor } from "./storage.js";

const RETRY_MS = 1500;
const STALL_MS = 20000; // a link can die without closing
const held = new Map();

export const heldFiles = () => [...held.keys()];
export const forgetFiles = () => held.clear();

/** Gives what Python knows the file by. */
export function hold(blob, name, onprogress) {
  const id = randomName();
  held.set(id, { blob, name, onprogress, tries: 0 });
  return { id, name, size: blob.size };
}

export async function upload(id, then) {
  const file = held.get(id);
  if (!file || file.sending) return;
  file.sending = true;
  file.tries++;
  try {
    file.bytes ??= await file.blob.arrayBuffer(); // a copy, since the file may be edited later
  } catch {
    held.delete(id);
    return then();
  }
  const request = new XMLHttpRequest(); // fetch reports no progress
  let stall;
  request.upload.onloadstart = request.upload.onprogress = ({ loaded, total }) => {
    clearTimeout(stall);
    stall = setTimeout(() => request.abort(), STALL_MS * file.tries);
    file.onprogress(loaded / total);
  };
  request.onloadend = () => {
    if (request.status === 413) held.delete(id); // a proxy's limit
    setTimeout(() => then((file.sending = false)), request.status === 204 ? 0 : RETRY_MS);
  };
  request.open("POST", route("upload", { visitor, id, name: file.name }));
  request.send(file.bytes);
}

/** Starts the download, and gives its address. Embedded browsers cannot save a blob: URL. */
export function download({ name, ticket }) {
  const href = route(`download/${ticket}/${encodeURIComponent(name)}`);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  return href;
}
