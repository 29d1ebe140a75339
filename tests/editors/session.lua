-- nvim -l session.lua SCENE [ARGUMENT...]: plays one scene, and prints what it saw as JSON.
local messages = {}
vim.notify = function(message)
  table.insert(messages, message)
end

local function wait_for(what, condition)
  assert(vim.wait(120000, condition, 20), ("timed out waiting for %s: %s"):format(what, table.concat(messages, " ")))
end

--- Opens a file, and puts the cursor on its first finding.
local function go_to_finding(file)
  vim.cmd.edit(vim.fn.fnameescape(file))
  wait_for("a diagnostic in " .. file, function()
    return #vim.diagnostic.get(0) > 0
  end)
  local found = vim.diagnostic.get(0)[1]
  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
  return found
end

local function wait_until_clean()
  wait_for("the diagnostic to go", function()
    return #vim.diagnostic.get(0) == 0
  end)
end

local function apply_action(pattern)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title:find(pattern) ~= nil
    end,
  })
end

local function shown()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), "\n")
end

local scenes = {}

function scenes.fix(file)
  local found = go_to_finding(file)
  local text = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
  apply_action("^Change to")
  wait_until_clean()
  vim.cmd("silent write")
  return { text = text, code = found.code, source = found.source }
end

function scenes.unserved(...)
  return vim.tbl_filter(function(file)
    return not vim.list_contains(vim.lsp.config.coherence.filetypes, vim.filetype.match({ filename = file, contents = {} }))
  end, { ... })
end

function scenes.health(file, program)
  vim.lsp.config("coherence", { cmd = { program, "serve" } })
  vim.cmd.edit(vim.fn.fnameescape(file))
  vim.cmd("silent checkhealth coherence")
  wait_for("the report", function()
    return shown():find("Log: ") ~= nil
  end)
  return { report = shown(), messages = messages }
end

function scenes.ask(file, question)
  go_to_finding(file)
  vim.cmd.CoherenceAsk(question)
  wait_for("answers", function()
    return #vim.fn.getqflist() > 0
  end)
  local best = vim.fn.getqflist()[1]
  return { file = vim.fs.basename(vim.fn.bufname(best.bufnr)), line = best.lnum, text = best.text }
end

function scenes.explain(file)
  go_to_finding(file)
  local document = vim.api.nvim_get_current_buf()
  vim.cmd.CoherenceExplain()
  wait_for("the explanation", function()
    return vim.api.nvim_get_current_buf() ~= document
  end)
  return shown()
end

function scenes.waive(file, way, reason)
  go_to_finding(file)
  if way == "command" then
    vim.cmd.CoherenceWaive(reason)
  else
    vim.ui.input = function(_, reply)
      reply(reason)
    end
    apply_action("^Waive")
  end
  wait_until_clean()
  return true
end

io.stdout:write(vim.json.encode(scenes[arg[1]](unpack(arg, 2))))
