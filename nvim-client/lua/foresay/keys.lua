--- Borrows keys while a ghost shows. At all other times they are the user's own, untouched.
local config = require("foresay.config")

local M = {}

---@class foresay.Loan
---@field key string
---@field ours function
---@field theirs table? the buffer's own mapping, which ours replaced

local lender ---@type integer?
local loans = {} ---@type foresay.Loan[]

---@param key string
---@return table
local function mapping_of(key)
  return vim.fn.maparg(key, "i", false, true) --[[@as table]]
end

function M.give_back()
  if lender and vim.api.nvim_buf_is_loaded(lender) then
    vim.api.nvim_buf_call(lender, function()
      for index = #loans, 1, -1 do
        local loan = loans[index]
        if mapping_of(loan.key).callback == loan.ours then
          vim.keymap.del("i", loan.key, { buffer = true })
          if loan.theirs then
            vim.fn.mapset("i", false, loan.theirs)
          end
        end
      end
    end)
  end
  lender, loans = nil, {}
end

--- Maps the configured keys in the current buffer. An action that returns false has found its
--- ghost out of date, and the key then does what it would have done without us.
---@param actions table<string, fun(): boolean>
function M.borrow(actions)
  if lender == vim.api.nvim_get_current_buf() then
    return
  end
  M.give_back()
  lender = vim.api.nvim_get_current_buf()
  for name, action in pairs(actions) do
    for _, key in ipairs(vim.iter({ config.options.keys[name] or {} }):flatten():totable()) do
      local function ours()
        if not action() then
          M.give_back()
          vim.api.nvim_feedkeys(vim.keycode(key), "im", false)
        end
      end
      local mapping = mapping_of(key)
      table.insert(
        loans,
        { key = key, ours = ours, theirs = mapping.buffer == 1 and mapping or nil }
      )
      vim.keymap.set("i", key, ours, { buffer = true, nowait = true, desc = "foresay: " .. name })
    end
  end
end

return M
