// Writes the .vsix: the bundled extension, the server's wheel, and their licences.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { platform } from "node:process";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

function buildWheel() {
  const isRecent = ["-c", "import sys; sys.exit(sys.version_info < (3, 11))"];
  const names = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
  const python = names.find((name) => spawnSync(name, isRecent).status === 0);
  if (!python) throw new Error("Building the server's wheel needs Python 3.11 or later on PATH.");
  // A new environment has pip even when the Python that made it does not.
  const environment = mkdtempSync(join(tmpdir(), "foresay-wheel-"));
  const pip = join(environment, platform === "win32" ? "Scripts" : "bin", "pip");
  try {
    execFileSync(python, ["-m", "venv", environment], { stdio: "inherit" });
    const options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--wheel-dir", "dist"];
    execFileSync(pip, ["wheel", ...options, resolve("..")], { stdio: "inherit" });
  } finally {
    rmSync(environment, { recursive: true });
  }
}

function writeLicences(bundledFiles) {
  const packages = new Set(
    bundledFiles.flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
  );
  const notices = [...packages].sort().map((folder) => {
    const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(join(folder, licence))}`;
  });
  writeFileSync("dist/LICENSES.txt", [readFileSync("../LICENSE"), ...notices].join("\n\n---\n\n"));
}

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outdir: "dist",
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});
writeLicences(Object.keys(metafile.inputs));
buildWheel();
await createVSIX({ dependencies: false, allowMissingRepository: true, skipLicense: true });
