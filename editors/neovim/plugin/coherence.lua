if vim.g.loaded_coherence then
  return
end
vim.g.loaded_coherence = true

if vim.fn.has("nvim-0.11") == 0 then
  return vim.notify("coherence needs Neovim 0.11 or later", vim.log.levels.WARN)
end

-- The server reads these, but Neovim may have no filetype for them. A negative priority yields to any that it has.
local fallbacks = {}
for suffix, filetype in pairs({ mdx = "markdown.mdx", rest = "rst", text = "text" }) do
  fallbacks[".*%." .. suffix] = { filetype, { priority = -math.huge } }
end
vim.filetype.add({ pattern = fallbacks })

vim.api.nvim_create_user_command("CoherenceAsk", function(call)
  require("coherence").ask(call.args)
end, { nargs = "+", desc = "Put the clauses that answer a question in the quickfix list" })

vim.api.nvim_create_user_command("CoherenceExplain", function()
  require("coherence").explain()
end, { desc = "Explain the finding at the cursor" })

vim.api.nvim_create_user_command("CoherenceWaive", function(call)
  require("coherence").waive(call.args)
end, { nargs = "*", desc = "Waive the finding at the cursor, with a reason" })

if vim.g.coherence_enable ~= false then
  vim.lsp.enable("coherence")
  -- By itself, Neovim only logs that a server is missing.
  vim.api.nvim_create_autocmd("FileType", {
    callback = function(event)
      local config = vim.lsp.config.coherence
      if vim.list_contains(config.filetypes or {}, event.match) then
        require("coherence.program").warn_if_missing()
        return true
      end
    end,
  })
end
