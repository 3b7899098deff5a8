--- Who is making the current edit. Only what the user typed may be learned, and a pasted register
--- or an assistant's reply arrives in pieces as small as keys.
local M = {}

local CTRL_R = vim.keycode("<C-r>")

local typing = false
local putting = false
local register = nil ---@type nil|"awaited"|"inserting"

---@param key string after mappings
---@param pressed string empty for keys that Neovim feeds itself
local function on_key(key, pressed)
  local mode = vim.fn.mode()
  typing = false
  putting = key:lower() == "p" and mode ~= "i" and mode ~= "R"
  if key == CTRL_R and mode == "i" then
    register = "awaited"
  elseif vim.fn.keytrans(key):find("MiddleMouse>") then
    register = "inserting"
  elseif register == "awaited" then
    register = key:find("^%c") and "awaited" or "inserting"
  elseif register and pressed ~= "" and mode ~= "c" then -- CTRL-R = reads a line first.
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
---@param inserted string
---@return boolean?
function M.typed(by_plugin, inserted)
  if register or (putting and #inserted > 1) then -- `xp` swaps two of the user's own letters.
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
