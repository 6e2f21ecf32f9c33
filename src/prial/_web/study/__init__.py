"""Learning, asking, practising, reviewing and exploring. The jobs here run in workers."""
