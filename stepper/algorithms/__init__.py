"""The algorithms, one idea to a file. Delete the yields, and the textbook's version remains."""
