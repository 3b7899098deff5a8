--- The options of `setup()`: their defaults, and which of them are the server's.
local M = {}

---@class foresay.Options
---@field cmd? string[] the server's command line
---@field ghosts? boolean whether ghosts are drawn; `:Foresay toggle` flips it
---@field filetypes? table<string, boolean|"chat"> merged into the defaults
---@field keys? table<"accept"|"word"|"dismiss", string|string[]|false>
---@field threshold? number
---@field learn? boolean
---@field trailingSpace? boolean
---@field model? string
---@field project? boolean
---@field completion? boolean

local DEFAULTS = {
  ghosts = true,
  filetypes = {
    markdown = true,
    text = true,
    gitcommit = true,
    codecompanion = "chat",
    codecompanion_input = "chat",
    AvanteInput = "chat",
    AvantePromptInput = "chat",
    ["copilot-chat"] = "chat",
  },
  keys = { accept = "<Tab>", word = { "<C-Right>", "<M-Right>" }, dismiss = "<C-]>" },
}
local OWN = { cmd = "table", ghosts = "boolean", filetypes = "table", keys = "table" }
local SERVERS = {
  threshold = "number",
  learn = "boolean",
  trailingSpace = "boolean",
  model = "string",
  project = "boolean",
  completion = "boolean",
}

M.options = vim.deepcopy(DEFAULTS) --[[@as foresay.Options]]

---@param name string
---@param value any
---@return string?
local function fault(name, value)
  local expected = OWN[name] or SERVERS[name]
  if not expected then
    return ("`%s` is not an option"):format(name)
  elseif type(value) ~= expected then
    return ("`%s` must be a %s, not a %s"):format(name, expected, type(value))
  elseif name == "cmd" and type(value[1]) ~= "string" then
    return '`cmd` must be a list such as { "foresay", "serve" }'
  elseif name == "keys" then
    for action in pairs(value) do
      if not DEFAULTS.keys[action] then
        return ("`keys` takes accept, word and dismiss, not %s"):format(action)
      end
    end
  elseif name == "filetypes" and value[1] then
    return "`filetypes` must be a table such as { rst = true, text = false }"
  end
end

--- Raises on a bad option: going on with its default could learn against the user's wish.
---@param options foresay.Options
function M.set(options)
  for name, value in pairs(options) do
    local problem = fault(name, value)
    if problem then
      error(("foresay: %s. See :help foresay-options"):format(problem), 0)
    end
  end
  M.options = vim.tbl_extend("force", DEFAULTS, options, {
    filetypes = vim.tbl_extend("force", DEFAULTS.filetypes, options.filetypes or {}),
    keys = vim.tbl_extend("force", DEFAULTS.keys, options.keys or {}),
  })
end

--- The server's settings, in which null stands for its default.
---@return table<string, any>
function M.settings()
  local settings = {}
  for name in pairs(SERVERS) do
    local value = M.options[name]
    settings[name] = value == nil and vim.NIL or value
  end
  return settings
end

return M
