"""From the distinct values of some columns to the classes that they stand for."""
