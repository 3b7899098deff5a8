--- Which buffers the server gets to see.
local config = require("foresay.config")
local documents = require("foresay.documents")

local M = {}

local MAX_BYTES = 16 * 1024 * 1024

--- The language to open the buffer as, or nil and the reason to leave it alone.
---@param buf integer
---@return string?, string?
function M.language(buf)
  local filetype = vim.bo[buf].filetype
  local kind = config.options.filetypes[filetype]
  if kind == nil then
    kind = config.options.filetypes[filetype:match("^[^.]*")] -- as in markdown.mdx
  end
  if not kind then
    return nil, ("its filetype, %q, is not in `filetypes`"):format(filetype)
  elseif vim.b[buf].foresay == false or vim.b[buf].foresay == 0 then
    return nil, "b:foresay is false"
  elseif vim.api.nvim_buf_get_offset(buf, vim.api.nvim_buf_line_count(buf)) > MAX_BYTES then
    return nil, ("it is over %d MB"):format(MAX_BYTES / 2 ^ 20)
  end
  return kind == "chat" and documents.CHAT or filetype
end

---@param buf integer
---@param editing? boolean
local function review(buf, editing)
  local language = vim.api.nvim_buf_is_loaded(buf) and M.language(buf)
  local document = documents.get(buf)
  if language then
    -- Hovers and previews are Markdown too, so a scratch buffer waits until it is typed in.
    if editing or document or language == documents.CHAT or vim.bo[buf].buftype == "" then
      documents.open(buf, language)
    end
  elseif document then
    documents.close(buf)
    vim.lsp.buf_detach_client(buf, document.client.id)
  end
end

---@param group integer
function M.listen(group)
  vim.api.nvim_create_autocmd({ "FileType", "BufFilePost", "BufWritePost", "InsertEnter" }, {
    group = group,
    callback = function(event)
      review(event.buf, event.event == "InsertEnter")
      if event.event == "BufWritePost" then
        documents.saved(event.buf)
      end
    end,
  })
  for _, buf in ipairs(vim.api.nvim_list_bufs()) do
    review(buf)
  end
end

return M
