"""Learning, asking, practising and reviewing. The jobs here run in the coach's worker."""
