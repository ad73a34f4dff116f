"""Only other kernels use this one; see its .pxd."""
