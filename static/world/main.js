import { openLab } from "../core/page.js";
import { mountTabs } from "../core/tabs.js";
import { Brush } from "./brush.js";
import { mountCharts } from "./charts.js";
import { mountComparing } from "./comparing.js";
import { explainExtinction } from "./deaths.js";
import { mountEcology } from "./ecology.js";
import { Follower } from "./follower.js";
import { mountInspector } from "./inspector.js";
import { mountLegend } from "./legend.js";
import { mountSwitches } from "./modes.js";
import { mountStage } from "./stage.js";

/** @import { Lab } from "./types.js" */

/** @type {Lab} */
/** @type {import("./types.js").Lab} */
const lab = openLab({
  explainStop: (_, index) => ({ text: lab.snapshot ? explainExtinction(lab.snapshot, index) : "" }),
});
const follower = new Follower(lab);
mountTabs();
mountStage(lab, follower, new Brush(lab));
mountInspector(lab, follower);
mountSwitches(lab);
mountComparing(lab);
mountEcology(lab);
mountCharts(lab);
mountLegend();
