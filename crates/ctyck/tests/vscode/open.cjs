// Opens the folder `workspace` in a real VS Code, on loopback, and prints what the extension in `driver` reports.
// The arguments are the name of one of the driver's scenes, and any .vsix file to install first.
const { execFileSync, spawn } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const readline = require("node:readline");
const { setTimeout: sleep } = require("node:timers/promises");
const { chromium } = require("playwright-core");

const PATIENCE_MS = 300_000;
const [scene, extension] = process.argv.slice(2);

async function address(server) {
  for await (const line of readline.createInterface({ input: server.stdout })) {
    const found = line.match(/listening on (http:\S+)/);
    if (found) {
      server.stdout.resume();
      return found[1];
    }
  }
  throw new Error("code-server ended before it listened");
}

async function main() {
  const home = path.resolve("home");
  const report = path.resolve("report.txt");
  fs.cpSync(path.join(__dirname, "driver"), path.join(home, "extensions/driver"), { recursive: true });
  // The built-in extensions send telemetry whatever the flag below says.
  const settings = JSON.stringify({ "telemetry.telemetryLevel": "off", "workbench.enableExperiments": false });
  for (const scope of ["User", "Machine"]) {
    fs.mkdirSync(path.join(home, "data", scope), { recursive: true });
    fs.writeFileSync(path.join(home, "data", scope, "settings.json"), settings);
  }
  const flags = ["--auth=none", "--bind-addr=127.0.0.1:0", "--disable-telemetry", "--disable-update-check"];
  flags.push("--disable-workspace-trust", `--extensions-dir=${home}/extensions`, `--user-data-dir=${home}/data`);
  // `VSCODE_CLI` keeps it from taking its `PATH` from a login shell.
  const env = { ...process.env, VSCODE_CLI: "1", HOME: home, EXTENSIONS_GALLERY: "{}", DRIVER_REPORT: report };
  env.DRIVER_SCENE = scene;
  if (extension) {
    execFileSync("code-server", [...flags, `--install-extension=${path.resolve(extension)}`], { env, stdio: ["ignore", 2, 2] });
  }
  const server = spawn("code-server", flags, { env, stdio: ["ignore", "pipe", "ignore"], detached: true });
  let browser;
  try {
    const url = await address(server);
    browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
    const page = await browser.newPage();
    await page.route((request) => request.hostname !== "127.0.0.1", (route) => route.abort());
    await page.goto(`${url}?folder=${encodeURIComponent(path.resolve("workspace"))}`, { timeout: PATIENCE_MS });
    const deadline = Date.now() + PATIENCE_MS;
    while (!fs.existsSync(report) && Date.now() < deadline) {
      await sleep(200);
    }
    process.stdout.write(fs.readFileSync(report));
  } finally {
    await browser?.close();
    process.kill(-server.pid, "SIGKILL");
  }
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
