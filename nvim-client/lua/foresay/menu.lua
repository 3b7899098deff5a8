--- Whether a completion menu is open: Neovim's own, nvim-cmp's or blink.cmp's.
local M = {}

--- The User event that tells of a menu opening or closing.
M.EVENT = "ForesayMenuChanged"

local plugin_menu = false
local subscribed_to_cmp = false

---@return boolean
function M.is_open()
  return plugin_menu or vim.fn.pumvisible() == 1
end

local announce = vim.schedule_wrap(function()
  vim.api.nvim_exec_autocmds("User", { pattern = M.EVENT, modeline = false })
end)

---@param open boolean
---@return fun()
local function setter(open)
  return function()
    plugin_menu = open
    announce()
  end
end

local function subscribe_to_cmp()
  local events = vim.tbl_get(package.loaded, "cmp", "event")
  if events and not subscribed_to_cmp then
    subscribed_to_cmp = true
    events:on("menu_opened", setter(true))
    events:on("menu_closed", setter(false))
  end
end

---@param group integer
function M.listen(group)
  local on = vim.api.nvim_create_autocmd
  on({ "CompleteChanged", "CompleteDone" }, { group = group, callback = announce })
  on("User", { group = group, pattern = "BlinkCmpMenuOpen", callback = setter(true) })
  on("User", { group = group, pattern = "BlinkCmpMenuClose", callback = setter(false) })
  on("InsertLeave", { group = group, callback = setter(false) })
  -- nvim-cmp is often loaded as late as InsertEnter.
  on("InsertCharPre", { group = group, callback = subscribe_to_cmp })
end

return M
