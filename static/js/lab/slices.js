/** Long work in short slices, so that the page answers taps meanwhile. */

const SLICE_MS = 20;

/**
 * @template T @param {Generator<number, T>} work yields the share that is done
 * @param {(share: number) => void} showProgress @param {AbortSignal} [signal] @returns {Promise<T | null>} null if it was stopped
 */
export async function inSlices(work, showProgress, signal) {
  while (!signal?.aborted) {
    const until = performance.now() + SLICE_MS;
    let step = work.next();
    while (!step.done && performance.now() < until) step = work.next();
    if (step.done) return step.value;
    showProgress(step.value);
    await new Promise((resume) => setTimeout(resume));
  }
  return null;
}
