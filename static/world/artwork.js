/** Everything on the meadow, drawn around the origin in units of one cell. Creatures face right. */

/** @import { Pen } from "../core/drawing.js" */

export const COLOURS = {
  grass: "#4f9b3c",
  grassLight: "#79bd4c",
  poison: "#9b3fc9",
  crown: "#1f6b45",
  crownMiddle: "#2c8553",
  crownLight: "#49a566",
  stone: "#959ba1",
  stoneLight: "#c4c8cb",
  stoneDark: "#666d76",
  bone: "#f4efe2",
  fur: "#fffaf0",
  outline: "#26304a",
  energy: "#62b4f5",
  dot: "#2b8cf0",
  ear: "#f5a3a8",
  wound: "#d6202b",
  predator: "#c4173c",
  predatorDark: "#4d0818",
  shadow: "rgb(10 30 10 / 0.25)",
};

/** @param {Pen} pen @param {string} colour @param {string} [outline] */
function paint(pen, colour, outline) {
  if (outline) {
    pen.strokeStyle = outline;
    pen.lineWidth = 0.11;
    pen.lineJoin = "round";
    pen.stroke();
  }
  pen.fillStyle = colour;
  pen.fill();
}

/** @param {Pen} pen @param {number[][]} ovals Each is x, y, radius and perhaps a second radius. */
function ovals(pen, ...ovals) {
  pen.beginPath();
  for (const [x, y, radius, across = radius] of ovals) {
    pen.moveTo(x + radius, y);
    pen.ellipse(x, y, radius, across, 0, 0, 2 * Math.PI);
  }
}

/** @param {Pen} pen @param {number[][]} corners */
function polygon(pen, corners) {
  pen.beginPath();
  for (const [x, y] of corners) pen.lineTo(x, y);
  pen.closePath();
}

/** A shape with two equal sides, from the corners of one. @param {number[][]} side */
function mirrored(side) {
  return [...side, ...side.map(([x, y]) => [x, -y]).reverse()];
}

/** A steady number from -1 to 1, so that no two variants look alike. @param {number} key */
export function wobble(key) {
  const mixed = Math.imul(key ^ (Math.imul(key, 0x9e3779b1) >>> 15), 0x85ebca6b);
  return ((mixed >>> 12) & 1023) / 511.5 - 1;
}

/** @param {Pen} pen @param {number} variant */
export function drawGrass(pen, variant, isPoisoned = false) {
  pen.translate(0.14 * wobble(variant + 40), 0.3 + 0.12 * wobble(variant + 80));
  for (const blade of [-2, 2, -1, 1, 0]) {
    const root = blade * 0.06;
    const tip = blade * 0.19 + 0.09 * wobble(variant * 7 + blade);
    const height = 0.68 - Math.abs(blade) * 0.13 + 0.1 * wobble(variant * 11 + blade);
    pen.beginPath();
    pen.moveTo(root - 0.065, 0);
    pen.quadraticCurveTo(root - 0.06, -height * 0.6, tip, -height);
    pen.quadraticCurveTo(root + 0.07, -height * 0.5, root + 0.065, 0);
    paint(pen, blade % 2 ? COLOURS.grassLight : isPoisoned ? COLOURS.poison : COLOURS.grass);
  }
}

/** @param {Pen} pen @param {number} variant */
export function drawTree(pen, variant) {
  ovals(pen, [0.13, 0.18, 0.72, 0.68]);
  paint(pen, COLOURS.shadow);
  /** @type {[string, number, number][]} */
  const tiers = [
    [COLOURS.crown, 0.74, 0],
    [COLOURS.crownMiddle, 0.54, -0.08],
    [COLOURS.crownLight, 0.27, -0.19],
  ];
  for (const [colour, radius, shift] of tiers) {
    const lobes = Array.from({ length: 8 }, (_, lobe) => {
      const angle = (lobe * Math.PI) / 4 + variant + radius * 9;
      const [x, y] = [Math.cos(angle), Math.sin(angle)].map((part) => shift + part * radius * 0.62);
      return [x, y, radius * (0.39 + 0.05 * wobble(variant * 8 + lobe))];
    });
    ovals(pen, [shift, shift, radius * 0.7], ...lobes);
    paint(pen, colour);
  }
}

