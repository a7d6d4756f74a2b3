"""The results files of AuPair, which WESPA rates."""
