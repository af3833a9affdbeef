"""One file to a check. A check yields findings, or says why it could not run; `Checker` runs them."""