/** @param {Pen} pen @param {number} variant */
export function drawStone(pen, variant) {
  const rim = Array.from({ length: 6 }, (_, corner) => {
    const angle = ((corner + 0.28 * wobble(variant * 6 + corner)) * Math.PI) / 3;
    const radius = 0.5 + 0.06 * wobble(variant * 13 + corner + 99);
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  const top = rim.map(([x, y]) => [x * 0.5 - 0.05, y * 0.5 - 0.09]);
  ovals(pen, [0.07, 0.14, 0.5, 0.42]);
  paint(pen, COLOURS.shadow);
  polygon(pen, rim);
  paint(pen, COLOURS.stone);
  polygon(pen, [rim[0], rim[1], rim[2], top[2], top[1], top[0]]);
  paint(pen, COLOURS.stoneDark);
  polygon(pen, top);
  paint(pen, COLOURS.stoneLight);
}

/** @param {Pen} pen @param {number} variant */
export function drawRemains(pen, variant) {
  pen.rotate(variant + 0.7);
  for (const angle of [0, 1.3]) {
    pen.rotate(angle);
    ovals(pen, ...[-0.32, 0.32].flatMap((x) => [-0.06, 0.06].map((y) => [x, y, 0.075])));
    pen.rect(-0.32, -0.045, 0.64, 0.09);
    paint(pen, COLOURS.bone, "#7a6a55");
  }
}

/** @param {Pen} pen @param {number} energy From 0 to 7. @param {number} wounds From 0 to 3. */
export function drawAgent(pen, energy, wounds) {
  const girth = 0.27 + 0.018 * energy;
  const ears = [-0.25, 0.25].map((y) => [0.17, y, 0.14]);
  ovals(pen, [-0.17, 0, 0.42, girth], [-0.62, 0, 0.08]);
  paint(pen, COLOURS.fur, COLOURS.outline);
  // Colour fills the body from the tail, like a gauge.
  pen.save();
  pen.clip();
  pen.fillStyle = COLOURS.energy;
  pen.fillRect(-0.72, -0.5, 0.2 + 0.1 * energy, 1);
  pen.restore();
  ovals(pen, [0.33, 0, 0.28, 0.21], ...ears);
  paint(pen, COLOURS.fur, COLOURS.outline);
  ovals(pen, ...ears.map(([x, y]) => [x, y * 1.08, 0.075]), [0.61, 0, 0.055]);
  paint(pen, COLOURS.ear);
  ovals(pen, [0.42, -0.095, 0.05], [0.42, 0.095, 0.05]);
  paint(pen, COLOURS.outline);
  drawWounds(pen, wounds, COLOURS.wound);
}

/** @param {Pen} pen @param {number} wounds */
export function drawPredator(pen, wounds) {
  // biome-ignore format: a row for the head, one for the body, one for the tail
  const side = [
    [0.52, 0], [0.88, 0.17], [0.52, 0.3], [0.14, 0.56], [0.17, 0.27],
    [-0.16, 0.46], [-0.14, 0.27], [-0.47, 0.38], [-0.42, 0.1],
    [-0.64, 0.15], [-0.92, 0],
  ];
  polygon(pen, mirrored(side));
  paint(pen, COLOURS.predator, COLOURS.predatorDark);
  polygon(
    pen,
    mirrored([
      [0.25, 0],
      [-0.1, 0.11],
      [-0.7, 0],
    ]),
  );
  paint(pen, COLOURS.predatorDark);
  for (const half of [-1, 1]) {
    /** @param {number[]} xs @param {number[]} ys */
    const corners = (xs, ys) => xs.map((x, corner) => [x, ys[corner] * half]);
    polygon(pen, corners([0.66, 0.85, 0.8], [0.09, 0.16, 0.01]));
    paint(pen, "#fff");
    polygon(pen, corners([0.48, 0.29, 0.41], [0.08, 0.16, 0.24]));
    paint(pen, "#ffe95c");
  }
  drawWounds(pen, wounds, COLOURS.bone);
}

/** @param {Pen} pen @param {number} wounds @param {string} colour */
function drawWounds(pen, wounds, colour) {
  pen.beginPath();
  for (const x of [-0.24, -0.42, -0.06].slice(0, wounds)) {
    pen.moveTo(x - 0.08, -0.25);
    pen.lineTo(x + 0.08, 0.25);
  }
  pen.strokeStyle = colour;
  pen.lineWidth = 0.09;
  pen.lineCap = "round";
  pen.stroke();
}

/** A creature seen from far: a dot, or an arrowhead. @param {Pen} pen @param {boolean} isPredator */
export function drawMarker(pen, isPredator) {
  if (isPredator) {
    polygon(
      pen,
      mirrored([
        [1, 0],
        [-0.9, 0.9],
        [-0.45, 0],
      ]),
    );
    paint(pen, COLOURS.predator, COLOURS.fur);
  } else {
    ovals(pen, [0, 0, 0.76]);
    paint(pen, COLOURS.outline);
    ovals(pen, [0, 0, 0.58]);
    paint(pen, COLOURS.fur);
    ovals(pen, [-0.12, 0, 0.42]);
    paint(pen, COLOURS.energy);
  }
}
