// Plays one scene inside VS Code, and writes down what it gives.
const fs = require("node:fs");

exports.activate = async () => {
  const { DRIVER_SCENE, DRIVER_REPORT } = process.env;
  const report = await require(`./${DRIVER_SCENE}`).run().catch((error) => error.stack);
  fs.writeFileSync(`${DRIVER_REPORT}.part`, report);
  fs.renameSync(`${DRIVER_REPORT}.part`, DRIVER_REPORT);
};
