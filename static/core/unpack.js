/** Reads what `server/formats/packing.py` packs. */

import { unzlibSync } from "../vendor/fflate.js";

const ARRAY_TYPES = {
  u1: Uint8Array,
  i1: Int8Array,
  u2: Uint16Array,
  i2: Int16Array,
  u4: Uint32Array,
  i4: Int32Array,
  f4: Float32Array,
  f8: Float64Array,
};

/**
 * @param {ArrayBuffer} packed
 * @returns {Promise<any>}
 */
export async function unpack(packed) {
  const { buffer } = unzlibSync(new Uint8Array(packed));
  const textLength = new DataView(buffer).getUint32(0, true);
  const text = new TextDecoder().decode(new Uint8Array(buffer, 4, textLength));
  return JSON.parse(text, (_, value) => {
    if (!value?.$array) return value;
    const [type, offset, length] = /** @type {[keyof typeof ARRAY_TYPES, number, number]} */ (
      value.$array
    );
    return new ARRAY_TYPES[type](buffer, 4 + textLength + offset, length);
  });
}
