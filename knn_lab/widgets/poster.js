// Each picture in view on a canvas of its own, under the page's title and over its settings.

import { CONTROLS, trace } from "./tracing.js";

const SCALE = 3;
const MOST_PIXELS = 16e6; // an iPhone's largest canvas
const [MARGIN, GAP, LEAST_WIDTH] = [16, 8, 340];
const PICTURES = ".plot, .plotly-figure, .matrix, .digit-picture, .bits";

export async function posters(board, title) {
  const { root } = board;
  const sharp = new Map();
  for (const element of root.querySelectorAll(".plot, .plotly-figure")) {
    if (element.offsetWidth) sharp.set(element, await element.widget.snapshot(SCALE));
  }
  const captions = [[settings(board), 13, 1], [[`KNN Lab · ${address(board)}`], 11, 0.7]];
  return withSharpDigits(board, () => pictures(root).map((blocks) => poster(root, blocks, sharp, title, captions)));
}

/** The main picture, then each card or lone picture beside and under it. Each is a list of elements. */
function pictures(root) {
  const others = [...root.querySelectorAll(`:is(.results, .more) :is(${PICTURES})`)].map((element) => {
    const whole = element.closest(".card, .tiles, .scrolls") ?? element;
    return whole.closest(".card") ?? whole;
  });
  const withLegend = (element) => [element, element.nextElementSibling].filter((each, i) => !i || each?.matches(".legend"));
  const opened = (block) => (block.matches(".scrolls, .card") ? [...block.children].flatMap(opened) : [block]);
  return [[...root.querySelector(":scope > .picture").children], ...[...new Set(others)].map(withLegend)]
    .map((blocks) => blocks.flatMap(opened).filter((block) => block.offsetHeight && !block.matches(CONTROLS)))
    .filter((blocks) => blocks.length);
}

function settings({ root, view }) {
  const { k, w, p } = root.dataset;
  const said = view.hasK ? [`k = ${k}`, `w = ${w}`, `p = ${p.replace("inf", "∞")}`] : [];
  const colon = root.lang === "en" ? ": " : "：";
  for (const control of root.querySelectorAll(":is(.top, .sliders, .controls) :is(.slider, .field, .experiments)")) {
    if (["k", "w", "p"].includes(control.widget?.props.setting)) continue;
    const name = control.querySelector(":scope > span, .name")?.textContent;
    const chosen = control.querySelector(".value, [aria-pressed=true], option:checked");
    const value = chosen?.textContent ?? control.querySelector("input")?.value;
    if (value) said.push(name ? name + colon + value : value);
  }
  return said;
}

function address({ visit }) {
  const { pathname, search } = new URL(visit.url);
  return decodeURI(pathname + search);
}

/** Digits are drawn for the screen's density, so they are drawn again as if for a finer screen. */
function withSharpDigits(board, work) {
  const coarse = [...board.root.querySelectorAll(":is(.digit-picture, .digit-pad) canvas")].filter((canvas) => canvas.width < SCALE * canvas.clientWidth);
  if (!coarse.length) return work();
  const repaint = () => {
    for (const canvas of coarse) canvas.closest(".digit-picture, .digit-pad").widget.content = null;
    board.paint();
  };
  const finer = Math.max(...coarse.map((canvas) => (SCALE * canvas.clientWidth) / canvas.width));
  const real = Object.getOwnPropertyDescriptor(window, "devicePixelRatio");
  Object.defineProperty(window, "devicePixelRatio", { value: Math.ceil(devicePixelRatio * finer), configurable: true });
  try {
    repaint();
    return work();
  } finally {
    Object.defineProperty(window, "devicePixelRatio", real);
    repaint();
  }
}

function poster(root, blocks, sharp, title, captions) {
  const { placed, left, width: wide, height: tall } = closedUp(blocks);
  const width = Math.max(wide, LEAST_WIDTH);
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  const style = getComputedStyle(root);
  const zoom = Math.max(1, parseFloat(getComputedStyle(document.documentElement).fontSize) / 16);
  const lines = [];
  let y = MARGIN;
  const write = (phrases, size, alpha, weight = 400) => {
    const font = (pen.font = `${weight} ${size * zoom}px ${style.fontFamily}`);
    for (const text of wrapped(pen, phrases, width)) {
      lines.push({ text, font, alpha, y });
      y += 1.4 * size * zoom;
    }
  };
  write([title], 18, 1, 600);
  const top = y + GAP;
  y = top + tall + GAP;
  for (const caption of captions) write(...caption);

  const size = [width + 2 * MARGIN, y + MARGIN - GAP];
  const scale = Math.min(SCALE, Math.sqrt(MOST_PIXELS / size[0] / size[1]));
  [canvas.width, canvas.height] = size.map((length) => Math.floor(length * scale));
  pen.fillStyle = style.getPropertyValue("--st-background-color");
  pen.fillRect(0, 0, canvas.width, canvas.height);
  for (const [block, shift] of placed) {
    pen.setTransform(scale, 0, 0, scale, Math.round(scale * (MARGIN + (width - wide) / 2 - left)), Math.round(scale * (top + shift)));
    trace(pen, block, sharp);
  }
  pen.setTransform(scale, 0, 0, scale, 0, 0);
  for (const { text, font, alpha, y } of lines) {
    Object.assign(pen, { font, globalAlpha: alpha, fillStyle: style.color, textBaseline: "top" }).fillText(text, MARGIN, y);
  }
  return canvas;
}

/** How far to move each block, to start at 0 and leave no gap where something else stood. */
function closedUp(blocks) {
  const boxes = blocks.map((block) => [block, block.getBoundingClientRect()]).sort(([, a], [, b]) => a.top - b.top);
  let [shift, height] = [-boxes[0][1].top, 0];
  const placed = boxes.map(([block, { top, bottom }]) => {
    shift -= Math.max(0, top + shift - height - GAP);
    height = Math.max(height, bottom + shift);
    return [block, shift];
  });
  const left = Math.min(...boxes.map(([, box]) => box.left));
  return { placed, left, height, width: Math.max(...boxes.map(([, box]) => box.right)) - left };
}

/** Lines break between phrases, and within one only if it is longer than a line. */
function wrapped(pen, phrases, width) {
  const fits = (text) => pen.measureText(text).width <= width;
  const lines = [];
  for (const phrase of phrases) {
    if (lines.length && fits(`${lines.at(-1)}  ·  ${phrase}`)) lines.push(`${lines.pop()}  ·  ${phrase}`);
    else {
      lines.push("");
      for (const word of phrase.match(/[A-Za-z0-9']{1,20} ?|./gu) ?? []) lines.push(fits(lines.at(-1) + word) ? lines.pop() + word : word);
    }
  }
  return lines;
}
