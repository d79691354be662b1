"""One adapter for each library. None imports its library until it needs it."""
