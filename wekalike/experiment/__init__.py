"""Many schemes on many data sets: one engine, under `weka` (WEKA's commands) and `comparison`."""
