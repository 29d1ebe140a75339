-- A plugin manager looks at the top of a repository. The Neovim plugin itself is in editors/neovim.
local clone = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h:h")
vim.opt.runtimepath:append(clone .. "/editors/neovim")
dofile(clone .. "/editors/neovim/plugin/coherence.lua")
