--- The `:Foresay` command.
local buffers = require("foresay.buffers")
local config = require("foresay.config")
local documents = require("foresay.documents")
local ghost = require("foresay.ghost")
local server = require("foresay.server")

local M = {}

---@param message string
---@param level? integer
local function tell(message, level)
  vim.notify("foresay: " .. message, level)
end

---@param name string
---@param argument table
---@param on_result fun(result: any)
local function execute(name, argument, on_result)
  if server.start() then
    server.execute(name, argument, on_result)
  end
end

--- Asks about the cursor, or outside Insert mode about the place where `a` would put it.
---@param on_explanation fun(explanation: { phrase: string, report: string })
local function explain(on_explanation)
  local buf = vim.api.nvim_get_current_buf()
  local language, reason = buffers.language(buf)
  if not language then
    return tell("no ghosts in this buffer: " .. reason, vim.log.levels.WARN)
  end
  documents.open(buf, language)
  local document = documents.get(buf)
  if not document then
    return
  end
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  if vim.fn.mode() ~= "i" then
    column = column + #vim.fn.matchstr(vim.api.nvim_get_current_line(), ".", column)
  end
  local position = { line = row - 1, character = column }
  execute("explain", { textDocument = { uri = document.uri }, position = position }, on_explanation)
end

---@param text string?
local function forget(text)
  if text and text ~= "" then
    execute("forget", { text = text }, function(result)
      tell(("forgotten; stored entries erased: %d"):format(result.erased))
    end)
  end
end

---@type table<string, fun(argument: string)>
local ACTIONS = {}

function ACTIONS.toggle()
  config.options.ghosts = not config.options.ghosts
  ghost.draw()
  tell(config.options.ghosts and "ghosts on" or "ghosts off")
end

function ACTIONS.threshold(argument)
  if argument ~= "" then
    local threshold = tonumber(argument)
    if argument ~= "default" and not (threshold and threshold >= 0 and threshold <= 1) then
      return tell("the threshold is a number from 0 to 1, or `default`", vim.log.levels.ERROR)
    end
    config.options.threshold = threshold
    server.configure()
  end
  execute("status", vim.empty_dict(), function(status)
    tell(("threshold %g"):format(status.threshold))
  end)
end

function ACTIONS.why()
  explain(function(explanation)
    local lines = vim.split(explanation.report, "\n", { trimempty = true })
    vim.lsp.util.open_floating_preview(lines, "", { border = "rounded", focus_id = "foresay" })
  end)
end

function ACTIONS.forget(argument)
  if argument ~= "" then
    return forget(argument)
  end
  explain(function(explanation)
    vim.ui.input({ prompt = "Forget: ", default = explanation.phrase }, forget)
  end)
end

function ACTIONS.import(argument)
  execute("import", { from = argument ~= "" and argument or "all" }, function(result)
    tell(result.report)
  end)
end

---@return string[]
local function names()
  local sorted = vim.tbl_keys(ACTIONS)
  table.sort(sorted)
  return sorted
end

function M.create()
  vim.api.nvim_create_user_command("Foresay", function(command)
    local name, argument = command.args:match("^(%S*)%s*(.*)$")
    if not ACTIONS[name] then
      return tell("the commands are " .. table.concat(names(), ", "), vim.log.levels.WARN)
    end
    ACTIONS[name](argument)
  end, {
    nargs = "*",
    desc = "Control foresay's ghost text",
    complete = function(start, line)
      local is_first = not line:find("Foresay%s+%S+%s")
      return vim.tbl_filter(function(name)
        return is_first and vim.startswith(name, start)
      end, names())
    end,
  })
end

return M
