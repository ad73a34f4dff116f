"""The commands of the package `weka.experiment`, with WEKA's words, files and layouts."""
