"""A package, so that its server stops after its last test."""
