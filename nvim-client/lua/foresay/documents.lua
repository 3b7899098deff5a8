--- Keeps the server's copy of each buffer up to date, edit by edit.
local authorship = require("foresay.authorship")
local difference = require("foresay.difference")
local server = require("foresay.server")

local M = {}

---@class foresay.Document
---@field uri string
---@field language string
---@field client vim.lsp.Client
---@field lines string[] as the server has them
---@field version integer
---@field deleted boolean whether the last edit only took text away

M.CHAT = "foresay-chat"

local documents = {} ---@type table<integer, foresay.Document>

--- A chat keeps its URI when it is renamed, and unnamed buffers each get their own.
---@param buf integer
---@param language string
---@return string
local function uri_of(buf, language)
  if language == M.CHAT then
    return ("foresay-chat:%d"):format(buf)
  elseif vim.api.nvim_buf_get_name(buf) == "" then
    return ("untitled:Untitled-%d"):format(buf)
  end
  return vim.uri_from_bufnr(buf)
end

--- To the server a CR would end the line, so it becomes a space.
---@param buf integer
---@param first integer
---@param last integer
---@return string[]
local function lines_of(buf, first, last)
  return vim.tbl_map(function(line)
    return (line:gsub("\r", " "))
  end, vim.api.nvim_buf_get_lines(buf, first, last, true))
end

---@param lines string[]
---@param first integer
---@param last integer
---@param new string[]
local function splice(lines, first, last, new)
  local following = #new ~= last - first and vim.list_slice(lines, last + 1) or nil
  for row = following and #lines or 0, first + 1, -1 do
    lines[row] = nil
  end
  for index, line in ipairs(new) do
    lines[first + index] = line
  end
  vim.list_extend(lines, following or {})
end

--- Tells the server what became of the rows from `first` up to `last`.
---@param buf integer
---@param document foresay.Document
---@param first integer
---@param last integer
---@param by_plugin boolean
local function edit(buf, document, first, last, by_plugin)
  -- Where the rows now end is worked out from the line count: on_lines can be one out when the
  -- buffer is, or was, empty.
  last = math.min(last, #document.lines)
  local new_last = last + vim.api.nvim_buf_line_count(buf) - #document.lines
  if first > math.min(last, new_last) then
    return edit(buf, document, 0, #document.lines, by_plugin)
  end
  local new = lines_of(buf, first, new_last)
  local change = difference.between(vim.list_slice(document.lines, first + 1, last), new, first)
  if not change then
    return
  end
  splice(document.lines, first, last, new)
  document.version = document.version + 1
  document.deleted = change.text == ""
  local typed = authorship.typed(by_plugin, change.text)
  server.notify("textDocument/didChange", {
    textDocument = { uri = document.uri, version = document.version },
    contentChanges = { { range = change.range, text = change.text, typed = typed } },
  })
end

--- The buffer's document, if the running server has it open.
---@param buf integer
---@return foresay.Document?
function M.get(buf)
  local document = documents[buf]
  return document and server.is_current(document.client) and document or nil
end

---@param buf integer
function M.close(buf)
  local document = M.get(buf)
  documents[buf] = nil
  if document then
    server.notify("textDocument/didClose", { textDocument = { uri = document.uri } })
  end
end

---@param buf integer
function M.saved(buf)
  local document = M.get(buf)
  if document then
    server.notify("textDocument/didSave", { textDocument = { uri = document.uri } })
  end
end

--- Opens the buffer on the server, unless it is open under its present name and language.
---@param buf integer
---@param language string
function M.open(buf, language)
  local uri, known = uri_of(buf, language), M.get(buf)
  if known and known.uri == uri and known.language == language then
    return
  end
  M.close(buf)
  local client = server.start()
  if not client then
    return
  end

  ---@type foresay.Document
  local document = {
    uri = uri,
    language = language,
    client = client,
    lines = lines_of(buf, 0, -1),
    version = 0,
    deleted = false,
  }
  documents[buf] = document
  vim.b[buf].foresay_uri = uri
  server.notify("textDocument/didOpen", {
    textDocument = {
      uri = uri,
      languageId = language,
      version = 0,
      text = difference.join(document.lines),
    },
  })
  vim.api.nvim_buf_attach(buf, false, {
    on_lines = function(_, _, _, first, last)
      if M.get(buf) ~= document then
        return true
      end
      edit(buf, document, first, last, authorship.by_plugin())
    end,
    on_reload = function()
      if M.get(buf) == document then
        edit(buf, document, 0, #document.lines, true)
      end
    end,
    on_detach = function()
      if documents[buf] == document then
        M.close(buf)
      end
    end,
  })
  vim.lsp.buf_attach_client(buf, client.id)
end

return M
