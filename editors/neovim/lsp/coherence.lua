---@type vim.lsp.Config
return {
  cmd = { "coherence", "serve" },
  -- Python would otherwise import modules from the current folder, which may be anyone's.
  cmd_env = { PYTHONSAFEPATH = "1" },
  filetypes = {
    "asciidoc",
    "bib",
    "html",
    "htmldjango",
    "markdown",
    "markdown.mdx",
    "mdx",
    "plaintex",
    "rst",
    "tex",
    "text",
    "xhtml",
  },
  -- The root matters only where no configuration is found: the server looks for that by itself.
  root_markers = { "coherence.toml", "standards", ".git" },
  settings = { coherence = { hints = false } },
  commands = {
    ["coherence.waive"] = function(command, context)
      require("coherence").send_waiver(context.bufnr, unpack(command.arguments))
    end,
  },
}
