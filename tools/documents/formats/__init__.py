"""Reading and writing the formats of documents. This runs through `core.apart`, so it imports little."""
