"""Sample data sets. Each file credits its source in its header."""
