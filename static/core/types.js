/** The shapes of what the server sends; `server/formats/payloads.py` makes them. */

/** @typedef {boolean | number | string} Value */
/** @typedef {Record<string, Value>} Values */

/**
 * @typedef {object} Declaration A parameter, as its model declares it.
 * @property {"boolean" | "integer" | "number" | "string"} type
 * @property {string} title
 * @property {string} description
 * @property {Value} default
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {string[]} [enum]
 * @property {Record<string, string>} labels
 * @property {string} group
 * @property {string} unit
 * @property {boolean} live
 * @property {"literature" | "ours"} source
 */

/**
 * @typedef {object} ModelDescription
 * @property {string} name
 * @property {string} title
 * @property {string} stepName
 * @property {number} defaultSteps
 * @property {Record<string, Declaration>} parameters
 * @property {string[]} metrics
 * @property {Record<string, Value[]>} comparison
 */

/**
 * @typedef {object} Setup What changes only with an edit or a restart.
 * @property {number} seed
 * @property {number} ticksPerStep
 * @property {number} earliest The first step that a rewind can reach.
 * @property {Values[]} parameters
 * @property {Values[]} firstParameters
 * @property {number} editsMade By this moment.
 * @property {{step: number, label: string}[]} edits
 */

/**
 * @typedef {object} Status
 * @property {number} watchers
 * @property {boolean} ownerIsHere
 * @property {Record<string, unknown>} view The owner's.
 * @property {boolean} touched
 * @property {string | null} savingProblem
 */

/**
 * @typedef {object} Welcome
 * @property {string | null} key
 * @property {string} id
 * @property {string} model
 * @property {number} [horizon]
 * @property {string[]} [receipts] Of the latest edits that were made.
 */

/**
 * @typedef {object} RunSnapshot
 * @property {number} clock
 * @property {number} step
 * @property {string | null} stopped
 * @property {string | null} hash Only while paused.
 * @property {[edition: number, rows: number]} history
 * @property {Values} parameters
 * @property {Record<string, number>} metrics
 * @property {any} frame What the model's `frame()` returned, its arrays flat and typed.
 */

/**
 * @typedef {object} Snapshot One moment of the experiment.
 * @property {number} step
 * @property {number} horizon The furthest step reached; beyond `step` after a rewind.
 * @property {boolean} playing
 * @property {number | null} speed Steps a second; null is flat out.
 * @property {{step: number, share: number} | null} seeking
 * @property {Setup} setup
 * @property {RunSnapshot[]} runs
 */

export {};
