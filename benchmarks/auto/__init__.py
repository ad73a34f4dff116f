"""Auto beside RandomForest, CatBoost, LightGBM and FLAML."""
