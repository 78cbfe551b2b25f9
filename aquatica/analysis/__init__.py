"""What is true of a seat's view: proofs, playouts, and its turns in order of merit."""
