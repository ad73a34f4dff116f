"""Running and reading scripts that were written for WEKA."""
