--- Who is making the current edit. Only what the user typed may be learned, and a pasted register
--- or an assistant's reply arrives in pieces as small as keys.
local M = {}

local CTRL_R = vim.keycode("<C-r>")

local typing = false
local register = nil ---@type nil|"awaited"|"inserting"

---@param key string after mappings
---@param pressed string empty for keys that Neovim feeds itself
local function on_key(key, pressed)
  typing = false
  if key == CTRL_R and vim.startswith(vim.fn.mode(), "i") then
    register = "awaited"
  elseif register == "awaited" then
    register = key:find("^%c") and "awaited" or "inserting"
  elseif register and pressed ~= "" and vim.fn.mode() ~= "c" then -- CTRL-R = reads a line first.
    register = nil
  end
end

--- Whether Lua code is making the edit. Call it straight from an `on_lines` callback: after a key,
--- nothing lies below that callback on the stack.
---@return boolean
function M.by_plugin()
  return debug.getinfo(3, "l") ~= nil
end

--- True for a key, false for a paste or a plugin's edit, nil for the server to judge.
---@param by_plugin boolean
---@return boolean?
function M.typed(by_plugin)
  if register then
    return false
  elseif typing then
    return true
  elseif by_plugin then
    return false
  end
end

---@param group integer
function M.listen(group)
  vim.on_key(on_key, vim.api.nvim_create_namespace("foresay.authorship"))
  vim.api.nvim_create_autocmd({ "InsertCharPre", "TextChangedI", "TextChangedP" }, {
    group = group,
    callback = function(event)
      typing = event.event == "InsertCharPre"
    end,
  })
end

return M
