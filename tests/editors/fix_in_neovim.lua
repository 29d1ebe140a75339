-- nvim -l fix_in_neovim.lua PLUGIN FILE: prints the first diagnostic as JSON, applies its fix and saves.
vim.opt.runtimepath:append(arg[1])
vim.cmd("filetype on")
vim.lsp.enable("coherence")
vim.cmd.edit(vim.fn.fnameescape(arg[2]))

local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 20), "timed out waiting for " .. what)
end

wait_for("a diagnostic", function()
  return #vim.diagnostic.get(0) > 0
end)
local found = vim.diagnostic.get(0)[1]
local text = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
io.stdout:write(vim.json.encode({ text = text, code = found.code, source = found.source }))

vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
vim.lsp.buf.code_action({ apply = true })
wait_for("the diagnostic to go", function()
  return #vim.diagnostic.get(0) == 0
end)
vim.cmd("silent write")
