"""Opening the models that WEKA saved with Java's serialisation."""
