--- The smallest single edit between two runs of lines, as an LSP change in UTF-8 columns.
local M = {}

---@param lines string[]
---@return string
function M.join(lines)
  return #lines == 0 and "" or table.concat(lines, "\n") .. "\n"
end

---@param text string
---@param offset integer
---@return boolean
local function splits_character(text, offset)
  local byte = text:byte(offset + 1)
  return byte ~= nil and byte >= 0x80 and byte < 0xC0
end

---@param lines string[]
---@param first_row integer
---@param offset integer
---@return lsp.Position
local function position(lines, first_row, offset)
  local index = 1
  while lines[index] and offset > #lines[index] do
    offset = offset - #lines[index] - 1
    index = index + 1
  end
  return { line = first_row + index - 1, character = offset }
end

---@param old_lines string[]
---@param new_lines string[]
---@param first_row integer where both runs begin in the document, from zero
---@return { range: lsp.Range, text: string }? change nil if they are the same
function M.between(old_lines, new_lines, first_row)
  local old, new = M.join(old_lines), M.join(new_lines)
  if old == new then
    return nil
  end
  local shorter = math.min(#old, #new)

  local head = 0
  while head < shorter and old:byte(head + 1) == new:byte(head + 1) do
    head = head + 1
  end
  while head > 0 and splits_character(old, head) do
    head = head - 1
  end

  local tail = 0
  while tail < shorter - head and old:byte(#old - tail) == new:byte(#new - tail) do
    tail = tail + 1
  end
  while splits_character(old, #old - tail) do
    tail = tail - 1
  end

  return {
    range = {
      start = position(old_lines, first_row, head),
      ["end"] = position(old_lines, first_row, #old - tail),
    },
    text = new:sub(head + 1, #new - tail),
  }
end

return M
