/** The network of a frame. The page runs it itself, so that a dragged weight answers at once. */

/** @import { Values } from "../core/types.js" */
/** @import { Unit } from "./types.js" */

/** @type {Record<string, (net: number) => number>} */
export const ACTIVATIONS = {
  logistic: (net) => 1 / (1 + Math.exp(-net)),
  threshold: (net) => (net > 0 ? 1 : 0),
  sign: Math.sign,
  linear: (net) => net,
  tanh: Math.tanh,
  relu: (net) => Math.max(net, 0),
};

const NEAR_ENOUGH = 0.1;

export class Network {
  #starts = [0, 0];

  /**
   * @param {number[]} sizes
   * @param {Float64Array} weights Unit after unit, each ending with its threshold.
   * @param {Values} parameters
   * @param {number} tie A net input nearer to zero than this is zero.
   */
  constructor(sizes, weights, parameters, tie) {
    this.tie = tie;
    this.sizes = sizes;
    this.weights = weights;
    this.last = sizes.length - 1;
    this.activations = sizes.map((_, layer) =>
      String(layer === this.last ? parameters.activation : parameters.hidden_activation),
    );
    for (let layer = 1; layer <= this.last; layer++) {
      this.#starts.push(this.#starts[layer] + (sizes[layer - 1] + 1) * sizes[layer]);
    }
    this.nets = sizes.map((size) => new Float64Array(size));
    this.signals = sizes.map((size) => new Float64Array(size));
  }

  /** The number of a unit's first weight. @param {Unit} unit */
  first({ layer, unit }) {
    return this.#starts[layer] + unit * (this.sizes[layer - 1] + 1);
  }

  /** @param {Unit} unit */
  row(unit) {
    const first = this.first(unit);
    return this.weights.subarray(first, first + this.sizes[unit.layer - 1] + 1);
  }

  /** @param {number} number @returns {Unit & {source: number}} */
  locate(number) {
    const layer = this.#starts.findLastIndex((start) => start <= number);
    const [place, length] = [number - this.#starts[layer], this.sizes[layer - 1] + 1];
    return { layer, unit: Math.floor(place / length), source: place % length };
  }

  /** Fills `nets` and `signals`, and gives the outputs. @param {ArrayLike<number>} inputs */
  forward(inputs) {
    const { weights, sizes } = this;
    this.signals[0].set(inputs);
    let number = 0;
    for (let layer = 1; layer <= this.last; layer++) {
      const [sources, activate] = [this.signals[layer - 1], ACTIVATIONS[this.activations[layer]]];
      for (let unit = 0; unit < sizes[layer]; unit++) {
        let net = 0;
        for (let from = 0; from < sources.length; from++) net += weights[number++] * sources[from];
        net -= weights[number++];
        if (Math.abs(net) < this.tie) net = 0;
        this.nets[layer][unit] = net;
        this.signals[layer][unit] = activate(net);
      }
    }
    return this.signals[this.last];
  }

  /** The net input at which a unit's answer turns from no to yes. @param {number} layer */
  boundary(layer) {
    return layer === this.last && this.activations[layer] === "linear" ? 0.5 : 0;
  }

  /**
   * A signal from −1 for no to 1 for yes.
   * @param {number} layer
   * @param {number} signal
   */
  tone(layer, signal) {
    const fromZero = ["logistic", "threshold"].includes(this.activations[layer]);
    return fromZero || this.boundary(layer) ? 2 * signal - 1 : signal;
  }

  /**
   * The outputs on the targets' scale, from 0 to 1, and whether the server would mark them right.
   * @param {import("./page-state.js").Pattern} pattern
   * @param {string} marking
   */
  answer({ inputs, targets }, marking) {
    const outputs = Array.from(this.forward(inputs));
    const adaline = this.activations[this.last] === "sign";
    const graded = adaline && marking === "near" ? Array.from(this.nets[this.last]) : outputs;
    const shares = adaline ? graded.map((value) => (value + 1) / 2) : graded;
    const lowestYes = Math.min(...shares.filter((_, unit) => targets[unit] === 1));
    const highestNo = Math.max(...shares.filter((_, unit) => targets[unit] !== 1));
    const right = {
      near: shares.every((share, unit) => Math.abs(share - targets[unit]) <= NEAR_ENOUGH),
      highest: lowestYes > highestNo,
      each: lowestYes > 0.5 && highestNo < 0.5,
    }[marking];
    return { outputs, shares, right: Boolean(right) };
  }
}
