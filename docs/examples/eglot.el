(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs '(text-mode . ("foresay" "serve"))))
(add-hook 'text-mode-hook #'eglot-ensure)
(add-hook 'text-mode-hook #'completion-preview-mode)
