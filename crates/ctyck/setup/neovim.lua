-- Save as ~/.config/nvim/plugin/ctyck.lua. For Neovim 0.7 and later.
local client

vim.api.nvim_create_autocmd('FileType', {
  pattern = { 'c', 'cpp' },
  callback = function(event)
    -- Neovim takes a .h file for C++.
    if event.match == 'cpp' and not vim.api.nvim_buf_get_name(event.buf):match('%.h$') then
      return
    end
    local config = { name = 'ctyck', cmd = { 'ctyck', '--lsp', '-fanalyzer' }, root_dir = vim.fn.getcwd() }
    if vim.lsp.start then
      vim.lsp.start(config)
    else
      client = client or vim.lsp.start_client(config)
      vim.lsp.buf_attach_client(event.buf, client)
    end
  end,
})
