;; Add to ~/.emacs.d/init.el. `M-x eglot' then shows findings as you type, and `M-x ctyck' lists the project's.
(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs '((c-mode c-ts-mode) "ctyck" "--lsp" "-fanalyzer")))

(defun ctyck ()
  "Check the current project's C files with ctyck."
  (interactive)
  (let ((default-directory (or (locate-dominating-file default-directory ".git") default-directory)))
    (compilation-start "ctyck -fno-diagnostics-show-caret -fdiagnostics-color=never .")))
