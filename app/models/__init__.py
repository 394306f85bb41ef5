"""Provider adapters, the built-in model, and the choice between them."""
