"""The runtime that kernels share: memory, signals, vector levels, and Java's arithmetic."""
