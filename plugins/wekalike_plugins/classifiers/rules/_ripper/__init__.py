"""RIPPER (Cohen, 1995) as WEKA's JRip has it.

`learner` builds and optimises the rule set of one class. It splits the rows into a growing and a
pruning set (`grow_prune`), grows a rule by FOIL's gain (`grower`, `mostly_constant`), prunes it
and counts what it covers (`coverage`), and compares rule sets by their `description_length`.
"""
