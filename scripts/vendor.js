// Copies the pinned libraries, with their licences, into static/vendor: pages need no build or CDN.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

const FILES = {
  "socket.io.js": "socket.io-client/dist/socket.io.esm.min.js",
  "socket.io.LICENSE": "socket.io-client/LICENSE",
  "uplot.js": "uplot/dist/uPlot.esm.js",
  "uplot.css": "uplot/dist/uPlot.min.css",
  "uplot.LICENSE": "uplot/LICENSE",
  "fflate.js": "fflate/esm/browser.js",
  "fflate.LICENSE": "fflate/LICENSE",
  "uqr.js": "uqr/dist/index.mjs",
  "uqr.LICENSE": "uqr/LICENSE",
  "inter.woff2": "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2",
  "inter.LICENSE": "@fontsource-variable/inter/LICENSE",
};

// So that the tests need no Node.js.
const FOR_TESTS = { "axe.js": "axe-core/axe.min.js", "axe.LICENSE": "axe-core/LICENSE" };

copy(FILES, "static/vendor");
copy(FOR_TESTS, "tests/browser/vendor");

function copy(files, folder) {
  mkdirSync(folder, { recursive: true });
  for (const [name, source] of Object.entries(files)) {
    const content = readFileSync(`node_modules/${source}`);
    const script = () =>
      content
        .toString()
        .replace(/\/\/# sourceMappingURL=.*/, "")
        // uPlot would fail to load where the browser's language tag is invalid, such as "C".
        .replace("domEnv ? nav.language : 'en-US'", "'en-US'");
    writeFileSync(`${folder}/${name}`, name.endsWith(".js") ? script() : content);
  }
}
