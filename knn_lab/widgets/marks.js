// Each class keeps one colour and one shape, on canvases and in text.

const COLORS = window.knnLabColors; // from plots.py, which Plotly charts share

const polygon = (corners, turn, radius) =>
  Array.from({ length: corners }, (_, i) => {
    const angle = 2 * Math.PI * (i / corners + turn);
    return [radius(i) * Math.sin(angle), -radius(i) * Math.cos(angle)];
  });

const SHAPES = [
  polygon(3, 0, () => 1.3),
  polygon(4, 1 / 8, () => 1.25),
  polygon(16, 0, () => 1),
  polygon(4, 0, () => 1.3),
  polygon(3, 1 / 2, () => 1.3),
  polygon(10, 0, (i) => (i % 2 ? 0.65 : 1.3)),
  polygon(5, 0, () => 1.15),
];

export const classColor = (label) => COLORS[label % COLORS.length];
export const classShape = (label) => SHAPES[label % SHAPES.length];

/** Gives `.class-N` elements their colour and shape. The pairs repeat after 70 classes. */
export function styleClasses() {
  const rules = Array.from({ length: COLORS.length * SHAPES.length }, (_, label) => {
    const corners = classShape(label).map(([x, y]) => `${50 + 38 * x}% ${50 + 38 * y}%`);
    return `.board .class-${label} {--class: ${classColor(label)}; --shape: polygon(${corners})}`;
  });
  document.head.append(Object.assign(document.createElement("style"), { textContent: rules.join("") }));
}
