import { openLab } from "../core/page.js";
import { mountBreeding } from "./breeding.js";
import { mountCharts } from "./charts.js";
import { mountChronicle } from "./chronicle.js";
import { mountKeys, mountPredator, mountTime, mountTrial } from "./controls.js";
import { mountInspector } from "./inspector.js";
import { mountLegend } from "./legend.js";
import { PageState } from "./page-state.js";
import { mountStage } from "./stage.js";

/** @type {import("./types.js").Lab} */
const lab = openLab({ explainStop: ({ stopped }) => ({ text: String(stopped) }) });
const state = new PageState(lab);
mountStage(lab, state);
mountLegend();
mountBreeding(lab, state);
mountInspector(state);
mountPredator(lab, state);
mountTime(lab, state);
mountChronicle(state);
mountTrial(lab, state);
mountKeys(lab, state);
mountCharts(lab);
state.choose({});
