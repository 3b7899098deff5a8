import { posix, win32 } from "node:path";
import { expect, test } from "@playwright/test";
import { fromHome, inEnvironment } from "../src/paths";

test("POSIX paths", () => {
  const expand = (setting: string) => fromHome(setting, "/home/a b", posix);
  expect(expand("~/my tools/foresay")).toBe("/home/a b/my tools/foresay");
  expect(expand(" /opt/foresay ")).toBe("/opt/foresay");
  expect(expand("./foresay")).toBe("/home/a b/foresay");
  expect(expand("/opt/~/foresay")).toBe("/opt/~/foresay");
  expect(inEnvironment("/e", "foresay", posix)).toBe("/e/bin/foresay");
});

test("Windows paths", () => {
  const expand = (setting: string) => fromHome(setting, "C:\\Users\\A B", win32);
  expect(expand("~\\bin\\foresay.exe")).toBe("C:\\Users\\A B\\bin\\foresay.exe");
  expect(expand("~/bin/foresay.exe")).toBe("C:\\Users\\A B\\bin\\foresay.exe");
  expect(expand('"D:\\Program Files\\foresay.exe"')).toBe("D:\\Program Files\\foresay.exe");
  expect(inEnvironment("C:\\e", "foresay", win32)).toBe("C:\\e\\Scripts\\foresay.exe");
});
