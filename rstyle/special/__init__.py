"""Scalar numerics that the distribution families share."""
