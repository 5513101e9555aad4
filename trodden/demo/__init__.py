"""The bundled demo: a shop, its example cases and the tour that runs them."""
