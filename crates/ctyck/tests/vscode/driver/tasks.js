// Runs each task of the workspace ten times, on new errors each time, and counts those that stand on their names.
const fs = require("node:fs");
const path = require("node:path");
const vscode = require("vscode");
const { until } = require("./until");

const RUNS = 10;
const ERRORS_IN_EACH_FILE = 20;

function errors(prefix) {
  const line = (_, index) => `\t/* é😀 */ int ${prefix}${index}_v = ${prefix}${index};\n`;
  return Array.from({ length: ERRORS_IN_EACH_FILE }, line).join("");
}

/** The header lies outside the workspace. */
function writeErrors(folder, prefix) {
  fs.writeFileSync(path.join(folder, "../outside.h"), errors(`${prefix}h`));
  fs.writeFileSync(path.join(folder, "my é.c"), `#include "../outside.h"\n${errors(`${prefix}c`)}`);
}

function countWellPlaced(prefix) {
  let count = 0;
  for (const [uri, diagnostics] of vscode.languages.getDiagnostics()) {
    const lines = fs.readFileSync(uri.fsPath, "utf8").split("\n");
    for (const { message, range } of diagnostics) {
      const name = message.match(/'(\w+)'/)?.[1];
      if (name?.startsWith(prefix) && lines[range.start.line].slice(range.start.character) === `${name};`) {
        count += 1;
      }
    }
  }
  return count;
}

async function runTasks() {
  const folder = vscode.workspace.workspaceFolders[0].uri.fsPath;
  const exitCodes = [];
  vscode.tasks.onDidEndTaskProcess((event) => exitCodes.push(event.exitCode));
  writeErrors(folder, "first_");
  await vscode.window.showTextDocument(vscode.Uri.file(path.join(folder, "my é.c")));
  let report = "";
  for (const [number, task] of (await vscode.tasks.fetchTasks()).entries()) {
    const counts = [];
    for (let run = 0; run < RUNS; run++) {
      const prefix = `task${number}_run${run}_`;
      writeErrors(folder, prefix);
      const endedBefore = exitCodes.length;
      if (run === 0 || !task.isBackground) {
        await vscode.tasks.executeTask(task);
      }
      await until(() => task.isBackground || exitCodes.length > endedBefore);
      await until(() => countWellPlaced(prefix) === 2 * ERRORS_IN_EACH_FILE);
      counts.push(countWellPlaced(prefix));
      if (counts.at(-1) !== 2 * ERRORS_IN_EACH_FILE) {
        return `${report}${task.name}: ${counts.join(" ")}\n${JSON.stringify([exitCodes, vscode.languages.getDiagnostics()])}\n`;
      }
    }
    for (const execution of vscode.tasks.taskExecutions) {
      execution.terminate();
    }
    report += `${task.name}: ${counts.join(" ")}\n`;
  }
  return report;
}

exports.run = runTasks;
