-- Edits the repository that .ci/clients makes, with the set-up of docs/editors.md.
local function await(what, test)
  assert(vim.wait(30000, test, 20), "waited in vain for " .. what)
end

vim.lsp.config("dreamcheck", { cmd = { "dreamcheck", "serve", "lsp" }, filetypes = { "markdown" }, root_markers = { ".git" } })
vim.lsp.enable("dreamcheck")
vim.cmd("filetype on")
vim.cmd.edit("README.md")
local readme = vim.api.nvim_get_current_buf()
await("a diagnostic", function() return #vim.diagnostic.get(readme) == 1 end)

vim.api.nvim_win_set_cursor(0, { 3, vim.diagnostic.get(readme)[1].col })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
await("the diagnostic to go", function() return #vim.diagnostic.get(readme) == 0 end)
assert(vim.fn.getline(3) == "🔦 Tend [the lamp](docs/light.md), and [the horn](docs/horn.md#in-fog).", vim.fn.getline(3))

vim.fn.search("horn.md")
vim.lsp.buf.definition()
await("the jump to the heading", function() return vim.fn.getline(".") == "## In fog" end)

vim.api.nvim_set_current_line("## At sea")
await("a diagnostic in the other file", function() return #vim.diagnostic.get(readme) == 1 end)
print("ok: Neovim saw a diagnostic, fixed it, followed a link and broke it\n")
