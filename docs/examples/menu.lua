require("foresay").setup({ completion = true, ghosts = false })
