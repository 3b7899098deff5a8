import fs from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { test } from "./fixtures";
import { FORESAY, kill, type Machine } from "./machine";
import { GHOST, teach, TYPED } from "./phrase";
import type { Workbench } from "./workbench";

const PYTHON = fs.realpathSync(join(FORESAY, "../python"));
const INSTALLS = "data/User/globalStorage/foresay.foresay/servers";

function installs(machine: Machine): string[] {
  return fs.readdirSync(join(machine.home, INSTALLS));
}

/** Until this is called, the installers find no packages. They never ask a registry. */
function offerPackages(machine: Machine): void {
  const wheels = process.env.FORESAY_TEST_WHEELS;
  if (!wheels) throw new Error("Run these tests with .ci/vscode, which fetches their wheels.");
  fs.cpSync(wheels, join(machine.home, "wheels"), { recursive: true });
}

test.beforeEach(({ machine }) => {
  const wheels = pathToFileURL(dirname(machine.write("wheels/none", ""))).href;
  machine.write(".config/pip/pip.conf", `[global]\nno-index = true\nfind-links = ${wheels}\n`);
  machine.write(
    ".config/uv/uv.toml",
    `offline = true\nno-index = true\nfind-links = ["${wheels}"]\n`,
  );
});

async function expectWorking(workbench: Workbench): Promise<void> {
  await workbench.expectRunning();
  const box = await workbench.untitled();
  await box.summon(TYPED, GHOST);
}

async function expectOneNotice(workbench: Workbench, text: string): Promise<void> {
  await expect(workbench.status).toContainText("stopped", { timeout: 180_000 });
  await expect(await workbench.notices()).toContainText([text]);
  await expect(await workbench.notices()).toHaveCount(1);
}

test("first run: says what is missing, then installs with Python", async ({
  machine,
  openWindow,
}) => {
  teach(machine);
  const workbench = await openWindow();
  await expectOneNotice(workbench, "needs uv, or Python 3.11 or later");

  offerPackages(machine);
  machine.putOnPath("python3", PYTHON);
  await workbench.answer("needs uv", "Retry");
  await expect(await workbench.notices()).toContainText(["Installing foresay"]);
  await expectWorking(workbench);

  const [installed] = installs(machine);
  await workbench.page.reload();
  await workbench.expectRunning();
  expect(installs(machine)).toEqual([installed]);
});

test("first run: a failed install leaves nothing, and uv then installs", async ({
  machine,
  openWindow,
}) => {
  teach(machine);
  machine.write(`${INSTALLS}/older/finished`, "");
  machine.putOnPath("uv");
  // Where uv finds a Python, and the extension does not.
  machine.env.UV_PYTHON_SEARCH_PATH = dirname(PYTHON);
  const workbench = await openWindow();
  await expectOneNotice(workbench, "could not install its server");
  expect(installs(machine)).toEqual(["older"]);

  offerPackages(machine);
  await workbench.answer("could not install", "Retry");
  await expectWorking(workbench);
  expect(installs(machine)).toHaveLength(1);
  expect(installs(machine)).not.toContain("older");
});

test("first run: an install can be cancelled", async ({ machine, openWindow }) => {
  teach(machine);
  machine.write("bin/uv", "#!/bin/sh\nexec /bin/sleep 600\n", 0o755);
  const workbench = await openWindow();
  await workbench.answer("Installing foresay", "Cancel");
  await expectOneNotice(workbench, "not installed yet");
  expect(installs(machine)).toEqual([]);
});

test("a warning at start-up is one notice, and ghosts go on", async ({ machine, start }) => {
  teach(machine, { "foresay.model": "~/no such model" });
  const workbench = await start();
  await expectWorking(workbench);
  await expect(await workbench.notices()).toContainText([join(machine.home, "no such model")]);
  await expect(await workbench.notices()).toHaveCount(1);
});

test("a server that hangs as it starts can be restarted", async ({ machine, openWindow }) => {
  teach(machine);
  const script = `#!/bin/sh
    if [ "$1" = serve ] && [ ! -e ~/hung ]; then : >~/hung; exec /bin/sleep 600; fi
    exec '${FORESAY}' "$@"`;
  machine.write("bin/foresay", script, 0o755);
  const workbench = await openWindow();
  await expect.poll(() => machine.processes(/sleep 600/)).toHaveLength(1);
  await workbench.choose("Restart");
  await expectWorking(workbench);
  await expect.poll(() => machine.processes(/sleep 600|foresay serve/)).toHaveLength(1);
});

test("serverPath takes ~ and spaces, and a workspace cannot set it", async ({
  machine,
  openWindow,
}) => {
  teach(machine, { "foresay.serverPath": "~/my tools/foresay" });
  const planted = machine.write("project/foresay", '#!/bin/sh\n: >"$HOME/planted ran"\n', 0o755);
  machine.write("project/.vscode/settings.json", JSON.stringify({ "foresay.serverPath": planted }));
  machine.putOnPath("foresay", FORESAY);
  const workbench = await openWindow();
  await expectOneNotice(workbench, "foresay.serverPath is ~/my tools/foresay, which is not");

  machine.write("my tools/foresay", `#!/bin/sh\nexec '${FORESAY}' "$@"\n`, 0o755);
  await workbench.answer("foresay.serverPath", "Retry");
  await expectWorking(workbench);
  expect(fs.readdirSync(machine.home)).not.toContain("planted ran");
});

test("a crashed server restarts, up to a limit", async ({ machine, openWindow }) => {
  teach(machine);
  // Dies on start-up while ~/broken exists, and counts those starts there.
  const script = `#!/bin/sh
    if [ "$1" = serve ] && [ -e ~/broken ]; then echo start >>~/broken; exit 1; fi
    exec '${FORESAY}' "$@"`;
  machine.write("bin/foresay", script, 0o755);
  const workbench = await openWindow();
  await workbench.expectRunning();
  const crashed = machine.servers();
  crashed.forEach(kill);
  await expect.poll(() => machine.servers().filter((id) => !crashed.includes(id))).toHaveLength(1);
  await expectWorking(workbench);
  await expect(await workbench.notices()).toHaveCount(0);

  const broken = machine.write("broken", "");
  await workbench.choose("Restart");
  await expectOneNotice(workbench, "stopped 5 times");
  expect(fs.readFileSync(broken, "utf8")).toBe("start\n".repeat(5));
  await workbench.choose("Show log");
  await expect(workbench.page.locator(".output-view")).toContainText("stopped");

  fs.rmSync(broken);
  await workbench.choose("Restart");
  await expectWorking(workbench);
});
