import { test as base } from "@playwright/test";
import which from "which";
import { FORESAY, Machine } from "./machine";
import { Workbench } from "./workbench";

export interface Options {
  codeServer: string;
}

interface Fixtures {
  machine: Machine;
  /** Opens a window, on the workspace unless told otherwise. */
  openWindow: (options?: { folder: false }) => Promise<Workbench>;
  /** The same, with the server on PATH and running. */
  start: Fixtures["openWindow"];
}

export const test = base.extend<Options & Fixtures>({
  codeServer: ["", { option: true }],
  viewport: { width: 1400, height: 800 },
  launchOptions: {
    executablePath: which.sync("chromium"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  },
  screenshot: "only-on-failure",

  machine: async ({ codeServer }, use) => {
    const machine = new Machine(codeServer);
    await use(machine);
    await machine.destroy();
  },

  openWindow: async ({ machine, context }, use) => {
    await use(async (options) => {
      const address = await machine.serve();
      const page = await context.newPage();
      const query = options ? "ew=true" : `folder=${encodeURIComponent(machine.workspace)}`;
      await page.goto(`${address}?${query}`);
      return new Workbench(page, machine.workspace);
    });
  },

  start: async ({ machine, openWindow }, use) => {
    machine.putOnPath("foresay", FORESAY);
    await use(async (options) => {
      const workbench = await openWindow(options);
      await workbench.expectRunning();
      return workbench;
    });
  },
});
