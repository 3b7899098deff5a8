return {
  url = "file://" .. vim.fn.expand("~/src/foresay"),
  name = "foresay",
  config = function(plugin)
    vim.opt.runtimepath:append(plugin.dir .. "/nvim-client")
    require("foresay").setup()
  end,
}
