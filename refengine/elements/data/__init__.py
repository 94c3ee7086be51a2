"""Variables that belong to one visit of a node, and the mappings that fill them and hand them on."""
