/** The page of a file that has never loaded. */

import { followCode, showMistake } from "./code-status.js";

followCode(
  (mistake) => showMistake("", mistake),
  () => location.reload(),
);
