/** One creature: its senses, its network at work, and its genome. */

import { byId, setText } from "../core/dom.js";
import { disc, fit, fitting, ink, label, line } from "../core/drawing.js";
import { count, decimal } from "../core/format.js";
import { followsOwner } from "../core/page-view.js";
import { Surface } from "../core/surface.js";
import { COLUMNS, genesOf, pickGenes, SENSES, Strip } from "./genome.js";
import { levelShade, strength, weightShade } from "./palette.js";
import { EYES, MOTORS, RECEPTORS } from "./types.js";

/** @import { Pen, Point } from "../core/drawing.js" */
/** @import { PageState } from "./page-state.js" */
/** @import { Genome, Portrait } from "./types.js" */

/** @type {Point} */
const SIZE = [354, 227];
const [SENSES_X, HIDDEN_X, MOTORS_X, MIDDLE_Y] = [112, 212, 290, 93];
const GENOME_Y = 206;
const GROUPS = [
  ...EYES.map((eye) => ({ name: `Eye ${eye}`, parts: RECEPTORS })),
  { name: "Food", parts: ["ahead", "right"] },
];

/** @param {number} sense @returns {Point} */
const senseAt = (sense) => [SENSES_X, 10 + 14.5 * sense + 7 * Math.floor(sense / RECEPTORS.length)];

/** @param {number} x @param {number} index @param {number} count @returns {Point} */
const unitAt = (x, index, count) => [
  x,
  MIDDLE_Y + (index - (count - 1) / 2) * Math.min(56, 176 / count),
];

/** @param {Genome} genome */
const stripOf = ({ weights }) => new Strip(2, SIZE[0] - 4, weights.length);

/** @param {Portrait} portrait */
function describeMotors({ motors: [turn, move] }) {
  const way = Math.abs(turn) < 0.05 ? "straight" : turn > 0 ? "right" : "left";
  return [way, `${Math.round(50 * (move + 1))}% speed`];
}

/** @param {PageState} state */
export function mountInspector(state) {
  const [card, canvas] = [byId("inspector"), byId("network", HTMLCanvasElement)];
  /** @type {Portrait | null} */
  let shown = null;
  /** The gene that is read out. It starts as the last, which is the colour. */
  let marked = Infinity;
  const surface = new Surface(canvas, "Creature", ({ context, width, height }) => {
    fit(context, [width, height], SIZE);
    if (shown) drawPortrait(context, shown, marked);
  });

  /** @param {(gene: number) => number} move */
  function mark(move) {
    if (!shown) return;
    marked = Math.min(move(marked), shown.weights.length);
    const reading = `${stripOf(shown).name(marked)}: ${decimal(genesOf(shown)[marked])}`;
    setText(byId("creature-gene"), reading);
    surface.invalidate();
  }

  /** @param {MouseEvent} event */
  function geneUnder(event) {
    const toDrawing = fitting([surface.width, surface.height], SIZE).inverse();
    const { x, y } = toDrawing.transformPoint(surface.locate(event));
    return shown && y > GENOME_Y - 16 ? stripOf(shown).geneAt(x) : -1;
  }
  pickGenes(canvas, geneUnder, mark);

  /** @param {Portrait} portrait */
  function show(portrait) {
    const { number, generation, alive, age, eaten, colour, contrast } = portrait;
    shown = portrait;
    setText(byId("creature-name"), `Creature ${number} of generation ${count(generation)}`);
    const facts = { colour: colour.toFixed(2), contrast: contrast.toFixed(2), eaten: count(eaten) };
    for (const [name, text] of Object.entries(facts)) setText(byId(`creature-${name}`), text);
    setText(byId("creature-fate"), alive ? "alive" : `taken at tick ${age}`);
    const senses = SENSES.flatMap((name, sense) =>
      portrait.senses[sense] ? [`${name} ${portrait.senses[sense].toFixed(1)}`] : [],
    );
    const doing = `It senses ${senses.join(", ")}, and goes ${describeMotors(portrait).join(" at ")}`;
    canvas.ariaLabel = `The creature’s network. ${alive ? doing : "It is still"}.`;
    mark((gene) => gene);
  }

  state.keepAnswered({
    query: "creature",
    question({ clock }) {
      const { creature } = state.choice;
      return creature === null ? null : { request: { creature }, moment: clock };
    },
    show,
    marks: ["creature-name", "creature-facts", "network", "creature-gene"].map((id) => byId(id)),
    restMs: 70,
  });
  state.onChoice(() => {
    const { creature, tab } = state.choice;
    const opens = card.hidden && creature !== null;
    card.hidden = creature === null;
    if (!opens) return;
    card.parentElement?.scrollTo({ top: 0 });
    // On a phone the card is below the stage. Breeding shows the choice itself, so it stays put.
    if (tab === "ground" && !followsOwner()) card.scrollIntoView({ block: "nearest" });
  });
  byId("next-creature").onclick = () => state.chooseNext();
  byId("close-inspector").onclick = () => state.choose({ creature: null });
}

