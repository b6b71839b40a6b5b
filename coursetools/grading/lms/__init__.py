"""Course systems (learning management systems): their downloads, rosters and uploads.

`adapter` defines the interface, and `registry` lists its implementations. Only `registry` may
import an adapter. `roster`, `grade_columns`, `scaling` and `tables` hold what the adapters share.
"""
