/** A line chart in the house style: titled axes, a legend with values on hover, and a print. */

import uPlot from "../vendor/uplot.js";
import { colour, font, onAppearance } from "./appearance.js";
import { element, setText } from "./dom.js";
import { compact, count, figure } from "./format.js";
import { PRINT_WIDTH, pictures } from "./pictures.js";

/** @typedef {{label: string, colour: string, dash?: number[]}} LineStyle */
/** @typedef {LineStyle & {x: number[], y: number[]}} Line */
/**
 * @typedef {object} PlotOptions
 * @property {string} title
 * @property {string} xTitle
 * @property {string} yTitle
 * @property {[number, number]} [yRange] By default, from zero to the largest value.
 * @property {(value: number) => string} [format] For y values.
 * @property {(chart: uPlot, scale: number) => void} [decorate] Draws over the lines.
 */

export class Plot {
  /** @type {Line[]} */
  #lines = [];
  /** @type {uPlot | null} */
  #chart = null;
  #styles = "";
  #now = Infinity;
  #area = element("div", { className: "plot-area", role: "img" });
  #legend = element("ul", { className: "plot-legend" });
  #position = element("span", { className: "plot-position" });
  /** @type {HTMLElement[]} */
  #values = [];
  #options;

  /**
   * @param {HTMLElement} container CSS can set its `--plot-height`.
   * @param {PlotOptions} options
   */
  constructor(container, options) {
    this.#options = options;
    const caption = element("figcaption", {}, element("h2", {}, options.title), this.#position);
    this.node = element("figure", { className: "plot" }, caption, this.#area, this.#legend);
    container.append(this.node);
    new ResizeObserver(() => this.#chart?.setSize(this.#size())).observe(this.#area);
    onAppearance(() => this.#chart?.redraw(false, true));
    pictures.add({ name: options.title, node: this.node, print: () => this.#print() });
  }

  /**
   * @param {Line[]} lines
   * @param {number} [now] Where the legend reads its values while nothing is hovered.
   */
  show(lines, now = Infinity) {
    this.#lines = lines;
    this.#now = now;
    const styles = JSON.stringify(lines.map((line) => [line.label, line.colour, line.dash]));
    if (styles !== this.#styles) {
      this.#styles = styles;
      this.#rebuild();
    } else this.#chart?.setData(this.#data());
    this.#showValues();
  }

  #rebuild() {
    this.#chart?.destroy();
    this.#values = this.#lines.map(() => element("b"));
    this.#legend.replaceChildren(
      ...this.#lines.map((line, index) => {
        const swatch = element("i", { className: line.dash ? "dashed" : "" });
        swatch.style.color = line.colour.startsWith("--") ? `var(${line.colour})` : line.colour;
        return element("li", {}, swatch, line.label, this.#values[index]);
      }),
    );
    const settings = this.#settings(this.#size(), 1);
    settings.hooks = { ...settings.hooks, setCursor: [() => this.#showValues()] };
    this.#chart = new uPlot(settings, this.#data(), this.#area);
  }

  #size() {
    return { width: this.#area.clientWidth, height: this.#area.clientHeight };
  }

  /** @returns {uPlot.AlignedData} */
  #data() {
    const tables = this.#lines.map(({ x, y }) => [x, y.map((v) => (Number.isNaN(v) ? null : v))]);
    if (!tables.length) return [[]];
    const shared = this.#lines.every(({ x }) => x === this.#lines[0].x);
    const aligned = /** @type {uPlot.AlignedData[]} */ (tables);
    return shared ? [aligned[0][0], ...aligned.map((table) => table[1])] : uPlot.join(aligned);
  }

  #showValues() {
    const { title, xTitle, format = figure } = this.#options;
    const index = this.#chart?.cursor.idx ?? null;
    const at = index === null ? this.#now : (this.#chart?.data[0][index] ?? this.#now);
    setText(this.#position, index === null ? "" : `${xTitle} ${count(at)}`);
    const readings = this.#lines.map(({ x, y, label }, line) => {
      const text = format(y[x.findLastIndex((value) => value <= at)] ?? Number.NaN);
      setText(this.#values[line], text);
      return `${label} ${text}`;
    });
    this.#area.ariaLabel = `${title}: ${readings.join(", ")}`;
  }

  /**
   * @param {{width: number, height: number}} size
   * @param {number} scale
   * @returns {uPlot.Options}
   */
  #settings(size, scale) {
    const { xTitle, yTitle, yRange, format = compact, decorate } = this.#options;
    /** @type {uPlot.Axis} */
    const axis = {
      stroke: () => colour("--muted"),
      font: font(11 * scale),
      labelFont: font(11 * scale, 550),
      labelSize: 15 * scale,
      gap: 4 * scale,
      ticks: { show: false },
      grid: { stroke: () => colour("--grid"), width: scale },
    };
    const wholeSteps = [...Array(12).keys()].flatMap((p) => [1, 2, 5].map((n) => n * 10 ** p));
    // A narrow chart still gets two labels: neighbouring strides differ by 2.5 times at most.
    /** @type {uPlot.Axis.Space} */
    const space = (_chart, _axis, _low, _high, width) => Math.min(58 * scale, width / 2.6);
    const x = { label: xTitle, size: 19 * scale, space, incrs: wholeSteps };
    const y = { label: yTitle, size: 38 * scale, space: 24 * scale };
    return {
      ...size,
      padding: [8 * scale, 20 * scale, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false, y: false } },
      scales: {
        x: { time: false, range: (_, low, high) => [low ?? 0, Math.max(high, (low ?? 0) + 10)] },
        y: {
          range:
            yRange ??
            ((_, low, high) => [Math.min(low, 0), Math.max(high, 0) * 1.05 || (low < 0 ? 0 : 1)]),
        },
      },
      axes: [
        { ...axis, ...x, values: (_, ticks) => ticks.map(compact) },
        { ...axis, ...y, values: (_, ticks) => ticks.map(format) },
      ],
      series: [
        {},
        ...this.#lines.map((line) => ({
          stroke: () => colour(line.colour),
          width: 1.6 * scale,
          dash: line.dash?.map((length) => length * scale * devicePixelRatio),
          points: { show: false },
        })),
      ],
      hooks: { draw: [(chart) => decorate?.(chart, scale * devicePixelRatio)] },
    };
  }

  async #print() {
    const unit = PRINT_WIDTH / 640;
    const [top, height] = [34 * unit, 320 * unit];
    const size = { width: PRINT_WIDTH / devicePixelRatio, height: height / devicePixelRatio };
    const chart = new uPlot(this.#settings(size, unit / devicePixelRatio), this.#data());
    await new Promise((drawn) => setTimeout(drawn));
    const legendRows = Math.ceil(this.#lines.length / 3);
    const canvas = element("canvas", { width: PRINT_WIDTH });
    canvas.height = top + height + (16 + 18 * legendRows) * unit;
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.fillStyle = colour("--card");
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(chart.ctx.canvas, 0, top);
    chart.destroy();
    context.scale(unit, unit);
    Object.assign(context, { fillStyle: colour("--ink"), font: font(15, 600), lineWidth: 2 });
    context.fillText(this.#options.title, 53, 24);
    context.font = font(11);
    this.#lines.forEach((line, index) => {
      const [x, y] = [
        53 + 195 * (index % 3),
        (top + height) / unit + 16 + 18 * Math.floor(index / 3),
      ];
      context.strokeStyle = colour(line.colour);
      context.setLineDash(line.dash ?? []);
      context.stroke(new Path2D(`M${x} ${y}h20`));
      context.fillText(line.label, x + 26, y + 4);
    });
    return canvas;
  }
}
