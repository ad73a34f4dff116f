"""RIPPER (Cohen, 1995) as WEKA's JRip has it.

`rows` has the loops over rows, `grower` the search for a rule's conditions, `lengths` the
description lengths, and `learner` the steps that build and revise the rules of one class.
"""
