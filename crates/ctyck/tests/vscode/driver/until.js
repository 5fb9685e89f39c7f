const { setTimeout: sleep } = require("node:timers/promises");

const PATIENCE_MS = 20_000;

/** Gives up in silence, and leaves it to the report to show what is missing. */
exports.until = async (isDone) => {
  const deadline = Date.now() + PATIENCE_MS;
  while (!isDone() && Date.now() < deadline) {
    await sleep(50);
  }
};
