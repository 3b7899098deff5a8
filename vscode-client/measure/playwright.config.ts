// Not tests: these make the figures and the picture in the docs, with the tests' fixtures.

import config from "../playwright.config";

export default {
  ...config,
  testDir: ".",
  outputDir: "../test-results",
  projects: config.projects?.slice(-1),
};
