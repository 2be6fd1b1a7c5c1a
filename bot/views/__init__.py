"""The parts of replies that several features share."""
