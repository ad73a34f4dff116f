"""RIPPER (Cohen, 1995) as WEKA's JRip has it.

`learner` has the steps that build and revise the rules of one class. It deals rows (`dealing`),
searches for a rule's conditions (`grower`, `lopsided`), prunes and counts rules (`rows`), and
compares lists of them by their description lengths (`lengths`, `census`).
"""
