vim.pack.add({ { src = vim.fn.expand("~/src/foresay"), name = "foresay" } })
vim.opt.runtimepath:append(vim.pack.get({ "foresay" }, { info = false })[1].path .. "/nvim-client")
require("foresay").setup()
