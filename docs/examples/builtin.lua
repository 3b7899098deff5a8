vim.lsp.config("foresay", {
  cmd = { "foresay", "serve" },
  filetypes = { "markdown", "text", "gitcommit" },
  flags = { debounce_text_changes = 0 }, -- or fast typing looks like a paste, and is not learned
})
vim.lsp.enable("foresay")
vim.lsp.inline_completion.enable()
vim.keymap.set("i", "<Tab>", function()
  return vim.lsp.inline_completion.get() and "" or "<Tab>"
end, { expr = true })
