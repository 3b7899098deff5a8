import { defineConfig } from "@playwright/test";
import type { Options } from "./test/fixtures";

export default defineConfig<Options>({
  testDir: "test",
  workers: 1,
  // An overloaded machine can starve the editor. A pass on a retry is reported as flaky.
  retries: process.env.CI ? 2 : 0,
  forbidOnly: true,
  reporter: "list",
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: { actionTimeout: 60_000 },
  projects: [
    { name: "1.139", use: { codeServer: "4.139.1" }, testMatch: /(places|typing|learning)\.spec/ },
    { name: "1.151", use: { codeServer: "4.151.0" } },
  ],
});
