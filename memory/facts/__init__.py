"""What is known about a person: a graph whose edges are anchored by code and never written by a model."""
