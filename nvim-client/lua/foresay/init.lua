--- Ghost text from the foresay language server. See `:help foresay`.
local M = {}

---@param options? foresay.Options
function M.setup(options)
  if vim.fn.has("nvim-0.10") == 0 then
    return vim.notify("foresay needs Neovim 0.10 or newer", vim.log.levels.ERROR)
  end
  require("foresay.config").set(options or {})
  require("foresay.server").configure()

  local group = vim.api.nvim_create_augroup("foresay", {})
  for _, part in ipairs({ "server", "authorship", "buffers", "chats", "menu", "ghost" }) do
    require("foresay." .. part).listen(group)
  end
  require("foresay.command").create()
end

--- Says that the prompt in a chat buffer was sent, so that what was typed there is learned.
---@param buf? integer the current buffer by default
function M.sent(buf)
  require("foresay.chats").sent(buf)
end

return M
