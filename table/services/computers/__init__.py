"""Computer players at private tables: adding them, playing their turns, and tables made to practise at."""
