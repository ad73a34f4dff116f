"""Every built-in scheme. A module's path mirrors its WEKA name."""
