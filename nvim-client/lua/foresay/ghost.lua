--- Asks for, draws and accepts the ghost.
---
--- A ghost is tied to the line as it stood when it was asked for, and is checked against the real
--- line whenever it is drawn or taken. So it cannot be stale, however keys and replies interleave.
local config = require("foresay.config")
local documents = require("foresay.documents")
local keys = require("foresay.keys")
local menu = require("foresay.menu")
local server = require("foresay.server")

local M = {}

---@class foresay.Place
---@field buf integer
---@field row integer from zero
---@field before string the line up to the cursor
---@field after string

---@alias foresay.Ghost { place: foresay.Place, text: string }

local NAMESPACE = vim.api.nvim_create_namespace("foresay")
local AUTOMATIC = 2 -- InlineCompletionTriggerKind
local UNDO_BREAK = vim.keycode("<C-g>u")
local LANDED = vim.keycode("<Cmd>lua require('foresay.ghost').landed()<CR>")

local ghost ---@type foresay.Ghost?
local dismissed ---@type foresay.Ghost?
local drawn_in ---@type integer?
--- Only the reply to the newest request counts.
local newest_request = 0
local key_typed = false
--- What is left of the ghost while a part of it is being inserted.
local left_over = ""
--- Where an accepted ghost ended in a space, until the next character.
local spaced ---@type foresay.Place?

---@return foresay.Place
local function here()
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  local line = vim.api.nvim_get_current_line()
  return {
    buf = vim.api.nvim_get_current_buf(),
    row = row - 1,
    before = line:sub(1, column),
    after = line:sub(column + 1),
  }
end

--- What was typed on the way from one place to the other, or nil if more than that happened.
---@param from foresay.Place
---@param to foresay.Place
---@return string?
local function typed_between(from, to)
  if from.buf == to.buf and from.row == to.row and from.after == to.after then
    return vim.startswith(to.before, from.before) and to.before:sub(#from.before + 1) or nil
  end
end

--- The part of a ghost that is still to come, if all that was typed since agrees with it.
---@param candidate foresay.Ghost?
---@return string?
local function rest_of(candidate)
  local typed = candidate and typed_between(candidate.place, here())
  if candidate and typed and #typed < #candidate.text and vim.startswith(candidate.text, typed) then
    return candidate.text:sub(#typed + 1)
  end
end

--- The current document, if a ghost is welcome there now.
---@return foresay.Document?
local function welcoming_document()
  local document = documents.get(vim.api.nvim_get_current_buf())
  local welcome = document
    and config.options.ghosts
    and not document.deleted -- It would offer what was just deleted.
    and vim.bo.modifiable
    and vim.fn.mode() == "i"
    and vim.fn.reg_recording() == "" -- Tab would mean something else when the macro is played.
    and not menu.is_open()
  return welcome and document or nil
end

--- The ghost at the cursor, or nil.
---@return string?
function M.text()
  return ghost and welcoming_document() and not rest_of(dismissed) and rest_of(ghost) or nil
end

local function erase()
  if drawn_in and vim.api.nvim_buf_is_valid(drawn_in) then
    vim.api.nvim_buf_clear_namespace(drawn_in, NAMESPACE, 0, -1)
  end
  drawn_in = nil
  keys.give_back()
end

local function drop()
  ghost, key_typed = nil, false
  newest_request = newest_request + 1
  erase()
end

function M.draw()
  local text = M.text()
  if not text then
    ghost = ghost and rest_of(ghost) and ghost or nil
    return erase()
  end
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  drawn_in = vim.api.nvim_get_current_buf()
  vim.api.nvim_buf_set_extmark(drawn_in, NAMESPACE, row - 1, column, {
    id = 1,
    virt_text = { { text, "ForesayGhost" } },
    virt_text_pos = "inline",
    hl_mode = "combine",
  })
  keys.borrow({ accept = M.accept, word = M.accept_word, dismiss = M.dismiss })
end

local function ask()
  local document = welcoming_document()
  if not document then
    return
  end
  newest_request = newest_request + 1
  local request, place = newest_request, here()
  server.request("textDocument/inlineCompletion", {
    textDocument = { uri = document.uri },
    position = { line = place.row, character = #place.before },
    context = { triggerKind = AUTOMATIC },
  }, function(_, items)
    if request == newest_request then
      local text = vim.tbl_get(items or {}, 1, "insertText")
      -- A ghost is fed as keys, so a control character in it would be a command.
      ghost = text and not text:find("%c") and { place = place, text = text } or nil
      M.draw()
    end
  end)
end

--- Inserts the start of the ghost as keys, so that 'textwidth' and `.` treat it as typed.
---@param pattern string matches the part to take
---@return boolean
local function take(pattern)
  local text, document = M.text(), welcoming_document()
  if not (text and document) then
    return false
  end
  local part = text:match(pattern) or text
  left_over = text:sub(#part + 1)
  drop()
  server.execute("accepted", { uri = document.uri, text = part })
  -- Each of these goes in front of the one before, and all in front of keys that are waiting.
  vim.api.nvim_feedkeys(UNDO_BREAK .. LANDED, "in", false)
  vim.api.nvim_feedkeys(part, "in", true)
  vim.api.nvim_feedkeys(UNDO_BREAK, "in", false)
  return true
end

--- Runs once the keys that `take` fed are in the buffer.
function M.landed()
  local place = here()
  spaced = vim.endswith(place.before, " ") and place or nil
  if left_over ~= "" then
    ghost, key_typed = { place = place, text = left_over }, false
    M.draw()
  end
end

---@return boolean taken
function M.accept()
  return take(".*")
end

---@return boolean taken
function M.accept_word()
  return take("^( *[^ ]+) +[^ ]")
end

--- Hides the ghost until the typing departs from it.
---@return boolean dismissed
function M.dismiss()
  local text = M.text()
  if text then
    dismissed = { place = here(), text = text }
    drop()
  end
  return text ~= nil
end

local function on_character()
  key_typed = true
  if spaced and vim.v.char == " " and typed_between(spaced, here()) == "" then
    vim.v.char = ""
  end
  spaced = nil
end

local function on_change()
  M.draw()
  if key_typed and not menu.is_open() then
    key_typed = false
    ask()
  end
end

---@param group integer
function M.listen(group)
  local function on(events, callback, pattern)
    vim.api.nvim_create_autocmd(events, { group = group, pattern = pattern, callback = callback })
  end
  vim.api.nvim_set_hl(0, "ForesayGhost", { link = "Comment", default = true })
  on("InsertCharPre", on_character)
  on({ "TextChangedI", "TextChangedP" }, on_change)
  on("User", on_change, menu.EVENT)
  on("CursorMovedI", M.draw)
  on("InsertEnter", function()
    dismissed = nil
    vim.schedule(ask) -- The cursor is not yet in its place.
  end)
  on({ "BufLeave", "WinLeave" }, drop)
  on("ModeChanged", drop, "i*:[^i]*") -- CTRL-C skips InsertLeave.
end

return M
