-- The program that is configured as the server.
local M = {}

local clone = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h:h:h:h:h")

M.install_hint = ("Run `pipx install %s`, or set `cmd` with vim.lsp.config()."):format(vim.fn.shellescape(clone))

---@return string[]? # nil if the user starts the server with a function
function M.command()
  local command = vim.lsp.config.coherence.cmd
  return type(command) == "table" and command or nil
end

---@return string? # why the server cannot start
function M.missing()
  local command = M.command()
  if command and vim.fn.executable(command[1]) == 0 then
    return ("The program `%s` was not found."):format(command[1])
  end
end

function M.warn_if_missing()
  local missing = M.missing()
  if missing then
    vim.notify(missing .. " " .. M.install_hint, vim.log.levels.WARN)
  end
end

return M
