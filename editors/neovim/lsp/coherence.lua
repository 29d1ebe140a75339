---@type vim.lsp.Config
return {
  cmd = { "coherence", "serve" },
  filetypes = { "markdown", "markdown.mdx", "mdx", "text", "html", "tex", "plaintex", "bib", "rst", "asciidoc" },
  -- The root matters only where no configuration is found: the server looks for that by itself.
  root_markers = { "coherence.toml", "standards", ".git" },
  settings = { coherence = { hints = false } },
}