/** @param {Pen} pen @param {Portrait} portrait @param {number} marked */
function drawPortrait(pen, portrait, marked) {
  const { weights, senses, hidden, motors, alive } = portrait;
  const hiddenAt = (/** @type {number} */ unit) => unitAt(HIDDEN_X, unit, hidden.length);
  const motorAt = (/** @type {number} */ motor) => unitAt(MOTORS_X, motor, MOTORS.length);
  /** A link is as wide as its weight, and as strong as the signal that it carries.
   * @param {Point} from @param {Point} to @param {number} gene @param {number} signal */
  const link = (from, to, gene, signal) => {
    const width = 0.6 + 2.6 * Math.abs(strength(weights[gene]));
    if (gene === marked) line(pen, [from, to], ink("ink"), width + 2);
    else pen.globalAlpha = 0.16 + (alive ? 0.84 * Math.abs(signal) : 0);
    line(pen, [from, to], weightShade(weights[gene]), width);
    pen.globalAlpha = 1;
  };
  /** @param {Point} at @param {number} radius @param {number} level */
  const node = (at, radius, level) =>
    disc(pen, at, radius, levelShade(alive ? level : 0), ink("muted"), 1);

  hidden.forEach((level, unit) => {
    const first = unit * COLUMNS.length;
    for (const sense of SENSES.keys()) {
      link(senseAt(sense), hiddenAt(unit), first + sense, senses[sense]);
    }
    for (const motor of MOTORS.keys()) {
      link(hiddenAt(unit), motorAt(motor), first + SENSES.length + 1 + motor, level);
    }
  });
  for (const [unit, level] of hidden.entries()) node(hiddenAt(unit), 9, level);
  GROUPS.forEach(({ name, parts }, group) => {
    const first = group * RECEPTORS.length;
    const middle = senseAt(first + (parts.length - 1) / 2)[1];
    label(pen, name, [0, middle], { align: "left", colour: "ink", size: 11, weight: 550 });
    parts.forEach((part, index) => {
      const at = senseAt(first + index);
      label(pen, part, [at[0] - 10, at[1]], { align: "right", size: 11 });
      node(at, 5.5, senses[first + index]);
    });
  });
  describeMotors(portrait).forEach((effect, motor) => {
    const [x, y] = motorAt(motor);
    node([x, y], 9, motors[motor]);
    label(pen, MOTORS[motor], [x + 15, y], { align: "left", colour: "ink", size: 11, weight: 550 });
    if (alive) label(pen, effect, [x + 20, y + 19], { size: 11 });
  });

  label(pen, `Genome: ${weights.length} weights`, [0, GENOME_Y - 9], { align: "left", size: 11 });
  label(pen, "colour", [SIZE[0], GENOME_Y - 9], { align: "right", size: 11 });
  const strip = stripOf(portrait);
  strip.draw(pen, genesOf(portrait), GENOME_Y, 18);
  strip.outline(pen, marked, GENOME_Y, 18);
}
