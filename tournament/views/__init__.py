"""Thin views: each reads a snapshot or calls a service."""
