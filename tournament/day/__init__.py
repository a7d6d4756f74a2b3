"""The day as it really goes: mishaps and club nights, as functions from snapshot to snapshot.

They stand on the core and the pairers, and know no Django.
"""
