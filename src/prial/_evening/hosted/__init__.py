"""A hosted table: its people, controls, ledger and proof. It has no clock, and does no I/O."""
