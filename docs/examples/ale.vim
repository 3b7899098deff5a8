let g:ale_completion_enabled = 1
for s:filetype in ['markdown', 'text', 'gitcommit']
  call ale#linter#Define(s:filetype, {
        \ 'name': 'foresay', 'lsp': 'stdio', 'executable': 'foresay', 'command': '%e serve',
        \ 'project_root': {buffer -> expand('#' . buffer . ':p:h')}})
endfor
