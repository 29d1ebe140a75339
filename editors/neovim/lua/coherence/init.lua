-- The server's commands, with the questions that they need put to the user.
local M = {}

local function warn(message)
  vim.notify("coherence: " .. message, vim.log.levels.WARN)
end

local function client_of(buffer)
  return vim.lsp.get_clients({ name = "coherence", bufnr = buffer })[1]
    or warn("the server is not attached to this buffer: see :checkhealth coherence")
end

local function execute(buffer, command, arguments, on_result)
  local client = client_of(buffer)
  if not client then
    return
  end
  client:request("workspace/executeCommand", { command = command, arguments = arguments }, function(failure, result)
    if failure then
      warn(failure.message)
    elseif on_result then
      on_result(result, client)
    end
  end, buffer)
end

--- The id of the finding at the cursor or, failing that, of the first on its line.
local function finding_at_cursor()
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  local on_line = vim.tbl_filter(function(found)
    return found.source == "coherence"
  end, vim.diagnostic.get(0, { lnum = row - 1 }))
  local found = vim.iter(on_line):find(function(found)
    return found.col <= column and column < found.end_col
  end) or on_line[1]
  return found and vim.tbl_get(found, "user_data", "lsp", "data", "id") or warn("there is no finding on this line")
end

local function quickfix_item(answer, encoding)
  local item = vim.lsp.util.locations_to_items({ answer.location }, encoding)[1]
  local clause = type(answer.clause) == "string" and answer.clause ~= "" and answer.clause .. ": " or ""
  item.text = ("%s%s (%.0f%% certain)"):format(clause, answer.text:gsub("%s+", " "), answer.certainty * 100)
  return item
end

function M.ask(question)
  execute(0, "coherence.ask", { vim.uri_from_bufnr(0), question }, function(answers, client)
    local items = vim.tbl_map(function(answer)
      return quickfix_item(answer, client.offset_encoding)
    end, answers or {})
    if #items == 0 then
      return warn("no clause answers that question")
    end
    vim.fn.setqflist({}, " ", { title = question, items = items })
    vim.cmd("botright copen")
  end)
end

function M.explain()
  local id = finding_at_cursor()
  if id then
    execute(0, "coherence.explain", { vim.uri_from_bufnr(0), id })
  end
end

function M.waive(reason)
  local id = finding_at_cursor()
  if id then
    M.send_waiver(vim.api.nvim_get_current_buf(), vim.uri_from_bufnr(0), id, reason)
  end
end

--- Asks for the reason if there is none yet.
function M.send_waiver(buffer, uri, id, reason)
  local function send(text)
    if text and vim.trim(text) ~= "" then
      execute(buffer, "coherence.waive", { uri, id, vim.trim(text) })
    end
  end
  if type(reason) == "string" and reason ~= "" then
    send(reason)
  else
    vim.ui.input({ prompt = "Why is this finding acceptable? " }, send)
  end
end

return M
