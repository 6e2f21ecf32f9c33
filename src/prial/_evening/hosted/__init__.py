"""An evening with a host: its people, controls and proof. It has no clock, and does no I/O."""
