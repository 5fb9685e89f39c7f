" Save as ~/.vim/compiler/ctyck.vim. Then `:compiler ctyck`, and `:make %` for this file or `:make .` for the project.
if exists('current_compiler')
  finish
endif
let current_compiler = 'ctyck'

let s:saved_options = &cpoptions
set cpoptions&vim

CompilerSet makeprg=ctyck\ --find-database\ -fanalyzer\ -fno-diagnostics-show-caret\ -fdiagnostics-color=never
CompilerSet errorformat=%f:%l:%c:\ %trror:\ %m,%f:%l:%c:\ %tarning:\ %m,ctyck:\ %trror:\ %m,%-G%.%#

let &cpoptions = s:saved_options
unlet s:saved_options
