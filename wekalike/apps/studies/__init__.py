"""The published studies that `wekalike study` reruns, one package each."""
