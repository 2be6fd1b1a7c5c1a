"""Whether a model feels nerfed."""
