"""Stress, traumas and recovery."""
