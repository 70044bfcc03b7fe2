"""Both games as Gymnasium environments, one at a time or in batches."""
