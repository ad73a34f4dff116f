"""The declarations (.pxd) and headers (.h) that kernels share."""
