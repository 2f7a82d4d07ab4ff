// Reads what wire.py writes.

const ARRAYS = { uint8: Uint8Array, float32: Float32Array, float64: Float64Array };

/** The bytes are a run of deflated parts, each after its length: the JSON, then large arrays. */
export async function decode(bytes) {
  const lengths = new DataView(bytes.buffer, bytes.byteOffset);
  const inflating = [];
  for (let at = 0; at < bytes.length; ) {
    const end = at + 4 + lengths.getUint32(at, true);
    inflating.push(inflate(bytes.subarray(at + 4, end)));
    at = end;
  }
  const widgets = new Set();
  const view = parse(await Promise.all(inflating), widgets);
  return { ...view, widgets };
}

// By hand, because a Response would wait its turn behind Streamlit's own drawing several times.
async function inflate(bytes) {
  const { readable, writable } = new DecompressionStream("deflate");
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  writer.write(bytes);
  writer.close();
  const chunks = [];
  for (let read; !(read = await reader.read()).done; ) chunks.push(read.value);
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  chunks.reduce((at, chunk) => (whole.set(chunk, at), at + chunk.length), 0);
  return whole.buffer;
}

function parse([json, ...parts], widgets) {
  return revive(JSON.parse(new TextDecoder().decode(json)), parts, widgets);
}

function revive(value, parts, widgets) {
  if (value === null || typeof value !== "object") return value;
  if (value.$array) return rows(new ARRAYS[value.$array](bufferOf(value, parts)), value.shape);
  if (value.$encoded >= 0) return parse(parts.slice(value.$encoded), widgets);
  if (value.widget && value.props) widgets.add(value.widget);
  if (Array.isArray(value)) return value.map((item) => revive(item, parts, widgets));
  for (const key in value) value[key] = revive(value[key], parts, widgets);
  return value;
}

function bufferOf({ part, base64 }, parts) {
  if (base64 === undefined) return parts[part];
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes.buffer;
}

/** An array of two or more dimensions becomes a list of flat rows. */
function rows(flat, shape) {
  if (shape.length < 2) return flat;
  const size = flat.length / shape[0];
  return Array.from({ length: shape[0] }, (_, i) => flat.subarray(i * size, (i + 1) * size));
}

/** The view as it is for one k. */
export function atFrame(value, frame, k) {
  if (value === null || typeof value !== "object" || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map((item) => atFrame(item, frame, k));
  if (value.$byK) return atFrame(value.$byK[frame], frame, k);
  if (value.$firstK) return atFrame(value.$firstK.slice(0, k), frame, k);
  const resolved = {};
  for (const key in value) resolved[key] = atFrame(value[key], frame, k);
  return resolved;
}
