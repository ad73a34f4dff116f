"""The parts of Auto: its portfolio, the trials, the blend and the leaderboard."""
