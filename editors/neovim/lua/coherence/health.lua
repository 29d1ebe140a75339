-- :checkhealth coherence
local program = require("coherence.program")

local M = {}

local PATIENCE_MS = 30000

local function check_program()
  local missing, command = program.missing(), program.command()
  if missing then
    return vim.health.error(missing, program.install_hint)
  end
  if not command or not vim.list_contains(command, "serve") then
    return vim.health.info("The server is started in a way of your own, so its version is not known.")
  end
  local asking = {}
  for _, word in ipairs(command) do
    if word == "serve" then
      break
    end
    table.insert(asking, word)
  end
  local result = vim.system(vim.list_extend(asking, { "--version" }), { text = true }):wait(PATIENCE_MS)
  if result.code == 0 then
    vim.health.ok(("%s (%s)"):format(vim.trim(result.stdout), vim.fn.exepath(command[1])))
  else
    vim.health.error(("`%s` failed: %s"):format(table.concat(asking, " "), result.stderr), program.install_hint)
  end
end

local function check_clients()
  local clients = vim.lsp.get_clients({ name = "coherence" })
  for _, client in ipairs(clients) do
    vim.health.ok("Running in " .. (client.root_dir or "no workspace folder"))
  end
  if #clients == 0 then
    vim.health.info("Not running. It starts for: " .. table.concat(vim.lsp.config.coherence.filetypes or {}, ", "))
  end
  vim.health.info("Log: " .. vim.lsp.log.get_filename())
end

function M.check()
  vim.health.start("coherence")
  if vim.fn.has("nvim-0.11") == 0 then
    return vim.health.error("Neovim 0.11 or later is needed.")
  end
  check_program()
  check_clients()
end

return M
