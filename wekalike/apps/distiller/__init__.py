"""`wekalike distill`: comparing a teacher with its student."""
