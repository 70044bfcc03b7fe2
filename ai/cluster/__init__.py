"""Running batches on other machines, through dask.distributed."""
