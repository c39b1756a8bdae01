-- Edits Chess as an author would, and checks what Neovim then holds. `.ci/neovim` runs this.

local function await(what, condition)
  assert(vim.wait(20000, condition, 10), "there was no " .. what)
  print("ok: " .. what .. "\n")
end

local function lines()
  return vim.api.nvim_buf_get_lines(0, 0, -1, true)
end

local function go_to(text)
  assert(vim.fn.search("\\V" .. text, "cew") > 0, "the buffer lacks " .. text)
end

local function ask(method)
  local params = vim.lsp.util.make_position_params(0, "utf-16")
  local _, response = next(assert(vim.lsp.buf_request_sync(0, method, params, 20000)))
  return assert(response.result, vim.inspect(response))
end

vim.cmd.edit(vim.fn.fnameescape(arg[1]))
await("server", function() return #vim.lsp.get_clients({ bufnr = 0, name = "krida" }) == 1 end)
local original = lines()

-- The knight takes four bytes and two UTF-16 units, so a wrong count would miss the slip.
vim.cmd([[%s/(piece "King" Each (move/(piece "King🨄" Each (mvoe/]])
await("diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
local slip = vim.diagnostic.get(0)[1]
assert(lines()[slip.lnum + 1]:sub(slip.col + 1, slip.end_col) == "mvoe", vim.inspect(slip))
assert(slip.message:find("move"), slip.message)
vim.api.nvim_buf_set_lines(0, 0, -1, true, original)
await("end of the diagnostic", function() return #vim.diagnostic.get(0) == 0 end)

go_to("(is Threatened")
vim.lsp.buf.hover()
await("hover", function()
  local window = vim.b.lsp_floating_preview
  local shown = window and vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true)
  return shown and table.concat(shown):find("<condition>") ~= nil
end)

vim.api.nvim_buf_set_lines(0, -1, -1, true, { '(define "Unfinished" (move Add (to if:(i' })
go_to("(to if:(i\\$")
local labels = vim.tbl_map(function(item) return item.label end, ask("textDocument/completion"))
await("completion of a condition", function()
  return vim.list_contains(labels, "is Empty") and not vim.list_contains(labels, "sites Empty")
end)
vim.api.nvim_buf_set_lines(0, 0, -1, true, original)

go_to('("Castle')
vim.lsp.buf.definition()
await("definition", function() return vim.api.nvim_get_current_line() == '(define "Castle"' end)

vim.lsp.buf.rename("Castling")
await("rename", function() return select(2, table.concat(lines()):gsub('"Castling"', "")) == 3 end)

go_to('(define "Castling')
await("colour", function()
  local tokens = vim.lsp.semantic_tokens.get_at_pos() or {}
  return #tokens == 1 and tokens[1].type == "macro"
end)

vim.api.nvim_buf_set_lines(0, 0, -1, true, original)
vim.cmd([[%s/^    (players/(players/]])
vim.lsp.buf.format({ timeout_ms = 20000 })
await("formatting", function() return vim.deep_equal(lines(), original) end)
