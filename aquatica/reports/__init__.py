"""How results are set out: figures in words and tables, and every HTML file."""
