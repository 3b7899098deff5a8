--- `:checkhealth foresay`
local config = require("foresay.config")
local server = require("foresay.server")

local M = {}

local PATIENCE_MS = 20000

local function check_server()
  local cmd, problem = server.command()
  if not cmd then
    return vim.health.error(problem or "")
  end
  vim.health.ok("command: " .. table.concat(cmd, " "))

  local status = server.start() and server.wait_for_status(PATIENCE_MS)
  if not status then
    return vim.health.error("the server does not answer", {
      "Run `foresay doctor` in a shell",
      "Read " .. require("vim.lsp.log").get_filename(),
    })
  end

  vim.health.ok(("the server answers, with threshold %g"):format(status.threshold))
  if type(status.problem) == "string" and status.problem ~= "" then
    vim.health.error(status.problem)
  end
  local learning = status.learn and "on" or "off"
  vim.health.info(
    ("learning is %s; prompts in %s: %d"):format(learning, status.store, status.prompts)
  )
  vim.health.info(("ghosts accepted: %d; keys saved: %d"):format(status.accepted, status.keysSaved))
end

function M.check()
  vim.health.start("foresay")
  if vim.fn.exists(":Foresay") ~= 2 then
    return vim.health.error("not set up", 'Call require("foresay").setup()')
  end
  if not config.options.ghosts then
    vim.health.warn("ghosts are off", "Run :Foresay toggle")
  end
  check_server()
end

return M
