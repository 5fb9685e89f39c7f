// Uses ctyck's extension on a header and a source file, and runs a task with its problem matcher.
const path = require("node:path");
const vscode = require("vscode");
const { until } = require("./until");

async function open(name) {
  const uri = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);
  return (await vscode.window.showTextDocument(uri, { preview: false })).document;
}

async function firstProblem(name) {
  const problems = () => vscode.languages.getDiagnostics().find(([uri]) => path.basename(uri.path) === name)?.[1] ?? [];
  await until(() => problems().length > 0);
  const [first] = problems();
  return `${name}:${first?.range.start.line}:${first?.range.start.character} ${first?.message}`;
}

function ask(provider, ...parameters) {
  return vscode.commands.executeCommand(`vscode.execute${provider}Provider`, ...parameters);
}

exports.run = async () => {
  const lines = [];
  const header = await open("h.h");
  lines.push(`${header.languageId} ${await firstProblem("h.h")}`);

  const source = await open("a.c");
  const member = source.positionAt(source.getText().indexOf("width"));
  const [definition] = await ask("Definition", source.uri, member);
  lines.push(`definition ${path.basename(definition.uri.path)}:${definition.range.start.line}`);
  const completions = await ask("CompletionItem", source.uri, member);
  const fields = completions.items.filter((item) => item.kind === vscode.CompletionItemKind.Field);
  lines.push(`members ${fields.map((item) => item.label).sort().join(" ")}`);
  const symbols = await ask("DocumentSymbol", header.uri);
  lines.push(`outline ${symbols[0].name}: ${symbols[0].children.map((child) => child.name).join(" ")}`);
  await vscode.workspace.applyEdit(await ask("DocumentRename", source.uri, member, "breadth"));
  lines.push(header.lineAt(0).text, source.lineAt(1).text);

  const [task] = await vscode.tasks.fetchTasks();
  await vscode.tasks.executeTask(task);
  lines.push(await firstProblem("outside.c"));
  return lines.map((line) => `${line}\n`).join("");
};
