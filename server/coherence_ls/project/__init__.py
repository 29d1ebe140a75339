"""Configuration, files and cache: the one object that both front ends call."""
