--- The one language server that all buffers share: finding it, starting it, talking to it.
local config = require("foresay.config")

local M = {}

local MAX_CRASHES = 3
local LAST_WORDS_MS = 5000
local CLONE = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h:h:h:h")

local client ---@type vim.lsp.Client?
local crashes = 0
--- Messages that wait for the handshake, so that the very first keys are seen as typed.
local outbox = {} ---@type fun()[]
local has_edits = false

--- The command line, or nil and what to do about it.
---@return string[]?, string?
function M.command()
  local cmd = config.options.cmd or { "foresay", "serve" }
  local places = { vim.fs.normalize(cmd[1]) }
  if not config.options.cmd then
    vim.list_extend(places, { CLONE .. "/.venv/bin/foresay", CLONE .. "/.venv/Scripts/foresay" })
  end
  for _, place in ipairs(places) do
    if vim.fn.executable(place) == 1 then
      return { vim.fn.exepath(place), unpack(cmd, 2) }
    end
  end
  return nil,
    (
      "cannot run `%s`. Install it with `pipx install .` in your clone of foresay (Python 3.11+), "
      .. 'or name it: setup({ cmd = { "/path/to/foresay", "serve" } })'
    ):format(cmd[1])
end

---@return boolean
local function running()
  return client ~= nil and not client.rpc.is_closing()
end

---@param started vim.lsp.Client
local function on_init(started)
  client = started
  -- Neovim gives all unnamed buffers one URI, so documents.lua does the syncing. It must not draw
  -- a second ghost either.
  started.server_capabilities.textDocumentSync = {}
  started.server_capabilities.inlineCompletionProvider = nil

  -- Completion menus name a buffer by Neovim's URI.
  local request = started.rpc.request
  started.rpc.request = function(method, params, ...)
    local uri = vim.b.foresay_uri
    if method == "textDocument/completion" and uri then
      params = vim.tbl_extend("force", params, { textDocument = { uri = uri } })
    end
    return request(method, params, ...)
  end

  for _, send in ipairs(outbox) do
    send()
  end
  outbox = {}
end

--- The shared client, which is started if need be. Nil, after one message, if it cannot be.
---@return vim.lsp.Client?
function M.start()
  if running() then
    return client
  end
  local cmd, problem = M.command()
  if crashes >= MAX_CRASHES then
    cmd, problem = nil, "the server keeps stopping. Run :checkhealth foresay"
  end
  if not cmd then
    vim.notify_once("foresay: " .. problem, vim.log.levels.WARN)
    return nil
  end

  local capabilities = vim.lsp.protocol.make_client_capabilities()
  capabilities.general.positionEncodings = { "utf-8" }
  capabilities.textDocument.inlineCompletion = { dynamicRegistration = false }
  -- Only 0.10 cannot start a client without attaching it to the current buffer.
  ---@diagnostic disable-next-line: deprecated
  local start = vim.fn.has("nvim-0.11") == 1 and vim.lsp.start or vim.lsp.start_client
  local id = start({
    name = "foresay",
    cmd = cmd,
    root_dir = vim.fs.root(vim.fn.getcwd(), ".git"),
    capabilities = capabilities,
    init_options = config.settings(),
    settings = { foresay = config.settings() },
    on_init = on_init,
    on_exit = function(code, signal)
      if code ~= 0 or signal ~= 0 then
        crashes = crashes + 1
      end
    end,
  }, { attach = false })
  client = id and vim.lsp.get_client_by_id(id)
  outbox, has_edits = {}, false
  return client
end

--- Whether this is the client that messages go to, and not one that has stopped.
---@param other vim.lsp.Client
---@return boolean
function M.is_current(other)
  return other == client and running()
end

---@param send fun(rpc: vim.lsp.rpc.PublicClient)
local function post(send)
  if not (client and running()) then
    return
  end
  local rpc = client.rpc
  if client.initialized then
    return send(rpc)
  end
  table.insert(outbox, function()
    send(rpc)
  end)
end

---@param method string
---@param params table
function M.notify(method, params)
  post(function(rpc)
    rpc.notify(method, params)
  end)
  has_edits = has_edits or method == "textDocument/didChange"
end

---@param method string
---@param params table
---@param on_reply fun(err: lsp.ResponseError?, result: any)
function M.request(method, params, on_reply)
  post(function(rpc)
    rpc.request(method, params, on_reply)
  end)
end

--- Runs one of the server's commands, and shows its error if it fails.
---@param name string
---@param argument table
---@param on_result? fun(result: any)
function M.execute(name, argument, on_result)
  local params = { command = "foresay." .. name, arguments = { argument } }
  M.request("workspace/executeCommand", params, function(err, result)
    if err then
      vim.notify("foresay: " .. err.message, vim.log.levels.ERROR)
    elseif on_result then
      on_result(result)
    end
  end)
end

--- Passes changed options on to a running server.
function M.configure()
  if client then
    client.settings.foresay = config.settings()
    M.notify("workspace/didChangeConfiguration", { settings = client.settings })
  end
end

--- Blocks until the server has dealt with all that was sent to it, and returns its status.
---@param patience integer milliseconds
---@return table?
function M.wait_for_status(patience)
  local status
  M.execute("status", vim.empty_dict(), function(result)
    status = result
  end)
  vim.wait(patience, function()
    return status ~= nil or not running()
  end, 1)
  return status
end

---@param group integer
function M.listen(group)
  vim.api.nvim_create_autocmd("ExitPre", {
    group = group,
    desc = "Neovim drops what it has not yet written to a server, which may be a commit message",
    callback = function()
      if has_edits then
        M.wait_for_status(LAST_WORDS_MS)
      end
    end,
  })
end

return M
