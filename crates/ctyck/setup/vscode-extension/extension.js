// @ts-check
// Starts `ctyck --lsp` for C files. Its settings are the machine's, so a repository cannot choose what is run.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// VS Code takes a .h file for C++.
const documentSelector = [
  { scheme: "file", language: "c" },
  { scheme: "untitled", language: "c" },
  { scheme: "file", language: "cpp", pattern: "**/*.h" },
];

/** @type {LanguageClient | undefined} */
let client;

async function restart() {
  await deactivate();
  const settings = vscode.workspace.getConfiguration("ctyck");
  const server = { command: settings.get("path", "ctyck"), args: ["--lsp", ...settings.get("arguments", [])] };
  client = new LanguageClient("ctyck", server, { documentSelector });
  await client.start();
}

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("ctyck.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("ctyck") && restart()),
  );
  await restart();
}

async function deactivate() {
  if (client?.isRunning()) {
    await client.stop();
  }
}

module.exports = { activate, deactivate };
