vim.opt.runtimepath:append(vim.fn.expand("~/src/foresay/nvim-client"))
require("foresay").setup()
