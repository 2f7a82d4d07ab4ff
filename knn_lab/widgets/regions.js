// The outlines of a map's regions, without the stairs of its cells.
//
// Each boundary is pulled taut like a thread, but no corner moves as far as the centre of a cell.
// So every cell's centre keeps the class that Python gave it.

const ROUNDS = 40;
const REACH = 0.45; // cells that a corner may move
const SMALL_REACH = 0.15; // at a lone cell or a tip, which would otherwise shrink out of sight

/** Each class's closed loops, as lists of corners, and where those are: in cells, from the first. */
export function smoothOutlines(cells, columns) {
  const [rows, width] = [cells.length / columns, columns + 1];
  const reach = new Float32Array(width * (rows + 1)).fill(REACH);
  const sides = new Map(); // for each class: from a corner to the next ones, with the class on the left
  const joined = new Map(); // for each corner: its neighbours along boundaries between classes
  const add = (map, key, value) => map.get(key)?.push(value) ?? map.set(key, [value]);
  const side = (label, other, from, to) => {
    if (other === label) return 0;
    if (!sides.has(label)) sides.set(label, new Map());
    add(sides.get(label), from, to);
    if (other >= 0) add(joined, from, to);
    return 1;
  };
  for (let y = 0, i = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++, i++) {
      const label = cells[i];
      const low = i + y;
      const high = low + width;
      const open =
        side(label, y > 0 ? cells[i - columns] : -1, low, low + 1) +
        side(label, x < columns - 1 ? cells[i + 1] : -1, low + 1, high + 1) +
        side(label, y < rows - 1 ? cells[i + columns] : -1, high + 1, high) +
        side(label, x > 0 ? cells[i - 1] : -1, high, low);
      if (open > 2) reach[low] = reach[low + 1] = reach[high] = reach[high + 1] = SMALL_REACH;
    }
  }
  const loops = new Map([...sides].map(([label, next]) => [label, closedLoops(next)]));
  return { loops, ...pulledTaut(joined, reach, width) };
}

function closedLoops(next) {
  const loops = [];
  for (const [start, ends] of next) {
    while (ends.length) {
      const loop = [start];
      for (let corner = ends.pop(); corner !== start; corner = next.get(corner).pop()) loop.push(corner);
      loops.push(loop);
    }
  }
  return loops;
}

/** Corners stay where three regions meet, and on the frame. */
function pulledTaut(joined, reach, width) {
  const [dx, dy] = [new Float32Array(reach.length), new Float32Array(reach.length)];
  const free = [];
  for (const [corner, [a, b, third]] of joined) {
    if (b === undefined || third !== undefined) continue;
    const bendX = (a % width) + (b % width) - 2 * (corner % width);
    free.push({ corner, a, b, bendX, bendY: (a + b - 2 * corner - bendX) / width, most: reach[corner] });
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const { corner, a, b, bendX, bendY, most } of free) {
      dx[corner] = Math.max(-most, Math.min(most, (bendX + dx[a] + dx[b]) / 2));
      dy[corner] = Math.max(-most, Math.min(most, (bendY + dy[a] + dy[b]) / 2));
    }
  }
  return { x: (corner) => (corner % width) + dx[corner], y: (corner) => Math.floor(corner / width) + dy[corner] };
}
