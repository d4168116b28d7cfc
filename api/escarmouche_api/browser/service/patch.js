/**
 * Apply the feed's RFC 6902 patch to a copy. What it does not touch is shared with the original, so
 * a whole game's views take little room, and what changed can be found by identity.
 * @template T
 * @param {T} document
 * @param {readonly { op: string, path: string, value?: unknown }[]} patch
 * @returns {T}
 */
export function patched(document, patch) {
  return patch.reduce((result, { op, path, value }) => {
    const steps = path.split("/").map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
    return edited(result, steps.slice(1), op, value);
  }, document);
}

/**
 * @param {any} node
 * @param {string[]} steps
 * @param {string} op
 * @param {unknown} value
 * @returns {any}
 */
function edited(node, [step, ...deeper], op, value) {
  if (step === undefined) return value;
  const child = deeper.length ? edited(node[step], deeper, op, value) : value;
  const change = deeper.length ? "replace" : op;
  if (Array.isArray(node)) {
    const index = step === "-" ? node.length : Number(step);
    return node.toSpliced(index, change === "add" ? 0 : 1, ...(change === "remove" ? [] : [child]));
  }
  const copy = { ...node, [step]: child };
  if (change === "remove") delete copy[step];
  return copy;
}
