--- Notices when a chat plugin sends a prompt. Only CodeCompanion's chat announces it.
local authorship = require("foresay.authorship")
local documents = require("foresay.documents")
local server = require("foresay.server")

local M = {}

---@param buf? integer
---@param text? string the prompt, where the plugin gives it
function M.sent(buf, text)
  local document = documents.get(buf ~= 0 and buf or vim.api.nvim_get_current_buf())
  if document and document.language == documents.CHAT then
    server.execute("sent", { uri = document.uri, text = text })
  end
end

local watched = {} ---@type table<integer, true>

--- An input box is sent when its plugin empties it, and not when the user does.
---@param buf integer
local function watch_for_emptying(buf)
  if watched[buf] then
    return
  end
  watched[buf] = true
  vim.api.nvim_buf_attach(buf, false, {
    on_lines = function()
      local lines = vim.api.nvim_buf_get_lines(buf, 0, 2, false)
      if #lines == 1 and lines[1] == "" and authorship.by_plugin() then
        M.sent(buf)
      end
    end,
    on_detach = function()
      watched[buf] = nil
    end,
  })
end

local wrappers = {} ---@type table<function, true>

--- Has a loaded plugin's function call `hook` first, with the same arguments.
---@param module string
---@param name string
---@param hook function
local function before(module, name, hook)
  local original = vim.tbl_get(package.loaded, module, name)
  if type(original) == "function" and not wrappers[original] then
    local function wrapper(...)
      pcall(hook, ...) -- A change in that plugin must never stop a prompt from being sent.
      return original(...)
    end
    wrappers[wrapper] = true
    package.loaded[module][name] = wrapper
  end
end

---@type table<string, fun(buf: integer)>
local WATCHERS = {
  codecompanion_input = watch_for_emptying,
  AvanteInput = watch_for_emptying,
  AvantePromptInput = function()
    before("avante.ui.prompt_input", "submit", function(input, prompt)
      M.sent(input.bufnr, prompt)
    end)
  end,
  ["copilot-chat"] = function()
    before("CopilotChat", "ask", function(prompt)
      -- From any other buffer this is a ready-made prompt, and the draft stays unsent.
      M.sent(0, prompt or "")
    end)
  end,
}

---@param buf integer
local function watch(buf)
  local watcher = WATCHERS[vim.bo[buf].filetype]
  if watcher then
    watcher(buf)
  end
end

---@param group integer
function M.listen(group)
  vim.api.nvim_create_autocmd("User", {
    group = group,
    pattern = "CodeCompanionChatSubmitted",
    callback = function(event)
      M.sent(vim.tbl_get(event, "data", "bufnr"))
    end,
  })
  vim.api.nvim_create_autocmd({ "FileType", "InsertEnter" }, {
    group = group,
    callback = function(event)
      watch(event.buf)
    end,
  })
  watch(vim.api.nvim_get_current_buf())
end

return M
